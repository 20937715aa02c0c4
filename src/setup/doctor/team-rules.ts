import { listRuleFiles } from "../../analysis/team-rules/load.ts";
import { describeFault } from "../../analysis/team-rules/rule.ts";
import { listIgnored } from "../../platform/git/ignored.ts";
import { listSome } from "../../platform/lists.ts";
import { describeUnread, listRuleFaults } from "../../workflow/team-rules/faults.ts";
import { failed, passed, warned, type CheckResult } from "./result.ts";

/** A row for the rules that are on, and one for each fault. */
export function checkTeamRules(root: string): CheckResult[] {
  const files = listRuleFiles(root);
  const unread = describeUnread(root);
  if (files.length === 0 && unread === undefined) return [];
  const faults = listRuleFaults(root);
  const sound = files.filter((file) => !faults.some((fault) => fault.file === file));
  const ignored = listIgnored(root, files);
  const outcomes = [
    sound.length > 0 && passed(`${sound.length} of ${files.length} on, with their examples passing`),
    ...faults.map((fault) =>
      failed(describeFault(fault), "The rule is off. Mend it, then run `guardlint rule test`."),
    ),
    unread !== undefined && warned(unread, "Move or rename those that are meant as rules."),
    ignored.length > 0 &&
      warned(`Git ignores ${listSome(ignored)}.`, "Correct .gitignore, or no other checkout has the rule."),
  ];
  return outcomes.flatMap((outcome) => (outcome ? { layer: "lint", check: "team rules", ...outcome } : []));
}
