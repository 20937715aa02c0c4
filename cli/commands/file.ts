import { buffer } from "node:stream/consumers";
import { Option, type Command } from "commander";
import type { FilesCheck } from "../../src/hook/named-files.ts";
import { loadConfig } from "../../src/project/config/load.ts";
import { findRepository } from "../../src/platform/git/repository.ts";
import { lintFiles, type LintedFiles } from "../../src/lint/lint-files.ts";
import { formatResults, hasErrors } from "../../src/lint/results.ts";
import { loadSuppressions } from "../../src/lint/suppressions.ts";
import { GuardlintError } from "../../src/platform/errors.ts";
import { lintService } from "../lint-service.ts";
import { createLinter } from "../linter.ts";
import { examples, EXIT, print, printError, printJson } from "../output.ts";

interface Options {
  stdin?: boolean;
  fix?: boolean;
  format: "text" | "json";
  hook?: boolean;
}

export function register(program: Command): void {
  program
    .command("file")
    .description("Lint files with guardlint's rules, as the project's ESLint config sets them")
    .argument("[paths...]", "files or folders")
    .option("--stdin", "lint the text on stdin as the one named file")
    .option("--fix", "write the safe fixes; with --stdin, print the fixed text")
    .addOption(
      new Option("--format <format>", "how to print findings").choices(["text", "json"]).default("text"),
    )
    .option("--hook", "answer as a hook: findings on stderr, exit 2; with no path, read the agent's payload")
    .addHelpText(
      "after",
      examples(
        "guardlint file src/Home.tsx --fix",
        "guardlint file src/Home.tsx --stdin --format json < draft.tsx",
      ),
    )
    .action((paths: string[], options: Options) => (options.hook ? runAsHook : runAsCommand)(paths, options));
}

async function runAsCommand(paths: string[], options: Options): Promise<void> {
  if (paths.length === 0) throw new GuardlintError("Name at least one file or folder to lint.");
  const { extraRules } = loadConfig(findRoot()).lint;
  const { results, uncovered, failures, input } = await lint(paths, options, extraRules);

  const findings = formatResults(results, process.cwd());
  if (options.format === "json") printJson(results);
  else if (options.fix && input !== undefined) {
    process.stdout.write(results[0]?.output ?? input);
    if (findings) printError(findings);
  } else if (findings) print(findings);

  for (const named of uncovered)
    printError(`guardlint: the ESLint config applies none of guardlint's rules to ${named}.`);
  for (const reason of new Set(failures.map((failure) => failure.reason))) printError(`guardlint: ${reason}`);
  process.exitCode = failures.length > 0 ? EXIT.couldNotRun : hasErrors(results) ? EXIT.failed : EXIT.clean;
}

async function runAsHook(paths: string[], options: Options): Promise<void> {
  if (paths.length === 0) {
    const [{ runHook }, { lintGuard }] = await Promise.all([
      import("../hook.ts"),
      import("../../src/hook/guards/lint.ts"),
    ]);
    return runHook([lintGuard]);
  }
  const [{ judgeNamedFiles }, { toVerdicts }] = await Promise.all([
    import("../../src/hook/named-files.ts"),
    import("../../src/hook/guards/lint/verdicts.ts"),
  ]);
  const check: FilesCheck = async ({ config }) => {
    const { results, failures } = await lint(paths, options, config.lint.extraRules);
    const findings = results.flatMap(({ filePath: file, messages, fatalErrorCount }) =>
      fatalErrorCount > 0 ? [] : messages.map((finding) => ({ file, finding })),
    );
    return toVerdicts({ findings, failures }, process.cwd());
  };
  const { isBlocked, messages } = await judgeNamedFiles(check, { env: process.env, lintService });
  messages.forEach(printError);
  process.exitCode = isBlocked ? EXIT.hookBlock : EXIT.clean;
}

async function lint(
  paths: string[],
  { stdin, fix = false, hook }: Options,
  extraRules: string[],
): Promise<LintedFiles & { input?: string }> {
  if (stdin && paths.length > 1)
    throw new GuardlintError("With --stdin, name exactly one file: the one that the text stands for.");
  const input = stdin ? (await buffer(process.stdin)).toString() : undefined;
  const suppressions = loadSuppressions(process.cwd());
  const linter = createLinter({
    extraRules,
    typed: !hook,
    fix: fix ? (file, ruleId) => !suppressions.lists(file, ruleId) : undefined,
  });
  return {
    ...(await lintFiles(linter, { root: findRoot(), paths, unsaved: input, fix, suppressions })),
    input,
  };
}

function findRoot(): string {
  return findRepository(process.cwd())?.root ?? process.cwd();
}
