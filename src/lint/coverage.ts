import path from "node:path";
import { getHistoryChecks, getRuleId } from "../analysis/history-checks.ts";
import type { HistoryCheck } from "../analysis/history/check.ts";
import { isRuleFile, SCRIPT_FILE } from "./candidates.ts";
import type { ProjectLinter, RuleSettings } from "./project-linter.ts";

/** The kinds of file for which the presets turn a history rule on. */
const PRESET_KINDS = [
  { names: SCRIPT_FILE, samples: ["0.ts", "0.tsx", "0.js"] },
  { names: /\.sql$/, samples: ["0.sql"] },
];

/** What judges one file. */
export interface Coverage {
  /** The guarded rules that ESLint runs on the file itself. */
  rules: RuleSettings;
  /** Whether a processor takes blocks of code out of it, each of which has rules of its own. */
  hasBlocks: boolean;
  /** How the team's rules judge it: through ESLint, or as plain text, for which no size is an obstacle. */
  team: "eslint" | "text" | undefined;
  /** The history checks that are on for it, whether ESLint lints it or not. */
  history: { check: HistoryCheck; severity: 1 | 2 }[];
}

/** `undefined` when nothing does. */
export async function findCoverage(linter: ProjectLinter, file: string): Promise<Coverage | undefined> {
  if (isRuleFile(file)) return undefined;
  const config = await linter.getConfig(file);
  const hasTeamRules = (await linter.getTeamChecks(file)).length > 0;
  const coverage: Coverage = {
    rules: await linter.getRules(file),
    team: hasTeamRules ? (config || SCRIPT_FILE.test(file) ? "eslint" : "text") : undefined,
    hasBlocks: config?.processor !== undefined && config.processor.meta?.name !== "guardlint/data",
    history: [],
  };
  for (const check of getHistoryChecks(file)) {
    const ruleId = getRuleId(check);
    const severity = config?.rules?.[ruleId]?.[0] ?? (await findSeverityInPlace(linter, file, ruleId));
    if (severity) coverage.history.push({ check, severity });
  }
  return needsEslint(coverage) || coverage.history.length > 0 ? coverage : undefined;
}

export function needsEslint({ rules, hasBlocks, team }: Coverage): boolean {
  return hasBlocks || team !== undefined || Object.keys(rules).length > 0;
}

/**
 * A config says nothing of a kind of file that ESLint does not lint, such as YAML. Such a file gets what a script or
 * SQL file would get in its place, so `ignores`, an `off` and a preset that is missing there all hold for it.
 */
async function findSeverityInPlace(linter: ProjectLinter, file: string, ruleId: string): Promise<0 | 1 | 2> {
  for (const sample of PRESET_KINDS.flatMap(({ names, samples }) => (names.test(file) ? [] : samples))) {
    // A config need not be valid for a kind of file that the project does not have.
    const config = await linter.getConfig(path.join(file, sample)).catch(() => undefined);
    const severity = config?.rules?.[ruleId]?.[0];
    if (severity) return severity;
  }
  return 0;
}
