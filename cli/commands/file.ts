import { buffer } from "node:stream/consumers";
import { Option, type Command } from "commander";
import { loadConfig, loadConfigOrDefaults } from "../../src/project/config/load.ts";
import { recordEvent } from "../../src/project/events/log.ts";
import { toRelative } from "../../src/platform/files/paths.ts";
import { findRepository } from "../../src/platform/git/repository.ts";
import { lintPaths, lintUnsaved, type LintedFiles } from "../../src/lint/lint-files.ts";
import { formatResults, hasErrors } from "../../src/lint/results.ts";
import { getErrorMessage, GuardlintError } from "../../src/platform/errors.ts";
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
  const { extraRules } = loadConfig(findRepository(process.cwd())?.root ?? process.cwd()).lint;
  const { results, uncovered, failures, input } = await lint(paths, options, extraRules);

  const findings = formatResults(results, process.cwd());
  if (options.format === "json") printJson(results);
  else if (options.fix && input !== undefined) {
    process.stdout.write(results[0]?.output ?? input);
    if (findings) printError(findings);
  } else if (findings) print(findings);

  for (const named of uncovered)
    printError(`guardlint: the ESLint config applies none of guardlint's rules to ${named}.`);
  for (const failure of failures) printError(`guardlint: ${failure}`);
  process.exitCode = failures.size > 0 ? EXIT.couldNotRun : hasErrors(results) ? EXIT.failed : EXIT.clean;
}

async function runAsHook(paths: string[], options: Options): Promise<void> {
  if (paths.length === 0) {
    const [{ runHook }, { lintGuard }] = await Promise.all([
      import("../hook.ts"),
      import("../../src/hook/guards/lint.ts"),
    ]);
    return runHook([lintGuard]);
  }
  const repository = findRepository(process.cwd());
  const { extraRules } = loadConfigOrDefaults(repository?.root).config.lint;
  // In a hook, exit 2 blocks. So a check that cannot run is logged, and allows.
  const { results, failures } = await lint(paths, options, extraRules).catch((error: unknown) => ({
    results: [],
    failures: [getErrorMessage(error)],
  }));
  const parsed = results.filter((result) => result.fatalErrorCount === 0);
  const findings = formatResults(parsed, process.cwd());
  if (findings) printError(findings);
  for (const failure of failures) printError(`guardlint: ${failure}`);
  process.exitCode = hasErrors(parsed) ? EXIT.hookBlock : EXIT.clean;

  if (!repository) return;
  const source = { client: "file", guard: "lint" };
  for (const detail of failures) recordEvent(repository, { ...source, verdict: "error", detail });
  for (const { filePath, errorCount, warningCount, messages } of parsed) {
    const verdict = errorCount > 0 ? "blocked" : warningCount > 0 ? "warned" : "passed";
    const path = toRelative(repository.root, filePath);
    recordEvent(repository, { ...source, verdict, path, rule: messages[0]?.ruleId ?? undefined });
  }
}

async function lint(
  paths: string[],
  { stdin, fix = false, hook }: Options,
  extraRules: string[],
): Promise<LintedFiles & { input?: string }> {
  const linter = createLinter({ extraRules, fix, typed: !hook });
  if (!stdin) return lintPaths(linter, paths, fix);
  const [named, ...others] = paths;
  if (named === undefined || others.length > 0)
    throw new GuardlintError("With --stdin, name exactly one file: the one that the text stands for.");
  const input = (await buffer(process.stdin)).toString();
  return { ...(await lintUnsaved(linter, named, input)), input };
}
