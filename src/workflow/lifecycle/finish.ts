import { rmSync } from "node:fs";
import path from "node:path";
import { getStats } from "../../platform/files/read.ts";
import { writeFile } from "../../platform/files/write.ts";
import { findStoppedOperation } from "../../platform/git/operation.ts";
import type { Repository } from "../../platform/git/repository.ts";
import { git, tryGit } from "../../platform/git/run.ts";
import { filePrd } from "../knowledge/file-prd.ts";
import { describeFailure, runUntilFailure, type CommandResult } from "../../platform/process/run-command.ts";
import { getErrorMessage, GuardlintError } from "../../platform/errors.ts";
import { describeOpenCycle } from "../tdd/open-cycle.ts";
import { liftPhase } from "../tdd/task-cycle.ts";
import { readActive, setActive } from "../ledger/active.ts";
import { hashScope, listUncommittedWork, readWorkingContent, type Content } from "../ledger/content.ts";
import { createScopeMatcher, isDone, isFinished, type Ledger } from "../ledger/format.ts";
import { draftHandoff } from "./handoff.ts";
import { appendOutcome, readOutcomes } from "../ledger/outcomes.ts";
import {
  ATTRIBUTES_FILE,
  getHandoffPath,
  getLedgerPath,
  getPrdPath,
  HANDOFF_FOLDER,
  isLedgerFile,
  OUTCOMES_FILE,
} from "../../project/paths/ledger.ts";
import { DOCS_FOLDER } from "../../project/paths/memory.ts";
import {
  GateError,
  openSealedLedger,
  reopenLedger,
  saveLedger,
  withWorkflowLock,
  type Workspace,
} from "../ledger/store.ts";
import { updateTicketRecord } from "../ledger/tickets.ts";
import { getLeadTime } from "../ledger/time.ts";
import type { ActionOptions } from "./verify.ts";
import { listSome } from "../../platform/lists.ts";

export interface Finish {
  ledger: Ledger;
  /** `false` when a handoff note was there already, and was left as it is. */
  isHandoffNew: boolean;
  warnings: string[];
}

/** Runs every distinct action once more and, if all pass, closes the ticket and commits its ledger and handoff note. */
export async function finishTicket(
  workspace: Workspace,
  ticket: string,
  { progress, timeoutSeconds = workspace.config.ledger.timeoutSeconds }: ActionOptions,
): Promise<Finish> {
  const { repository, config } = workspace;
  const { root } = repository;
  const checked = requireAllDone(openSealedLedger(workspace, ticket));
  requireNoOperation(repository);
  const openCycle = describeOpenCycle(workspace, checked);
  if (openCycle !== undefined) throw new GateError(`${ticket} is not finished. ${openCycle}`);
  requireCleanTree(root);

  const content = readWorkingContent(root);
  const actions = [...new Set(checked.tasks.flatMap((task) => task.verification_actions))];
  const { failure } = await runUntilFailure(actions, { cwd: root, timeoutSeconds, progress });

  const { open, ledger } = await withWorkflowLock(repository, () => {
    const open = requireAllDone(reopenLedger(workspace, checked));
    if (failure) throw recordFailure(workspace, open, failure, content);
    const now = new Date().toISOString();
    const ledger: Ledger = {
      ...open,
      // Finishing again after a review fix confirms the work. The ticket took no longer for it.
      ...(isFinished(open) && open.finished_at
        ? {}
        : { finished_at: now, lead_time_ms: getLeadTime(open, now) }),
      scope_hash: hashScope(content, createScopeMatcher(open.tasks)),
    };
    saveLedger(repository, ledger);
    return { open, ledger };
  });

  const handoff = getHandoffPath(ticket);
  const isHandoffNew = !getStats(path.join(root, handoff));
  if (isHandoffNew) writeFile(path.join(root, handoff), draftHandoff(repository, ledger));
  // Outside the lock, since the project's commit hooks may take minutes.
  const isIgnored = tryGit(root, ["check-ignore", "--quiet", "--", handoff]) !== undefined;
  const handoffProblem = isIgnored ? "Git ignores it." : commitLedger(root, ticket, [handoff]);
  // A hook that objects to the note, as a Markdown linter may, does not keep the ticket open.
  const problem = handoffProblem === undefined ? undefined : commitLedger(root, ticket, []);
  await withWorkflowLock(repository, () => {
    if (problem !== undefined) {
      saveLedger(repository, open);
      if (isHandoffNew) rmSync(path.join(root, handoff), { force: true });
      throw new GuardlintError(
        `${ticket} is not finished, because its ledger could not be committed. ${problem}`,
      );
    }
    updateTicketRecord(repository, ticket, { finishedAt: ledger.finished_at });
    const active = readActive(repository);
    if (active && active.ticket !== ticket) return;
    setActive(repository, undefined);
    if (config.tdd.paths.length > 0) liftPhase(workspace);
  });

  const filed = await filePrd(repository, path.join(root, ledger.prd ?? getPrdPath(ticket)), ticket);
  const warnings =
    "problem" in filed ? [`The PRD was not filed in the knowledge base: ${filed.problem}`] : [];
  if (handoffProblem !== undefined) {
    warnings.push(
      `${handoff} is not committed, so a pull request's reviewer will not see it. ${handoffProblem}`,
    );
  }
  return { ledger, isHandoffNew, warnings };
}

function requireAllDone(ledger: Ledger): Ledger {
  const open = ledger.tasks.filter((task) => !isDone(task)).map(({ id }) => id);
  if (open.length === 0) return ledger;
  throw new GateError(
    `${ledger.ticket} has tasks that are not done: ${open.join(", ")}. Take each through \`guardlint ledger work\` and \`guardlint ledger verify\`.`,
  );
}

function requireNoOperation(repository: Repository): void {
  const operation = findStoppedOperation(repository);
  if (operation === undefined) return;
  throw new GateError(
    `\`git ${operation}\` is in progress, so the actions would judge only a part of the work. Continue or abort it, and finish again.`,
  );
}

function requireCleanTree(root: string): void {
  const dirty = listUncommittedWork(root).filter(
    (file) => !isLedgerFile(file) && ![HANDOFF_FOLDER, DOCS_FOLDER].includes(path.posix.dirname(file)),
  );
  if (dirty.length === 0) return;
  throw new GateError(
    `The tree is not clean, so the actions would not judge what is committed. Commit or remove the uncommitted changes: ${listSome(dirty, 20)}.`,
  );
}

/** Logs the failure for each task that has the action. A pass that no verification gave is taken back. */
function recordFailure(
  { repository }: Workspace,
  ledger: Ledger,
  failure: CommandResult,
  content: Content,
): Error {
  const { ticket } = ledger;
  const getOutcomes = readOutcomes(repository.root);
  const tasks = ledger.tasks.filter((task) => task.verification_actions.includes(failure.command));
  const unproven = tasks.filter((task) => !getOutcomes(ticket, task.id).some((outcome) => outcome.passed));
  const failed = { stage: "finish", time: new Date().toISOString(), passed: false } as const;
  for (const task of tasks) {
    const scopeHash = hashScope(content, createScopeMatcher([task]));
    appendOutcome(repository.root, {
      ...failed,
      ticket,
      task,
      scopeHash,
      results: [failure],
      outOfScope: [],
    });
  }
  for (const task of unproven) Object.assign(task, { passes: false, status: "todo", completed_at: null });
  if (unproven.length > 0) {
    saveLedger(repository, { ...ledger, lead_time_ms: null, finished_at: undefined, scope_hash: undefined });
  }
  const getIds = (listed: typeof tasks) => listed.map(({ id }) => id).join(", ");
  const remedy =
    unproven.length > 0
      ? `No verification ever passed for ${getIds(unproven)}: pick it up with \`guardlint ledger work\`.`
      : "Fix the cause, commit, and finish again.";
  return new GateError(
    `${ticket} is not finished. For ${getIds(tasks)}, ${describeFailure(failure)} ${remedy}`,
  );
}

/** Commits the ledger's files, new docs rows and `others`, and nothing else. Returns git's complaint, if any. */
function commitLedger(root: string, ticket: string, others: readonly string[]): string | undefined {
  const files = [getLedgerPath(ticket), OUTCOMES_FILE, ATTRIBUTES_FILE, ...others].filter((file) =>
    getStats(path.join(root, file)),
  );
  files.push(...listUncommittedWork(root).filter((file) => path.posix.dirname(file) === DOCS_FOLDER));
  try {
    git(root, ["add", "--force", "--", ...files]);
    if (tryGit(root, ["diff", "--cached", "--quiet", "--", ...files]) === undefined) {
      git(root, ["commit", "--quiet", "--message", `chore(ledger): finish ${ticket}`, "--", ...files]);
    }
    return undefined;
  } catch (error) {
    tryGit(root, ["reset", "--quiet", "--", ...files]);
    return getErrorMessage(error);
  }
}
