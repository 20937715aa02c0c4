import path from "node:path";
import { isInside, resolveLinks, toRelative } from "../../platform/files/paths.ts";
import { getStats, readText } from "../../platform/files/read.ts";
import { GuardlintError } from "../../platform/errors.ts";
import { isTestFile } from "../../platform/test-files.ts";
import { createAlwaysPassesTest } from "./always-passes.ts";
import { readWorkingContent } from "./content.ts";
import { hasProgress, LEDGER_VERSION, type Ledger, type Task } from "./format.ts";
import { prepareOutcomesForMerging } from "./outcomes.ts";
import { getLedgerPath, getPrdPath, toTicket } from "../../project/paths/ledger.ts";
import { createPathMatcher } from "./patterns.ts";
import { formatProblem, parsePrd, type PlannedTask } from "./prd.ts";
import { readLedger } from "./read.ts";
import { computeRisk } from "./risk.ts";
import { findScopeWarning } from "./scope-warning.ts";
import { hashGate, saveLedger, withWorkflowLock, type Workspace } from "./store.ts";
import { readTicketRecord } from "./tickets.ts";

const MAX_PRD_BYTES = 2 * 2 ** 20;

export interface Plan {
  ledger: Ledger;
  warnings: string[];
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

/** The ledger that the PRD describes, with no progress, beside the one that is there now. */
export function readPlan(
  { repository: { root }, config }: Workspace,
  source: string,
): Plan & { previous?: Ledger } {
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
  const alwaysPasses = createAlwaysPassesTest(root);
  const warnings = parsed.tasks.flatMap((task) => {
    const idle = task.verification_actions
      .filter(alwaysPasses)
      .map(
        (action) =>
          `${task.id}'s verification \`${action}\` cannot fail, so it proves nothing. Give it a command that exits 0 only once the task is done.`,
      );
    return [findScopeWarning(task, testFiles) ?? [], idle]
      .flat()
      .map((message) => formatProblem(prd, { line: task.line, message }));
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
