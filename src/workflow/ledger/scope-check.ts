import { createWorkflowFileMatcher } from "./always-in-scope.ts";
import { listChangesSince } from "./checkpoint.ts";
import { readCommitContent, type Content } from "./content.ts";
import { createScopeMatcher, type Ledger, type Task } from "./format.ts";
import { readPickUp } from "./pick-up.ts";
import type { Workspace } from "./store.ts";

/** Returns the function that lists what has changed outside a task's scope since its pick-up, committed or not. */
export function createScopeCheck(
  workspace: Workspace,
  ledger: Ledger,
  task: Task,
): (now: Content) => string[] {
  const { repository, config } = workspace;
  const pickUp = task.status === "todo" ? undefined : readPickUp(repository, ledger.ticket, task.id);
  // A task that passed before is only being confirmed. What changed since then is other tasks' work.
  if (!pickUp && task.status === "done") return () => [];

  // Without a pick-up, all that is known is what is uncommitted, and any of the ticket's tasks may have written it.
  const before = pickUp ?? { files: [...readCommitContent(repository.root, "HEAD")] };
  const isInScope = createScopeMatcher(ledger.tasks.filter((other) => !pickUp || ranBeside(task, other)));
  const isWorkflowFile = createWorkflowFileMatcher(repository.root, config, ledger);
  return (now) =>
    listChangesSince(repository, before, now, (file) => !isInScope(file) && !isWorkflowFile(file));
}

/** Whether `other` was being worked on at some time since `task` was picked up. */
function ranBeside(task: Task, other: Task): boolean {
  if (other === task || other.status === "doing") return true;
  const [start, end] = [task.started_at, other.started_at && other.completed_at];
  return start !== null && end !== null && Date.parse(end) > Date.parse(start);
}
