import { proveCommandRule } from "../../agents/command-rules/judge.ts";
import { provePathRule } from "../../analysis/team-rules/judge-paths.ts";
import { proveTextRule } from "../../analysis/team-rules/judge-text.ts";
import { readTeamRules } from "../../analysis/team-rules/load.ts";
import { judgesText, type RuleFault, type TeamRule } from "../../analysis/team-rules/rule.ts";

/** Why each rule that is off is off, as the lint scope sees the files: it does not load, or it fails an example. */
export function listRuleFaults(root: string): RuleFault[] {
  const { rules, faults } = readTeamRules(root);
  return [...faults, ...rules.flatMap((rule) => proveRule(rule, root))];
}

export function proveRule(rule: TeamRule, root: string): RuleFault[] {
  if (judgesText(rule)) return proveTextRule(rule, root);
  return rule.kind === "command" ? proveCommandRule(rule, root) : provePathRule(rule);
}
