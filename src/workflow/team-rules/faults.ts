import path from "node:path";
import { proveCommandRule } from "../../agents/command-rules/judge.ts";
import { provePathRule } from "../../analysis/team-rules/judge-paths.ts";
import { proveTextRule } from "../../analysis/team-rules/judge-text.ts";
import { readTeamRules } from "../../analysis/team-rules/load.ts";
import {
  isRuleFileName,
  judgesText,
  RULES_FOLDER,
  type RuleFault,
  type TeamRule,
} from "../../analysis/team-rules/rule.ts";
import { listFolder } from "../../platform/files/read.ts";
import { listSome } from "../../platform/lists.ts";

/** Why each rule that is off is off, as the lint scope sees the files: it does not load, or it fails an example. */
export function listRuleFaults(root: string): RuleFault[] {
  const { rules, faults } = readTeamRules(root);
  return [...faults, ...rules.flatMap((rule) => proveRule(rule, root))];
}

export function proveRule(rule: TeamRule, root: string): RuleFault[] {
  if (judgesText(rule)) return proveTextRule(rule, root);
  return rule.kind === "command" ? proveCommandRule(rule, root) : provePathRule(rule);
}

/** What stands among the rules and is not read, such as a sub-folder or `a.yml`. */
export function describeUnread(root: string): string | undefined {
  const names = listFolder(path.join(root, RULES_FOLDER)).filter(
    (name) => !isRuleFileName(name) && !/^(?:\.|readme)/i.test(name),
  );
  if (names.length === 0) return undefined;
  return `Only the files <id>.md directly in ${RULES_FOLDER} are rules, so these are not read: ${listSome(names.sort())}.`;
}
