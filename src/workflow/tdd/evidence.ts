import path from "node:path";
import type { Linter } from "eslint";
import { getStats, readText } from "../../platform/files/read.ts";
import { getCurrentBranch } from "../../platform/git/repository.ts";
import { getLastSearchTime } from "../knowledge/search-evidence.ts";
import { isSearchAvailable } from "../knowledge/status.ts";
import { getNotePath } from "../../project/paths/ledger.ts";
import type { Workspace } from "../ledger/store.ts";
import { listSome } from "../../platform/lists.ts";
import {
  describeFailure,
  runCommand,
  wasNotFound,
  type Progress,
} from "../../platform/process/run-command.ts";
import { GuardlintError } from "../../platform/errors.ts";
import { findUnaudited, findVacuous } from "./audit.ts";
import type { CycleFile } from "./cycle-tests.ts";
import { createClassifier } from "./files.ts";
import { findMissingTopics, NOTE_TOPICS } from "./note.ts";
import type { TddState } from "./state.ts";
import { getSuiteCommand, getTestCommands, hasFailingTests, type TestCommand } from "./test-commands.ts";
import { findSyntaxError } from "./test-syntax.ts";

// Each function here returns what is missing before a phase may be left. None means go on.

export interface Cycle extends Workspace {
  state: TddState;
  progress: Progress;
  getFiles: () => CycleFile[];
  /** The `recommended` preset. */
  getPreset: () => Promise<Linter.Config[]>;
}

/** One note a task or, where there is no ledger, one a branch. */
export function findNotePath({ repository }: Workspace, state: TddState): string {
  const name = state.task ?? getCurrentBranch(repository) ?? "tdd";
  return state.note ?? getNotePath(name.replace(/[^\p{L}\p{N}._-]+/gu, "-"));
}

export function checkPreFlight(cycle: Cycle): string[] {
  const { repository, state } = cycle;
  const notePath = findNotePath(cycle, state);
  const file = path.join(repository.root, notePath);
  const note = readText(file);
  const missing = note === undefined ? NOTE_TOPICS : findMissingTopics(note);
  const problems: string[] = [];
  if (missing.length > 0) {
    const headings = missing.map((topic) => `"## ${topic}"`).join(", ");
    problems.push(`Write ${notePath}, with what you found under ${headings}.`);
  } else if (state.task === undefined && (getStats(file)?.mtimeMs ?? 0) < state.since) {
    problems.push(`${notePath} is from an earlier cycle. Add what bears on this one.`);
  }
  if ((getLastSearchTime(repository) ?? -1) < state.since && isSearchAvailable(repository)) {
    problems.push('Run `guardlint docs search "<topic>"` in this worktree, to see what has failed before.');
  }
  return problems;
}

export async function checkTestsFail(cycle: Cycle): Promise<string[]> {
  const broken = cycle.getFiles().flatMap(({ file, script }) => {
    const error = script && script.titles.length > 0 ? findSyntaxError(file, script.text) : undefined;
    return error === undefined ? [] : `${file}:${error} A test that does not parse has not run.`;
  });
  if (broken.length > 0) return broken;
  for (const command of getCycleCommands(cycle)) {
    const result = await run(cycle, command);
    if (hasFailingTests(command, result)) return [];
    if (result.exitCode !== 0)
      return [`${describeFailure(result)} No test ran and failed: write one, or mend the run.`];
  }
  return [
    'The tests pass, so they show nothing missing. Write one that fails. If this change has none to start from, run `guardlint tdd maintenance "<reason>"`.',
  ];
}

export async function checkAudit(cycle: Cycle): Promise<string[]> {
  const { root } = cycle.repository;
  const notePath = findNotePath(cycle, cycle.state);
  const problems = [
    ...findUnaudited(cycle.getFiles(), notePath, readText(path.join(root, notePath)) ?? ""),
    ...(await findVacuous(root, cycle.getFiles(), await cycle.getPreset())),
  ];
  return problems.length > 0 ? problems : checkTestsFail(cycle);
}

/** The guard stops the edits that it can see. This catches those made by a script. */
export function checkFrozen(cycle: Cycle): string[] {
  const frozen = new Map(Object.entries(cycle.state.frozen ?? {}));
  const now = new Map(cycle.getFiles().map(({ file, id }) => [file, id]));
  const classify = createClassifier(cycle.config);
  // The test runner itself writes a snapshot the first time that its test gets that far.
  const isHeld = (file: string) =>
    frozen.has(file) || (classify(file) === "tests" && !file.endsWith(".snap"));
  const changed = [...new Set([...frozen.keys(), ...now.keys()])].filter(
    (file) => isHeld(file) && frozen.get(file) !== now.get(file),
  );
  if (changed.length === 0) return [];
  return [
    `The tests are frozen, yet these have changed: ${listSome(changed, 10)}. \`guardlint tdd back\` returns to RED, where they are audited again.`,
  ];
}

export function checkTestsPass(cycle: Cycle): Promise<string[]> {
  return checkAllPass(cycle, getCycleCommands(cycle));
}

export function checkSuitePasses(cycle: Cycle): Promise<string[]> {
  return checkAllPass(cycle, [getSuiteCommand(cycle)]);
}

async function checkAllPass(cycle: Cycle, commands: readonly TestCommand[]): Promise<string[]> {
  for (const command of commands) {
    const result = await run(cycle, command);
    if (result.exitCode !== 0) return [describeFailure(result)];
  }
  return [];
}

/** With no test of its own, a cycle is for a test that was failing already. */
function getCycleCommands(cycle: Cycle): TestCommand[] {
  const files = cycle
    .getFiles()
    .filter(({ file, script }) => script && (script.titles.length > 0 || /\.(?:test|spec)\./.test(file)))
    .map(({ file }) => file);
  return cycle.state.runsFullSuite || files.length === 0
    ? [getSuiteCommand(cycle)]
    : getTestCommands(cycle, files);
}

async function run({ config, progress }: Cycle, { command, cwd }: TestCommand) {
  const result = await runCommand(command, { cwd, progress, timeoutSeconds: config.ledger.timeoutSeconds });
  if (!wasNotFound(result)) return result;
  throw new GuardlintError(
    `\`${command}\` could not be started. Install the project's packages, or have a person set tdd.testCommand and tdd.suiteCommand.`,
  );
}
