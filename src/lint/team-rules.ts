// Which of the team's rules judge a file's text, and how they do where ESLint does not read it.
import path from "node:path";
import type { Linter } from "eslint";
import { appliesTo } from "../analysis/team-rules/globs.ts";
import { judgeText } from "../analysis/team-rules/judge-text.ts";
import { readTeamRules } from "../analysis/team-rules/load.ts";
import { getTeamRuleId, judgesText, type TeamRule } from "../analysis/team-rules/rule.ts";
import { GuardlintError } from "../platform/errors.ts";
import { toRelative } from "../platform/files/paths.ts";
import { tryGit } from "../platform/git/run.ts";
import { createMemo } from "../platform/memo.ts";
import { isDataFile } from "../project/data-file.ts";
import { getLintScope } from "../project/scope.ts";
import { SCRIPT_FILE } from "./candidates.ts";

/** A rule that is on for one file. */
export interface TeamCheck {
  rule: TeamRule;
  severity: 1 | 2;
}

type GetConfig = (file: string) => Promise<{ rules?: Partial<Record<string, unknown[]>> } | undefined>;

const rulesByScope = createMemo<TeamRule[]>();

/** The rules that judge text, read once for each lint scope. */
export function getTextRules(root: string): TeamRule[] {
  return rulesByScope(getLintScope(), root, () => readTeamRules(root).rules.filter(judgesText));
}

/**
 * A config says nothing of a file that ESLint does not lint. Such a file gets what a script would get in its place,
 * so `off` and `ignores` hold for it. Only a rule that names its files reaches a document in an ignored folder.
 */
export async function findTeamChecks(root: string, file: string, getConfig: GetConfig): Promise<TeamCheck[]> {
  const name = toRelative(root, file);
  const rules = getTextRules(root).filter((rule) => appliesTo(rule, name));
  if (rules.length === 0) return [];
  const own = await getConfig(file);
  const isScript = SCRIPT_FILE.test(file);
  const mayHoldCode = own ? !isDataFile(file) : isScript;
  const config = own ?? (await getConfig(path.join(file, "0.js")));
  return rules.flatMap((rule) => {
    if (rule.kind !== "text" && !mayHoldCode) return [];
    const whereIgnored = isScript || rule.files.length === 0 ? 0 : rule.level === "block" ? 2 : 1;
    const severity = config ? config.rules?.[getTeamRuleId(rule)]?.[0] : whereIgnored;
    return severity === 1 || severity === 2 ? { rule, severity } : [];
  });
}

/** As git tells it. */
export function isBinary(text: string): boolean {
  return text.includes("\0");
}

/** What the `text` rules say of a file whose whole text ESLint does not see. */
export function judgePlainText(root: string, file: string, text: string, checks: readonly TeamCheck[]) {
  const found = { messages: [] as Linter.LintMessage[], failures: [] as string[] };
  const source = { root, file, text: text.replace(/^\uFEFF/, "") };
  const locate = createLocator(source.text);
  for (const { rule, severity } of isBinary(text) ? [] : checks) {
    try {
      for (const { range, message } of judgeText(rule, source)) {
        const [start, end] = [locate(range[0]), locate(range[1])];
        const place = { ...start, endLine: end.line, endColumn: end.column };
        found.messages.push({
          ruleId: getTeamRuleId(rule),
          messageId: "broken",
          severity,
          message,
          ...place,
        });
      }
    } catch (error) {
      if (!(error instanceof GuardlintError)) throw error;
      found.failures.push(error.message);
    }
  }
  // A log or a `.env` file is no part of the project.
  const isIgnored =
    found.messages.length > 0 && tryGit(root, ["check-ignore", "-q", "--", file]) !== undefined;
  return isIgnored ? { ...found, messages: [] } : found;
}

function createLocator(text: string): (offset: number) => { line: number; column: number } {
  let starts: number[] | undefined;
  let index = 0;
  return (offset) => {
    starts ??= [0, ...Array.from(text.matchAll(/\r\n|[\r\n]/g), (end) => end.index + end[0].length)];
    // Findings come in order, so the line is never far from the last one.
    while ((starts[index] ?? 0) > offset) index--;
    while ((starts[index + 1] ?? Infinity) <= offset) index++;
    return { line: index + 1, column: offset - (starts[index] ?? 0) + 1 };
  };
}
