import path from "node:path";
import { recordEvent } from "../events/log.ts";
import { isInside, resolveLinks, toRelative } from "../files/paths.ts";
import { getStats, readText } from "../files/read.ts";
import { GuardlintError } from "../support/errors.ts";
import { isTestFile } from "../support/test-files.ts";
import { readActive, setActive } from "./active.ts";
import { readWorkingContent } from "./content.ts";
import { hasProgress, isDone, LEDGER_VERSION, type Ledger, type Task } from "./format.ts";
import { prepareOutcomesForMerging } from "./outcomes.ts";
import { getLedgerPath, getPrdPath, toTicket } from "./paths.ts";
import { createPathMatcher, expandBraces, isExclusion, normalizePattern } from "./patterns.ts";
import { formatProblem, parsePrd, type PlannedTask } from "./prd.ts";
import { readLedger } from "./read.ts";
import { computeRisk } from "./risk.ts";
import { hashGate, saveLedger, sealLedger, withWorkflowLock, type Workspace } from "./store.ts";
import { readTicketRecord } from "./tickets.ts";

const MAX_PRD_BYTES = 2 * 2 ** 20;

export interface Plan {
  ledger: Ledger;
  warnings: string[];
}

export interface Amendment extends Plan {
  added: string[];
  changed: string[];
  removed: string[];
}

/** Makes a ticket's ledger from its PRD, which `source` names by path or by ticket. */
export function createLedger(workspace: Workspace, source: string): Promise<Plan> {
  const { repository } = workspace;
  return withWorkflowLock(repository, () => {
    const { ledger, warnings, previous } = readPlan(workspace, source);
    const { gates } = readTicketRecord(repository, ledger.ticket);
    // The record outlives the ledger, so removing or resetting the file does not make new tasks possible.
    if (previous?.tasks.some(hasProgress) || (gates.length > 0 && !gates.includes(hashGate(ledger)))) {
      throw new GuardlintError(
        `Work on ${ledger.ticket} has begun, so its ledger cannot be made again. A person can run \`guardlint ledger amend ${ledger.ticket}\`, which takes the PRD's changes and keeps progress.`,
      );
    }
    prepareOutcomesForMerging(repository.root);
    saveLedger(repository, ledger);
    return { ledger, warnings };
  });
}

/** Takes changed and added tasks from the PRD, and keeps progress. A person's act. */
export function amendLedger(workspace: Workspace, source: string): Promise<Amendment> {
  const { repository } = workspace;
  return withWorkflowLock(repository, () => {
    const { ledger: planned, warnings, previous } = readPlan(workspace, source);
    const before = new Map(previous?.tasks.map((task) => [task.id, task]));
    const plannedIds = new Set(planned.tasks.map(({ id }) => id));
    const dropped = [...before.values()].filter(({ id }) => !plannedIds.has(id));
    const kept = dropped.filter(isDone);
    for (const { id } of kept)
      warnings.push(`${id} is no longer in the PRD. It is done, so it stays in the ledger.`);

    const tasks = [...planned.tasks.map((task) => keepProgress(task, before.get(task.id))), ...kept];
    const reopened = tasks.every(isDone)
      ? {}
      : { lead_time_ms: null, finished_at: undefined, scope_hash: undefined };
    const ledger = {
      ...planned,
      ...previous,
      prd: planned.prd,
      depends_on: planned.depends_on,
      ...reopened,
      tasks,
    };
    if (tasks.some(hasProgress) || readTicketRecord(repository, ledger.ticket).gates.length > 0) {
      sealLedger(repository, ledger);
    }
    prepareOutcomesForMerging(repository.root);
    saveLedger(repository, ledger);

    const active = readActive(repository);
    if (active?.ticket === ledger.ticket && !plannedIds.has(active.task ?? "")) {
      setActive(repository, { ticket: ledger.ticket });
    }
    logAmendment(workspace, ledger.ticket, "ledger amend");
    const isChanged = (task: Task) => before.has(task.id) && describe(before.get(task.id)) !== describe(task);
    return {
      ledger,
      warnings,
      added: [...plannedIds].filter((id) => !before.has(id)),
      changed: tasks.filter(isChanged).map(({ id }) => id),
      removed: dropped.filter((task) => !isDone(task)).map(({ id }) => id),
    };
  });
}

/** Puts an unfinished ticket down, so that its scope no longer holds in this worktree. A person's act. */
export function releaseTicket(workspace: Workspace): Promise<string> {
  const { repository } = workspace;
  return withWorkflowLock(repository, () => {
    const ticket = readActive(repository)?.ticket;
    if (ticket === undefined) throw new GuardlintError("No ticket is active in this worktree.");
    setActive(repository, undefined);
    logAmendment(workspace, ticket, "ledger amend --release");
    return ticket;
  });
}

function logAmendment({ repository }: Workspace, ticket: string, detail: string): void {
  const event = { client: "cli", guard: "ledger-owned", path: getLedgerPath(ticket), detail };
  recordEvent(repository, { ...event, verdict: "bypassed" });
}

function readPlan({ repository: { root }, config }: Workspace, source: string): Plan & { previous?: Ledger } {
  const ticket = toTicket(source);
  const previous = readLedger(root, ticket);
  const prd = /\.(?:md|markdown)$/i.test(source)
    ? locatePrd(root, source)
    : (previous?.prd ?? getPrdPath(ticket));
  if ((getStats(path.join(root, prd))?.size ?? 0) > MAX_PRD_BYTES) {
    throw new GuardlintError(
      `${prd} is larger than ${MAX_PRD_BYTES / 2 ** 20} MiB. Move its bulk to another file.`,
    );
  }
  const text = readText(path.join(root, prd));
  if (text === undefined) throw new GuardlintError(`${prd} does not exist. Write the PRD there first.`);

  const parsed = parsePrd(prd, text, (other) => other !== ticket && isKnownTicket(root, other));
  const files = [...readWorkingContent(root).keys()];
  const seamFiles = files.filter(createPathMatcher(config.ledger.seams));
  const testFiles = files.filter(isTestFile);
  const ledger: Ledger = {
    version: LEDGER_VERSION,
    ticket,
    prd,
    depends_on: parsed.depends_on.filter((other) => other !== ticket),
    created_at: previous?.created_at ?? new Date().toISOString(),
    lead_time_ms: null,
    active_elapsed_ms: 0,
    tasks: parsed.tasks.map((task) =>
      toTask(task, computeRisk(task.scope_paths, config.ledger.seams, seamFiles)),
    ),
  };
  const warnings = parsed.tasks.flatMap((task) => {
    const message = findScopeWarning(task, testFiles);
    return message === undefined ? [] : formatProblem(prd, { line: task.line, message });
  });
  return { ledger, warnings, previous };
}

export function isKnownTicket(root: string, ticket: string): boolean {
  return [getLedgerPath(ticket), getPrdPath(ticket)].some((file) => getStats(path.join(root, file)));
}

/** A path is taken from the current folder, then from the root, then from the folder of PRDs. */
function locatePrd(root: string, source: string): string {
  const fromHere = path.resolve(source);
  const candidates = [fromHere, path.resolve(root, source), path.join(root, getPrdPath(toTicket(source)))];
  const found = candidates.slice(0, source === path.basename(source) ? 3 : 2).find(getStats) ?? fromHere;
  const file = isInside(root, found) ? found : resolveLinks(found);
  if (isInside(root, file)) return toRelative(root, file);
  throw new GuardlintError(`${source} is outside this worktree. Put it at ${getPrdPath(toTicket(source))}.`);
}

function toTask(
  { id, title, scope_paths, verification_actions, depends_on }: PlannedTask,
  risk: Task["risk"],
): Task {
  const progress = { passes: false, retries: 0, status: "todo" } as const;
  const times = { started_at: null, completed_at: null, elapsed_ms: null, verification_ms: 0 };
  return { id, title, scope_paths, verification_actions, depends_on, ...progress, risk, ...times };
}

/** A pass holds only for the actions that earned it. */
function keepProgress(planned: Task, previous: Task | undefined): Task {
  if (!previous) return planned;
  const { title, scope_paths, verification_actions, depends_on, risk } = planned;
  const task = { ...previous, title, scope_paths, verification_actions, depends_on, risk };
  const hasNewAction = verification_actions.some((action) => !previous.verification_actions.includes(action));
  return hasNewAction && isDone(task) ? { ...task, passes: false, status: "todo", completed_at: null } : task;
}

function describe(task: Task | undefined): string {
  return JSON.stringify([task?.title, task?.scope_paths, task?.verification_actions, task?.depends_on]);
}

function findScopeWarning(
  { id, scope_paths }: PlannedTask,
  testFiles: readonly string[],
): string | undefined {
  if (scope_paths.length === 0) return `${id} has an empty scope, so it may change no file.`;
  const paths = scope_paths
    .filter((entry) => !isExclusion(entry))
    .map(normalizePattern)
    .flatMap(expandBraces);
  const namesTests = (entry: string) =>
    isTestFile(`${entry}/`) || isTestFile(entry) || /\.(?:test|spec)\./.test(entry);
  const namesSource = (entry: string) =>
    /\.[cm]?[jt]sx?$/.test(entry) || !/\.\w+$|^(?:docs|assets|public|\.github)(?:\/|$)/.test(entry);
  const hasTests = paths.some(namesTests) || testFiles.some(createPathMatcher(scope_paths));
  return paths.some(namesSource) && !hasTests
    ? `${id} has source paths in its scope, but no test paths.`
    : undefined;
}
