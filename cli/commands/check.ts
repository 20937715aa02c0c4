import { text } from "node:stream/consumers";
import { Option, type Command } from "commander";
import { CLIENTS } from "../../src/agents/clients/index.ts";
import { renderMessage } from "../../src/analysis/team-rules/expressions.ts";
import { readTeamRules } from "../../src/analysis/team-rules/load.ts";
import { getTeamRuleId } from "../../src/analysis/team-rules/rule.ts";
import { formatAnnotations } from "../../src/lint/check/github.ts";
import { LOOSENED_RULE } from "../../src/lint/check/loosening/index.ts";
import { checkPush, describeHead, parsePushedRefs } from "../../src/lint/check/pre-push.ts";
import { runCheck, type CheckOptions, type CheckReport } from "../../src/lint/check/run-check.ts";
import { toSarif } from "../../src/lint/check/sarif.ts";
import { BROKEN_RULE } from "../../src/lint/check/team-rules.ts";
import { loadConfig } from "../../src/project/config/load.ts";
import { requireRepository, type Repository } from "../../src/platform/git/repository.ts";
import { formatResults, hasErrors } from "../../src/lint/results.ts";
import { GuardlintError } from "../../src/platform/errors.ts";
import { listRuleFaults } from "../../src/workflow/team-rules/faults.ts";
import { createLinter } from "../linter.ts";
import { examples, EXIT, print, printError, printJson } from "../output.ts";

interface Options {
  base?: string;
  staged?: boolean;
  prePush?: boolean;
  format: "text" | "json" | "sarif" | "github";
  json?: boolean;
}

export function register(program: Command): void {
  program
    .command("check")
    .description("Report the findings that this branch adds, and none that were there before")
    .argument("[remote...]", "what git passes to a pre-push hook; accepted with --pre-push, and unused")
    .option("--base <ref>", "compare with this commit (default: the merge-base with the default branch)")
    .addOption(new Option("--staged", "judge the index, not the working tree").conflicts("prePush"))
    .option("--pre-push", "judge the commits that git names on stdin, not the working tree")
    .addOption(
      new Option("--format <format>", "how to print findings")
        .choices(["text", "json", "sarif", "github"])
        .default("text"),
    )
    .addOption(new Option("--json", "the same as --format json").implies({ format: "json" }))
    .addHelpText(
      "after",
      examples("guardlint check", "guardlint check --staged", "guardlint check --base v1.4.0 --format sarif"),
    )
    .action(check);
}

async function check(operands: string[], { base, staged, prePush, format }: Options): Promise<void> {
  if (operands.length > 0 && !prePush) {
    throw new GuardlintError("`check` takes no paths. For single files, use `guardlint file <paths…>`.");
  }
  const repository = requireRepository();
  const linter = createLinter({ extraRules: loadConfig(repository.root).lint.extraRules, typed: true });
  const options = { linter, clients: CLIENTS, listRuleFaults, base };
  const { report, scope } = prePush
    ? await checkStdin(repository, options)
    : await checkFiles(repository, { ...options, subject: { kind: staged ? "index" : "working-tree" } });

  if (format === "json") printJson(report.results);
  else if (format === "sarif")
    printJson(toSarif(report, repository.root, await describeRules(repository.root)));
  else if (format === "github") formatAnnotations(report.results, repository.root).forEach(print);
  else if (scope !== undefined) printText(report, scope);

  for (const line of [...report.notes, ...report.failures]) printError(`guardlint: ${line}`);
  if (report.failures.length > 0) process.exitCode = EXIT.couldNotRun;
  else if (hasErrors(report.results)) process.exitCode = EXIT.failed;
}

async function checkFiles(repository: Repository, options: CheckOptions) {
  const report = await runCheck(repository, options);
  const { commit, label } = report.base;
  return {
    report,
    scope: commit === undefined ? "before the first commit" : `since ${label} (${commit.slice(0, 7)})`,
  };
}

async function checkStdin(repository: Repository, options: CheckOptions) {
  const refs = process.stdin.isTTY ? describeHead(repository) : parsePushedRefs(await text(process.stdin));
  const report = await checkPush(repository, refs, options);
  if (refs.length === 0) {
    report.notes.push(
      "No ref was named on stdin, so nothing was checked. Either there is nothing to push, or the hook does not pass stdin on (under lefthook, set `use_stdin: true`).",
    );
  }
  return { report, scope: refs.length > 0 ? "in the pushed commits" : undefined };
}

async function describeRules(root: string): Promise<Map<string, string>> {
  const { rules } = await import("../../rules/index.ts");
  return new Map([
    ...Object.entries(rules).map(([name, { meta }]) => [`guardlint/${name}`, meta.docs.description] as const),
    ...readTeamRules(root).rules.map((rule) => [getTeamRuleId(rule), renderMessage(rule)] as const),
    [LOOSENED_RULE, "A change loosens a guard"],
    [BROKEN_RULE, "A team's rule does not load, or fails an example"],
  ]);
}

function printText({ results, failures, isComplete }: CheckReport, scope: string): void {
  const count = results.reduce((total, { messages }) => total + messages.length, 0);
  if (count > 0)
    print(
      `${formatResults(results, process.cwd())}\n\n${count} new ${count === 1 ? "finding" : "findings"} ${scope}.`,
    );
  else if (isComplete && failures.length === 0) print(`No new findings ${scope}.`);
  else print(`Not everything ${scope} was checked.`);
}
