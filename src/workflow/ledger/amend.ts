import { recordEvent } from "../../project/events/log.ts";
import { GuardlintError } from "../../platform/errors.ts";
import { readActive, setActive } from "./active.ts";
import { hasProgress, isDone, type Task } from "./format.ts";
import { prepareOutcomesForMerging } from "./outcomes.ts";
import { getLedgerPath, toTicket } from "../../project/paths/ledger.ts";
import { readPlan, type Plan } from "./plan.ts";
import { computeRisk } from "./risk.ts";
import { requireOwnWorktree, saveLedger, sealLedger, withWorkflowLock, type Workspace } from "./store.ts";
import { hasWorkBegun } from "./tickets.ts";

export interface Amendment extends Plan {
  added: string[];
  changed: string[];
  removed: string[];
}

/** Takes changed and added tasks from the PRD, and keeps progress. A person's act. */
export async function amendLedger(workspace: Workspace, source: string): Promise<Amendment> {
  const { repository } = workspace;
  requireOwnWorktree(workspace, toTicket(source));
  return withWorkflowLock(repository, () => {
    const { ledger: planned, warnings, previous } = readPlan(workspace, source);
    const before = new Map(previous?.tasks.map((task) => [task.id, task]));
    const plannedIds = new Set(planned.tasks.map(({ id }) => id));
    const dropped = [...before.values()].filter(({ id }) => !plannedIds.has(id));
    const isSeam = (task: Task) => computeRisk(task.scope_paths, workspace.config.ledger.seams) === "seam";
    const kept = dropped
      .filter(isDone)
      .map((task): Task => (isSeam(task) ? { ...task, risk: "seam" } : task));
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
    if (tasks.some(hasProgress) || hasWorkBegun(repository, ledger.ticket)) {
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
