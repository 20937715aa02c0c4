import { InvalidArgumentError, type Command } from "commander";
import type { ReplayFinding, ReplayReport } from "../../src/hook/replay/replay.ts";
import { requireRepository } from "../../src/platform/git/repository.ts";
import { groupBy } from "../../src/platform/group-by.ts";
import { loadConfig } from "../../src/project/config/load.ts";
import { lintService } from "../lint-service.ts";
import { createLinter } from "../linter.ts";
import { examples, EXIT, print, printError, printJson, printTable } from "../output.ts";

const OUTCOMES = ["blocked", "asked", "warned"];

interface Options {
  commits: number;
  rule?: string[];
  json?: boolean;
}

export function register(program: Command): void {
  program
    .command("replay")
    .description("Show what today's rules would have blocked in the last commits and in the package scripts")
    .option("--commits <n>", "how many commits, along the first parents of HEAD", parseCount, 100)
    .option("--rule <id>", "only this rule or guard; may be repeated", collect)
    .option("--json", "print the report as JSON")
    .addHelpText("after", examples("guardlint replay", "guardlint replay --rule no-memo --commits 500"))
    .action(run);
}

function collect(id: string, earlier: string[] | undefined): string[] {
  return [...(earlier ?? []), id];
}

function parseCount(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError("It must be a whole number from 1 up.");
  return Number(text);
}

async function run({ commits: count, rule: named = [], json }: Options): Promise<void> {
  const repository = requireRepository();
  const config = loadConfig(repository.root);
  const [{ replay }, { rules }] = await Promise.all([
    import("../../src/hook/replay/replay.ts"),
    import("../../rules/index.ts"),
  ]);
  const report = await replay({
    repository,
    config,
    linter: createLinter({ extraRules: config.lint.extraRules }),
    count,
    named,
    builtIn: Object.keys(rules).map((name) => `guardlint/${name}`),
    env: process.env,
    lintService,
  });
  if (json) printJson(report);
  else printText(report);
  for (const line of [...report.notes, ...report.failures]) printError(`guardlint: ${line}`);
  if (report.failures.length > 0) process.exitCode = EXIT.couldNotRun;
}

function printText({ commits, scripts, findings, failures }: ReplayReport): void {
  for (const [heading, found] of groupBy(findings, getHeading))
    print(`${[heading, ...found.map(describe)].map(toPlainLine).join("\n  ")}\n`);
  const scope = `${commits} ${commits === 1 ? "commit" : "commits"} and ${scripts} package ${scripts === 1 ? "script" : "scripts"}`;
  if (findings.length === 0) {
    print(failures.length > 0 ? `Not all of ${scope} could be judged.` : `Nothing is blocked in ${scope}.`);
    return;
  }
  print(`In ${scope}:`);
  const rows = [...groupBy(findings, ({ rule }) => rule)].map(([rule, found]) => [
    rule,
    ...OUTCOMES.map((outcome) => found.filter((each) => each.outcome === outcome).length),
    new Set(found.flatMap(({ commit }) => commit ?? [])).size,
  ]);
  printTable([["rule", ...OUTCOMES, "commits"], ...rows]);
}

function getHeading({ commit, subject = "", script = "", file = "" }: ReplayFinding): string {
  return commit === undefined ? `The script ${script} in ${file}` : `${commit.slice(0, 7)} ${subject}`;
}

function describe({ outcome, commit, file, line, message, rule }: ReplayFinding): string {
  const place = commit === undefined ? "" : `${file ?? "its message"}${line ? `:${line}` : ""}: `;
  return `${outcome}: ${place}${message} (${rule})`;
}

/** A commit's subject and paths are anyone's text, and must not steer the terminal. */
function toPlainLine(text: string): string {
  return text.replace(/\p{Cc}+/gu, " ");
}
