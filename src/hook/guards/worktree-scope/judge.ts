import path from "node:path";
import { loadConfigOrDefaults } from "../../../project/config/load.ts";
import { isInside, toRelative } from "../../../platform/files/paths.ts";
import type { Repository } from "../../../platform/git/repository.ts";
import type { GuardContext, Verdict } from "../../guard.ts";
import type { Active } from "../../../workflow/ledger/active.ts";
import {
  createScopeMatcher,
  isDone,
  isFinished,
  listScope,
  type Ledger,
  type Task,
} from "../../../workflow/ledger/format.ts";
import { readLedger } from "../../../workflow/ledger/read.ts";
import type { Target } from "../../targets.ts";
import { listSome } from "../../../platform/lists.ts";

export interface Scope {
  ledger: Ledger;
  /** Between tasks there is none, and all the ticket's count. */
  task: Task | undefined;
  tasks: Task[];
}

/** Judges changes by the scope that holds in `repository`. Those within it take no process. */
export async function judgeScope(
  context: GuardContext,
  repository: Repository,
  active: Active,
  targets: readonly Target[],
): Promise<Verdict | undefined> {
  const scope = findScope(repository, active);
  if (!scope) return undefined;
  const { root } = repository;
  const isInScope = createScopeMatcher(scope.tasks);
  const suspects = targets
    .map((target) => ({ ...target, file: toRelative(root, target.absolute) }))
    .filter(({ absolute, file }) => !isInside(root, absolute) || !isInScope(file));
  if (suspects.length === 0) return undefined;

  const { createWorkflowFileMatcher } = await import("../../../workflow/ledger/always-in-scope.ts");
  const { readPickUp } = await import("../../../workflow/ledger/pick-up.ts");
  const { listChangedFiles, withoutExempt } = await import("../support/exemptions.ts");
  const { config } = root === context.repository?.root ? context : loadConfigOrDefaults(root);
  const isWorkflowFile = createWorkflowFileMatcher(root, config, scope.ledger);
  const elsewhere = suspects.filter(({ absolute }) => !isInside(root, absolute)).map(({ file }) => file);
  const here = listChangedFiles(
    repository,
    suspects.filter(({ absolute }) => isInside(root, absolute)),
    () => scope.task && readPickUp(repository, scope.ledger.ticket, scope.task.id),
  ).filter((file) => !isInScope(file) && !isWorkflowFile(file));
  const outside = [...new Set([...elsewhere, ...withoutExempt(repository, here)])];
  if (outside[0] === undefined) return undefined;
  return { outcome: "blocked", path: path.join(root, outside[0]), message: describeBlock(scope, outside) };
}

export function describeActive(repository: Repository, active: Active): string | undefined {
  const scope = findScope(repository, active);
  if (!scope) return undefined;
  const { ledger, task } = scope;
  const subject = task
    ? `Active task: ${task.id} of ${ledger.ticket} (${task.title}). It is done when \`guardlint ledger verify\` exits 0.`
    : `Active ticket: ${ledger.ticket}, between tasks. \`guardlint ledger status\` shows what is left.`;
  return `${subject} Write only in its scope: ${listScope(scope.tasks).join(", ")}`;
}

/** None on a branch that lacks the ledger, or once the ticket is finished. */
export function findScope({ root }: Repository, active: Active): Scope | undefined {
  const ledger = readLedger(root, active.ticket);
  if (!ledger || isFinished(ledger)) return undefined;
  const task = ledger.tasks.find((other) => other.id === active.task && !isDone(other));
  return { ledger, task, tasks: task ? [task] : ledger.tasks };
}

export function describeBlock({ ledger, task, tasks }: Scope, files: readonly string[]): string {
  const { ticket } = ledger;
  const owner = task ? `task ${task.id} of ${ticket}` : `ticket ${ticket}`;
  const other = ledger.tasks.find((other) => !other.passes && files.every(createScopeMatcher([other])));
  const remedy = other
    ? `That is ${other.id}'s work: finish this task with \`guardlint ledger verify\`, then pick it up.`
    : `Put scratch files outside the repository, or in a path that git ignores. If the work needs this path, add it to the scope in the PRD and ask a person to run \`guardlint ledger amend ${ticket}\`.`;
  const scope = listSome(listScope(tasks), 50) || "empty";
  return `${listSome(files, 5)} ${files.length > 1 ? "are" : "is"} outside the scope of ${owner}, which is: ${scope}. ${remedy}`;
}
