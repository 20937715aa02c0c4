import {
  describeFailure,
  runUntilFailure,
  type CommandResult,
  type Progress,
} from "../../platform/process/run-command.ts";
import { GuardlintError } from "../../platform/errors.ts";
import { readActive, setActive } from "../ledger/active.ts";
import { hashScope, readWorkingContent } from "../ledger/content.ts";
import { createScopeMatcher, getAwaitedTasks, isDone, type Ledger, type Task } from "../ledger/format.ts";
import { appendOutcome, type Attempt } from "../ledger/outcomes.ts";
import { setPickUp } from "../ledger/pick-up.ts";
import { computeRisk } from "../ledger/risk.ts";
import { createScopeCheck } from "../ledger/scope-check.ts";
import { requireTask, resolveSelection, type Selection } from "../ledger/select.ts";
import {
  openSealedLedger,
  reopenLedger,
  saveLedger,
  sealLedger,
  withWorkflowLock,
  type Workspace,
} from "../ledger/store.ts";
import { getElapsed } from "../ledger/time.ts";
import { requireReady } from "./work.ts";
import { listSome, sum } from "../../platform/lists.ts";

export interface ActionOptions {
  progress: Progress;
  /** In place of `ledger.timeoutSeconds`. */
  timeoutSeconds?: number;
}

export interface Verification {
  ledger: Ledger;
  task: Task;
  passed: boolean;
  /** The action that failed. Those after it were not run. */
  failure: CommandResult | undefined;
  outOfScope: string[];
  /** The scope's content changed while the actions ran, so the pass is stale already. */
  isStale: boolean;
}

/**
 * Runs a task's actions and records the attempt. Nothing but the seal is written until they have ended, and the
 * ledger is written last, so a kill leaves at most an outcome without its pass.
 */
export async function verifyTask(
  workspace: Workspace,
  selection: Selection,
  { progress, timeoutSeconds = workspace.config.ledger.timeoutSeconds }: ActionOptions,
): Promise<Verification> {
  const { repository, config } = workspace;
  const { root } = repository;
  const { ticket, task: id } = resolveSelection(repository, selection);
  const begun = await withWorkflowLock(repository, () => {
    const ledger = openSealedLedger(workspace, ticket);
    const task = id === undefined ? chooseTask(workspace, ledger) : requireTask(ledger, id);
    if (!isDone(task)) requireReady(workspace, ledger, task);
    sealLedger(repository, ledger);
    return { ledger, task, findOutOfScope: createScopeCheck(workspace, ledger, task) };
  });

  const before = readWorkingContent(root);
  const actions = begun.task.verification_actions;
  const { results, failure } = await runUntilFailure(actions, { cwd: root, timeoutSeconds, progress });
  const after = readWorkingContent(root);
  const outOfScope = [...new Set([...begun.findOutOfScope(before), ...begun.findOutOfScope(after)])];
  const isInScope = createScopeMatcher([begun.task]);
  const scopeHash = hashScope(before, isInScope);
  const passed = !failure && outOfScope.length === 0;
  const risk = computeRisk(begun.task.scope_paths, config.ledger.seams, after.keys());

  return withWorkflowLock(repository, () => {
    const ledger = reopenLedger(workspace, begun.ledger);
    const task = requireTask(ledger, begun.task.id);
    const time = new Date().toISOString();
    const attempt: Attempt = { ticket, task, stage: "verify", time, passed, scopeHash, results, outOfScope };
    if (risk === "seam") task.risk = risk;
    applyAttempt(attempt);
    appendOutcome(root, attempt);
    saveLedger(repository, ledger);
    if (passed) putDown(workspace, ledger, task);
    return { ledger, task, passed, failure, outOfScope, isStale: hashScope(after, isInScope) !== scopeHash };
  });
}

/** Why a verification failed, and what to do. */
export function describeRejection({ ledger, task, failure, outOfScope }: Verification): string[] {
  const reasons = failure ? [describeFailure(failure)] : [];
  if (outOfScope.length === 0) return reasons;
  return [
    ...reasons,
    `Changed outside the scope of ${task.id}: ${listSome(outOfScope, 20)}.`,
    `The scope is ${task.scope_paths.join(", ") || "empty"}. Undo those changes, and have git ignore what a command generates. If the task needs them, add them to its scope in the PRD and ask a person to run \`guardlint ledger amend ${ledger.ticket}\`.`,
  ];
}

function chooseTask({ repository }: Workspace, ledger: Ledger): Task {
  const active = readActive(repository);
  const current = ledger.tasks.find(({ id }) => active?.ticket === ledger.ticket && active.task === id);
  const doing = ledger.tasks.filter((task) => task.status === "doing");
  const ready = ledger.tasks.filter((task) => !isDone(task) && getAwaitedTasks(ledger, task).length === 0);
  const choices = [current ? [current] : [], doing, ready].find((tasks) => tasks.length > 0) ?? ledger.tasks;
  if (choices.length === 1 && choices[0]) return choices[0];
  const ids = choices.map(({ id }) => id).join(", ");
  throw new GuardlintError(`No task is active. Name one of ${ids}: \`guardlint ledger verify <task>\`.`);
}

function applyAttempt({ task, time, passed, results }: Attempt): void {
  task.verification_ms = sum([task.verification_ms, ...results.map((result) => result.durationMs)]);
  if (task.started_at === null) task.irregular = true;
  if (!passed) {
    task.retries += 1;
    task.completed_at = null;
    if (task.status === "done") task.status = "todo";
  } else if (!isDone(task)) {
    if (task.status === "doing" && task.started_at !== null) {
      task.elapsed_ms = sum([task.elapsed_ms, getElapsed(task.started_at, time)]);
    }
    task.status = "done";
    task.completed_at = time;
  }
  task.passes = passed;
}

function putDown({ repository }: Workspace, { ticket }: Ledger, task: Task): void {
  const active = readActive(repository);
  if (active?.ticket === ticket && active.task === task.id) setActive(repository, { ticket });
  setPickUp(repository, ticket, task.id, undefined);
}
