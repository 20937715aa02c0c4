import path from "node:path";
import type { Command } from "commander";
import { getIdOfFile } from "../../src/analysis/team-rules/format/parse.ts";
import { readTeamRule } from "../../src/analysis/team-rules/load.ts";
import { describeFault, isFault, RULES_FOLDER } from "../../src/analysis/team-rules/rule.ts";
import { GuardlintError } from "../../src/platform/errors.ts";
import { removeFile } from "../../src/platform/files/write.ts";
import { requireRepository } from "../../src/platform/git/repository.ts";
import { describeUnread, proveRule } from "../../src/workflow/team-rules/faults.ts";
import { findRuleFiles } from "../../src/workflow/team-rules/files.ts";
import { listRules } from "../../src/workflow/team-rules/list.ts";
import { runRules } from "../../src/workflow/team-rules/run.ts";
import { readInput } from "../input.ts";
import { examples, EXIT, print, printError, printJson, printTable } from "../output.ts";
import { createProgress } from "../workflow.ts";

const NO_RULES = `There are no rules in ${RULES_FOLDER}. Add one with \`guardlint rule add\`.`;

export function register(program: Command): void {
  const rule = program
    .command("rule")
    .description(`Add, test, list, run and remove the team's rules in ${RULES_FOLDER}`)
    .addHelpText("after", examples("guardlint rule add use-pnpm --file draft.md", "guardlint rule test"));
  rule
    .command("add")
    .description("Test a rule from a file or stdin, save it, and count how often it is broken today")
    .argument("<id>", "the rule's name, such as use-pnpm")
    .option("--file <path>", "the rule, as Markdown (default: stdin)")
    .option("--replace", "take the place of the rule with this id")
    .addHelpText("after", examples("guardlint rule add use-pnpm --file draft.md"))
    .action(async (id: string, { file, replace }: { file?: string; replace?: boolean }) => {
      const { addAndReport } = await import("../team-rules.ts");
      await addAndReport({ id, text: await readInput(file), replace });
    });
  rule
    .command("test")
    .description("Try each rule on its own examples")
    .argument("[ids...]", "default: all rules")
    .addHelpText("after", examples("guardlint rule test", "guardlint rule test use-pnpm"))
    .action(test);
  rule
    .command("list")
    .description("Show each rule's kind, level, source and blocks")
    .option("--json", "print the rules as JSON")
    .addHelpText("after", examples("guardlint rule list"))
    .action(list);
  rule
    .command("run")
    .description("Run the command of a `run` rule, and record that it passed")
    .argument("[ids...]", "default: all `run` rules")
    .addHelpText("after", examples('guardlint rule run && git commit -m "Add the cart"'))
    .action(run);
  rule
    .command("remove")
    .description("Delete a rule, and its entries in ESLint's suppressions")
    .argument("<id>")
    .addHelpText("after", examples("guardlint rule remove use-pnpm"))
    .action(remove);
}

function readNamed(root: string, ids: string[]) {
  return findRuleFiles(root, ids).flatMap((file) => {
    const rule = readTeamRule(root, file);
    if (!rule) return [];
    return isFault(rule)
      ? { rule: undefined, faults: () => [rule] }
      : { rule, faults: () => proveRule(rule, root) };
  });
}

function test(ids: string[]): void {
  const { root } = requireRepository();
  const unread = describeUnread(root);
  if (unread !== undefined) printError(unread);
  const results = readNamed(root, ids).map(({ faults }) => faults());
  for (const fault of results.flat()) print(describeFault(fault));
  const passing = results.filter(({ length }) => length === 0).length;
  print(results.length === 0 ? NO_RULES : `Rules that pass their examples: ${passing} of ${results.length}.`);
  if (passing < results.length) process.exitCode = EXIT.failed;
}

function list({ json }: { json?: boolean }): void {
  const rules = listRules(requireRepository());
  if (json) printJson(rules);
  else if (rules.length === 0) print(NO_RULES);
  else {
    const rows = rules.map(({ id, kind = "", level = "", blocks, source = "", faults }) => [
      id,
      kind,
      faults.length > 0 ? "off" : level,
      blocks,
      source,
    ]);
    printTable([["Rule", "Kind", "Level", "Blocks", "Source"], ...rows]);
    for (const fault of rules.flatMap(({ faults }) => faults)) printError(fault);
  }
}

async function run(ids: string[]): Promise<void> {
  const repository = requireRepository();
  const rules = readNamed(repository.root, ids).flatMap(({ rule, faults }) => {
    if (rule && rule.kind !== "run") {
      if (ids.length === 0) return [];
      throw new GuardlintError(`${rule.file} is a \`${rule.kind}\` rule, and has nothing to run.`);
    }
    const [fault] = faults();
    if (fault && ids.length > 0) throw new GuardlintError(describeFault(fault));
    if (fault) printError(`This rule is off. ${describeFault(fault)}`);
    return fault ? [] : (rule ?? []);
  });
  if (rules.length === 0) print("No rule has a command to run.");
  const failures = await runRules(repository, rules, createProgress());
  for (const rule of rules)
    print(failures.has(rule) ? `${rule.id} failed: ${failures.get(rule) ?? ""}` : `${rule.id} passed.`);
  if (failures.size > 0) process.exitCode = EXIT.failed;
}

async function remove(id: string): Promise<void> {
  const repository = requireRepository();
  const { suppressOldFindings } = await import("../../src/setup/team-rules/suppress.ts");
  for (const file of findRuleFiles(repository.root, [id])) {
    removeFile(path.join(repository.root, file));
    print(`Removed ${file}.`);
    for (const line of await suppressOldFindings(repository, { id: getIdOfFile(file) }, [])) print(line);
  }
}
