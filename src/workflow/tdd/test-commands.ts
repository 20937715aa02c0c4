import path from "node:path";
import { getAncestors, isInside, toRelative } from "../../platform/files/paths.ts";
import { getStats, readText } from "../../platform/files/read.ts";
import { parseManifest } from "../../project/manifest.ts";
import type { Workspace } from "../ledger/store.ts";
import { quoteArgument } from "../../platform/process/quote.ts";
import { wasNotFound, type CommandResult } from "../../platform/process/run-command.ts";
import { GuardlintError } from "../../platform/errors.ts";

interface Runner {
  name: string;
  /** Runs it once, whatever the terminal, with the reporter whose summary we read. */
  toCommand: (start: string, files: string[]) => string[];
  /** The summary of a run in which test files were loaded, and one failed. */
  failedSummary: RegExp;
}

const RUNNERS: Runner[] = [
  {
    // https://vitest.dev/guide/cli
    name: "vitest",
    toCommand: (start, files) => [start, ...files, "--watch=false", "--reporter=default"],
    failedSummary: /^\s*Test Files\s+\d+ failed/m,
  },
  {
    // https://jestjs.io/docs/cli
    name: "jest",
    toCommand: (start, files) => [
      start,
      ...(files.length > 0 ? ["--runTestsByPath", ...files] : []),
      "--reporters=default",
    ],
    failedSummary: /^Test Suites:\s+\d+ failed/m,
  },
];

/** How vitest, jest and package managers say that they did not get as far as a test. */
const RAN_NOTHING =
  /No test files found|No tests found|Startup Error|Validation Error|Missing script|no test specified|could not determine executable/;

export interface TestCommand {
  command: string;
  cwd: string;
  runner?: Runner;
}

/** The commands that run these test files: one for each package that holds some. */
export function getTestCommands(workspace: Workspace, files: readonly string[]): TestCommand[] {
  const { root } = workspace.repository;
  const { testCommand } = workspace.config.tdd;
  if (testCommand !== undefined) {
    return [
      { cwd: root, command: testCommand.replaceAll("{files}", () => files.map(quoteArgument).join(" ")) },
    ];
  }
  const byPackage = new Map<string, string[]>();
  for (const file of files) {
    const folders = [...getAncestors(path.dirname(path.join(root, file)))].filter((at) => isInside(root, at));
    const folder = folders.find((at) => findRunner(at) !== undefined);
    if (folder === undefined) return [getSuiteCommand(workspace)];
    byPackage.set(folder, [...(byPackage.get(folder) ?? []), toRelative(folder, path.join(root, file))]);
  }
  return [...byPackage].flatMap(([folder, own]) => toRunnerCommand(folder, own) ?? []);
}

export function getSuiteCommand({ repository: { root }, config }: Workspace): TestCommand {
  if (config.tdd.suiteCommand !== undefined) return { cwd: root, command: config.tdd.suiteCommand };
  const script = readManifest(root)?.scripts.test;
  // Expo's template has `jest --watchAll`, which would never end.
  const needsRunner = script === undefined || /--watch\b|--watchAll\b|no test specified/.test(script);
  const direct = needsRunner ? toRunnerCommand(root, []) : undefined;
  if (direct) return direct;
  if (script !== undefined) return { cwd: root, command: "npm test" };
  throw new GuardlintError(
    "There is no test script in the root's package.json, and neither vitest nor jest. A person can set tdd.suiteCommand in guardlint.config.json.",
  );
}

/** Whether a run failed because of its tests, as opposed to never reaching one. */
export function hasFailingTests({ runner }: TestCommand, result: CommandResult): boolean {
  if (result.exitCode === 0 || result.exitCode === null || wasNotFound(result)) return false;
  return runner ? runner.failedSummary.test(result.output) : !RAN_NOTHING.test(result.output);
}

function toRunnerCommand(cwd: string, files: readonly string[]): TestCommand | undefined {
  const found = findRunner(cwd);
  if (!found) return undefined;
  const { runner, start } = found;
  return { cwd, runner, command: runner.toCommand(start, files.map(quoteArgument)).join(" ") };
}

/** A `test` script that only starts the runner is kept for its options, such as `--config`. */
function findRunner(folder: string): { runner: Runner; start: string } | undefined {
  const manifest = readManifest(folder);
  if (!manifest) return undefined;
  const script = (manifest.scripts.test ?? "").replace(/ --(?:watch(?:All)?|coverage)(?:=\w+)?(?= |$)/g, "");
  const program = /[&|;]/.test(script) ? undefined : /^(?:cross-env |npx |\w+=\S+ )*(\S+)/.exec(script)?.[1];
  const scripted = RUNNERS.find(({ name }) => name === program);
  if (scripted) return { runner: scripted, start: script };
  const isInstalled = (name: string) => script === "" && getStats(path.join(folder, "node_modules", name));
  const runner =
    RUNNERS.find(({ name }) => manifest.dependencies.has(name)) ??
    RUNNERS.find(({ name }) => isInstalled(name));
  return runner && { runner, start: runner.name };
}

function readManifest(folder: string) {
  return parseManifest(readText(path.join(folder, "package.json")));
}
