import type { Repository } from "../../platform/git/repository.ts";
import { resolveBase, type Base } from "../../analysis/history/base.ts";
import { createWorkflowFileMatcher } from "./always-in-scope.ts";
import { listChanges, readCommitContent, readWorkingContent, type Content } from "./content.ts";
import { createScopeMatcher, type Ledger, type Task } from "./format.ts";
import { readPickUp, type PickUp } from "./pick-up.ts";
import type { Workspace } from "./store.ts";

/** Where this branch left the default branch. `GUARDLINT_BASE` has no say in a gate. */
export function findBranchBase(repository: Repository): Base {
  return resolveBase(repository, { subject: { kind: "working-tree" }, base: undefined });
}

export function recordWorktree(repository: Repository): PickUp {
  return { base: findBranchBase(repository).commit, files: [...readWorkingContent(repository.root)] };
}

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
  const before = pickUp ? new Map(pickUp.files) : readCommitContent(repository.root, "HEAD");
  const isInScope = createScopeMatcher(ledger.tasks.filter((other) => !pickUp || ranBeside(task, other)));
  const isWorkflowFile = createWorkflowFileMatcher(repository.root, config, ledger);
  return (now) => {
    const outside = listChanges(before, now).filter((file) => !isInScope(file) && !isWorkflowFile(file));
    return outside.length > 0 && pickUp ? withoutUpstream(repository, pickUp, outside, now) : outside;
  };
}

/** Whether `other` was being worked on at some time since `task` was picked up. */
function ranBeside(task: Task, other: Task): boolean {
  if (other === task || other.status === "doing") return true;
  const [start, end] = [task.started_at, other.started_at && other.completed_at];
  return start !== null && end !== null && Date.parse(end) > Date.parse(start);
}

/** Leaves out what a rebase or a merge of the default branch brought. */
function withoutUpstream(repository: Repository, pickUp: PickUp, files: string[], now: Content): string[] {
  const { commit, source } = findBranchBase(repository);
  if (source !== "merge-base" || !commit || !pickUp.base || commit === pickUp.base) return files;
  const oldBase = readCommitContent(repository.root, pickUp.base);
  const newBase = readCommitContent(repository.root, commit);
  const before = new Map(pickUp.files);
  return files.filter((file) => {
    const wasMerged = before.get(file) !== oldBase.get(file);
    return oldBase.get(file) === newBase.get(file) || (now.get(file) !== newBase.get(file) && !wasMerged);
  });
}
