import { findDefaultBranch } from "../../platform/git/default-branch.ts";
import { getCurrentBranch } from "../../platform/git/repository.ts";
import { GuardlintError } from "../../platform/errors.ts";
import { beginTaskCycle } from "../tdd/task-cycle.ts";
import { readActive, setActive } from "../ledger/active.ts";
import { getAwaitedTasks, isDone, isFinished, type Ledger, type Task } from "../ledger/format.ts";
import { readPickUp, setPickUp } from "../ledger/pick-up.ts";
import { isKnownTicket } from "../ledger/plan.ts";
import { readLedger } from "../ledger/read.ts";
import { takeCheckpoint } from "../ledger/checkpoint.ts";
import { requireTask, resolveSelection, type Selection } from "../ledger/select.ts";
import {
  GateError,
  openSealedLedger,
  saveLedger,
  sealLedger,
  withWorkflowLock,
  type Workspace,
} from "../ledger/store.ts";
import { readTicketRecord, updateTicketRecord } from "../ledger/tickets.ts";

export interface PickedUp {
  ticket: string;
  task: Task;
  /** It had been picked up before, and its clock has been running since. */
  isResumed: boolean;
}

/** Picks up the named task, or else the one under way, or else the first that is ready. */
export async function pickUpTask(workspace: Workspace, selection: Selection): Promise<PickedUp> {
  const { ticket, task: id } = resolveSelection(workspace.repository, selection);
  const ledger = openSealedLedger(workspace, ticket);
  const chosen = id === undefined ? chooseNext(workspace, ledger) : requireTask(ledger, id);
  const started = await pickUpTogether(workspace, ticket, [chosen.id]);
  return { ticket, task: requireTask(started, chosen.id), isResumed: chosen.status === "doing" };
}

/** Starts the clocks of tasks that are done in one go. With several, the ticket's scope holds. */
export function pickUpTogether(
  workspace: Workspace,
  ticket: string,
  ids: readonly string[],
): Promise<Ledger> {
  const { repository, config } = workspace;
  const worktree = takeCheckpoint(repository);
  return withWorkflowLock(repository, () => {
    const ledger = openSealedLedger(workspace, ticket);
    const tasks = ids.map((id) => requireTask(ledger, id));
    for (const task of tasks) {
      if (isDone(task)) {
        throw new GuardlintError(
          `${task.id} is done already. \`guardlint ledger verify ${task.id}\` checks it again.`,
        );
      }
      requireReady(workspace, ledger, task, ids);
    }
    requireNoOtherTicket(workspace, ticket);

    sealLedger(repository, ledger);
    recordBranch(workspace, ticket);
    for (const task of tasks) {
      const isResumed = task.status === "doing";
      // Picking a task up again must not make its earlier changes count as given.
      if (!isResumed || !readPickUp(repository, ticket, task.id))
        setPickUp(repository, ticket, task.id, worktree);
      if (isResumed && task.started_at !== null) continue;
      Object.assign(task, {
        status: "doing",
        passes: false,
        started_at: new Date().toISOString(),
        completed_at: null,
      });
    }
    saveLedger(repository, ledger);
    const active = { ticket, task: ids.length === 1 ? ids[0] : undefined };
    setActive(repository, active);
    if (config.tdd.paths.length > 0) beginTaskCycle(workspace, ledger, active.task);
    return ledger;
  });
}

/** Throws while a task or a ticket that this task depends on is open. Those in `together` do not count. */
export function requireReady(
  { repository: { root } }: Workspace,
  ledger: Ledger,
  task: Task,
  together: readonly string[] = [],
): void {
  const awaited = getAwaitedTasks(ledger, task).filter((id) => !together.includes(id));
  if (awaited.length > 0) {
    throw new GateError(
      `${task.id} depends on ${awaited.join(", ")}, which must be done first. \`guardlint ledger work\` picks up a task that is ready.`,
    );
  }
  // A ticket with neither a PRD nor a ledger is kept somewhere else, and nothing here could ever finish it.
  const open = ledger.depends_on.filter((ticket) => {
    const other = readLedger(root, ticket);
    return other ? !isFinished(other) : isKnownTicket(root, ticket);
  });
  if (open.length === 0) return;
  throw new GateError(
    `${ledger.ticket} depends on ${open.join(", ")}, which is not finished on this branch. Finish it first or, if it has been merged, rebase on the default branch.`,
  );
}

function chooseNext({ repository }: Workspace, ledger: Ledger): Task {
  const open = ledger.tasks.filter((task) => !isDone(task));
  const active = readActive(repository);
  const task =
    open.find(({ id }) => active?.ticket === ledger.ticket && active.task === id) ??
    open.find((task) => getAwaitedTasks(ledger, task).length === 0) ??
    open[0];
  if (task) return task;
  const next = isFinished(ledger) ? "" : ` Commit, then run \`guardlint ledger finish ${ledger.ticket}\`.`;
  throw new GateError(`Every task of ${ledger.ticket} is done.${next}`);
}

/** Or a new ticket with a wider scope would be a way out of the active one. */
function requireNoOtherTicket({ repository }: Workspace, ticket: string): void {
  const active = readActive(repository);
  if (!active || active.ticket === ticket) return;
  const underWay = readLedger(repository.root, active.ticket)?.tasks.find((task) => task.status === "doing");
  if (!underWay) return;
  throw new GateError(
    `${underWay.id} of ${active.ticket} is under way in this worktree. Verify it first, or give ${ticket} its own with \`guardlint worktree new ${ticket}\`.`,
  );
}

function recordBranch({ repository, config }: Workspace, ticket: string): void {
  const branch = getCurrentBranch(repository);
  if (branch === undefined || readTicketRecord(repository, ticket).branch === branch) return;
  if (branch === findDefaultBranch(repository, config.defaultBranch).name) return;
  updateTicketRecord(repository, ticket, { branch });
}
