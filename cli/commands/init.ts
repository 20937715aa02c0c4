import path from "node:path";
import { Option, type Command } from "commander";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { FILES } from "../../configs/files.ts";
import { CLIENTS } from "../../src/agents/clients/index.ts";
import { runInit } from "../../src/setup/init.ts";
import type { FileChange, SetupReport } from "../../src/setup/plan.ts";
import { runUninstall } from "../../src/setup/uninstall.ts";
import { runUserInit } from "../../src/setup/user-hook.ts";
import { withLock } from "../../src/platform/files/lock.ts";
import { requireRepository } from "../../src/platform/git/repository.ts";
import { splitCommaList } from "../../src/platform/lists.ts";
import { examples, EXIT, print, printError, printJson, printTable } from "../output.ts";

interface Flags {
  agent?: string[];
  dryRun?: boolean;
  uninstall?: boolean;
  user?: boolean;
  workflow?: boolean;
  json?: boolean;
}

export function register(program: Command): void {
  program
    .command("init")
    .description(
      "Set guardlint up in this repository: in ESLint, in the coding agents' hooks and before a push",
    )
    .option(
      "--agent <names...>",
      `${CLIENTS.map(({ id }) => id).join(", ")} (default: those that the repository uses)`,
    )
    .option("--workflow", "also install the agents' skills for the ledger and for TDD")
    .addOption(
      new Option(
        "--user",
        "change only your own agent settings, so that an agent started in a sub-folder is guarded too",
      ).conflicts("workflow"),
    )
    .option("--dry-run", "show the diff, and change nothing")
    .option("--uninstall", "remove what init added; with --agent or --workflow, only that part")
    .option("--json", "print the report as JSON")
    .addHelpText(
      "after",
      examples(
        "guardlint init --agent claude,codex --dry-run",
        "guardlint init --user",
        "guardlint init --uninstall",
      ),
    )
    .action(
      async ({ agent = [], dryRun = false, uninstall = false, user, workflow = false, json }: Flags) => {
        const options = { agents: splitCommaList(agent), workflow, dryRun };
        const run = () =>
          uninstall
            ? runUninstall(process.cwd(), options)
            : runInit(process.cwd(), { ...options, localeGlobs: FILES.locale, onProgress: printError });
        // Two runs at once would each record only what they added themselves.
        const report = user
          ? runUserInit(process.cwd(), { ...options, uninstall })
          : await (dryRun ? run() : withLock(path.join(requireRepository().gitDir, "guardlint-init"), run));
        if (json) printJson(toJson(report));
        else printReport(report, dryRun);
        process.exitCode = report.problems.length > 0 ? EXIT.failed : EXIT.clean;
      },
    );
}

function getVerb({ before, after }: FileChange): string {
  if (before === undefined) return "create";
  return after === undefined ? "delete" : "update";
}

function toDiff({ file, before, after }: FileChange): string {
  const [from, to] = [
    before === undefined ? "/dev/null" : `a/${file}`,
    after === undefined ? "/dev/null" : `b/${file}`,
  ];
  return createTwoFilesPatch(from, to, before ?? "", after ?? "", undefined, undefined, {
    headerOptions: FILE_HEADERS_ONLY,
  });
}

function toJson({ found, changes, problems, todos }: SetupReport) {
  const files = changes.map((change) => ({
    file: change.file,
    action: getVerb(change),
    diff: toDiff(change),
  }));
  return { found: Object.fromEntries(found), changes: files, problems, todos };
}

function printReport({ found, changes, problems, todos }: SetupReport, isDryRun: boolean): void {
  if (found.length > 0) {
    print("Found:");
    printTable(found.map(([label, value]) => [`  ${label}`, value]));
    print("");
  }
  if (isDryRun) for (const change of changes) print(toDiff(change));
  if (changes.length === 0) print("Nothing to change.");
  else print(isDryRun ? "Would change:" : "Changed:");
  printTable(changes.map((change) => [`  ${getVerb(change)}`, change.file, change.purpose]));
  for (const [title, lines] of [
    ["Not done:", problems],
    ["Still to do:", todos],
  ] as const) {
    if (lines.length > 0) print(["", title, ...lines.map((line) => `  - ${line}`)].join("\n"));
  }
}
