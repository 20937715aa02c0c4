// What `check` says of the team's rules beyond a file's text.
import path from "node:path";
import { findChangeFindings, type Change } from "../../analysis/team-rules/change.ts";
import { getTeamRuleId, type RuleFault, type TeamRule } from "../../analysis/team-rules/rule.ts";
import type { Review } from "../service.ts";

export const BROKEN_RULE = "guardlint/broken-team-rule";

/** The findings of `create` and `with` rules. What a person allowed must be pushable, so a rule that asks only warns. */
export function judgePaths(rules: readonly TeamRule[], change: Change): Review["findings"] {
  return findChangeFindings(rules, change).map(({ rule, path: file, message }) => ({
    file: path.join(change.root, file),
    finding: {
      ruleId: getTeamRuleId(rule),
      severity: rule.level === "block" ? 2 : 1,
      line: 1,
      column: 1,
      message,
    },
  }));
}

export function reportFaults(root: string, faults: readonly RuleFault[]): Review["findings"] {
  return faults.map(({ file, line, cause }) => ({
    file: path.join(root, file),
    finding: {
      ruleId: BROKEN_RULE,
      severity: 2,
      line,
      column: 1,
      message: `This rule checks nothing. ${cause}`,
    },
  }));
}
