import path from "node:path";
import { readText } from "../../platform/files/read.ts";
import { writeFile } from "../../platform/files/write.ts";
import { getWorktreeStatePath } from "../../platform/git/repository.ts";
import { readWorkingContent, type Content } from "../ledger/content.ts";
import { isDone } from "../ledger/format.ts";
import { getSpecPath } from "../../project/paths/ledger.ts";
import { readLedger } from "../ledger/read.ts";
import { requireTask } from "../ledger/select.ts";
import type { Workspace } from "../ledger/store.ts";
import { sortByDependency } from "../ledger/task-order.ts";
import { describeRejection, verifyTask } from "../lifecycle/verify.ts";
import { pickUpTogether } from "../lifecycle/work.ts";
import { quoteArgument } from "../../platform/process/quote.ts";
import {
  describeFailure,
  runCommand,
  wasNotFound,
  type Progress,
} from "../../platform/process/run-command.ts";
import { GuardlintError } from "../../platform/errors.ts";
import { checkAssignment, isTouchedBy, type Assignment } from "./check.ts";

/** Enough for a failing test's report. */
const FEEDBACK_OUTPUT_LENGTH = 6000;

export interface Delegation {
  passed: boolean;
  attempts: number;
  /** The tasks that were verified. None when the ticket has no ledger. */
  tasks: string[];
  /** What the last attempt left wrong. */
  failures: string[];
}

interface Options {
  progress: Progress;
  /** In place of the tasks whose scope the spec touches. */
  task?: string;
  maxAttempts?: number;
}

/** Gives the spec to the delegate until its work passes the check and `ledger verify`, or the attempts run out. */
export async function runDelegation(
  workspace: Workspace,
  assignment: Assignment,
  options: Options,
): Promise<Delegation> {
  const { progress, maxAttempts = workspace.config.delegate.maxAttempts } = options;
  const { command } = workspace.config.delegate;
  if (command === undefined) {
    throw new GuardlintError(
      "There is no delegate. A person sets delegate.command in guardlint.config.json to the command that starts another agent.",
    );
  }
  const tasks = await pickUpTasks(workspace, assignment, options.task);
  const given = readWorkingContent(workspace.repository.root);
  let failures: string[] = [];
  for (let attempt = 1; attempt <= maxAttempts; attempt++) {
    progress.say(`Attempt ${attempt} of ${maxAttempts}`);
    await startDelegate(workspace, command, assignment.ticket, toPrompt(assignment, failures), progress);
    failures = await judge(workspace, assignment, { tasks, given, progress });
    if (failures.length === 0) return { passed: true, attempts: attempt, tasks, failures };
  }
  return { passed: false, attempts: maxAttempts, tasks, failures };
}

async function pickUpTasks(
  workspace: Workspace,
  { ticket, spec }: Assignment,
  named?: string,
): Promise<string[]> {
  const ledger = readLedger(workspace.repository.root, ticket);
  if (!ledger) return [];
  const touched = ledger.tasks.filter((task) => isTouchedBy(spec, task));
  const chosen =
    named === undefined ? (touched.length > 0 ? touched : ledger.tasks) : [requireTask(ledger, named)];
  const open = chosen.filter((task) => !isDone(task)).map(({ id }) => id);
  if (open.length > 0) await pickUpTogether(workspace, ticket, open);
  return sortByDependency(chosen).map(({ id }) => id);
}

/** Its output and its exit code are shown, and count for nothing. */
async function startDelegate(
  { repository, config }: Workspace,
  command: string | string[],
  ticket: string,
  prompt: string,
  progress: Progress,
): Promise<void> {
  const promptFile = getWorktreeStatePath(repository, "delegate-prompt.md");
  writeFile(promptFile, prompt);
  const values: Record<string, string> = { ticket, spec: getSpecPath(ticket), prompt_file: promptFile };
  const fill = (text: string, quote: (value: string) => string) =>
    text.replace(/(?<!\$)\{(ticket|spec|prompt_file)\}/g, (_, name: string) => quote(values[name] ?? ""));
  const line = Array.isArray(command)
    ? command.map((word) => quoteArgument(fill(word, String))).join(" ")
    : fill(command, quoteArgument);
  const { timeoutSeconds } = config.delegate;
  const result = await runCommand(line, { cwd: repository.root, input: prompt, timeoutSeconds, progress });
  if (wasNotFound(result))
    throw new GuardlintError(`delegate.command could not be started: ${describeFailure(result)}`);
  if (result.exitCode !== 0) progress.say(describeFailure(result));
}

async function judge(
  workspace: Workspace,
  assignment: Assignment,
  { tasks, given, progress }: { tasks: readonly string[]; given: Content; progress: Progress },
): Promise<string[]> {
  const { ticket, text } = assignment;
  const failures = checkAssignment(workspace, assignment, given).map(({ message }) => message);
  if (readText(path.join(workspace.repository.root, getSpecPath(ticket))) !== text) {
    failures.push(`${getSpecPath(ticket)} was changed. Put it back as it stands above.`);
  }
  // No task may pass on work that departs from the spec.
  if (failures.length > 0) return failures;
  for (const task of tasks) {
    const verification = await verifyTask(workspace, { ticket, task }, { progress });
    if (verification.passed) continue;
    const output = verification.failure?.output.slice(-FEEDBACK_OUTPUT_LENGTH).trim();
    return [
      [`${task} failed its verification.`, ...describeRejection(verification), output].join("\n").trimEnd(),
    ];
  }
  return [];
}

function toPrompt({ ticket, text }: Assignment, failures: readonly string[]): string {
  const blocks = [
    `Carry out this spec (${getSpecPath(ticket)}) in the current folder. Change the files that it lists and no others, and make production code use every new export. A program checks the result.`,
    text.trim(),
    ...(failures.length > 0
      ? ["## The last attempt failed\n\nIts changes are still in place. Fix the following.", ...failures]
      : []),
  ];
  return `${blocks.join("\n\n")}\n`;
}
