import path from "node:path";
import { RULES_FOLDER } from "../../../analysis/team-rules/rule.ts";
import { isProjectPath, isRuleFile, mayBeReviewed } from "../../../lint/candidates.ts";
import { getStats } from "../../../platform/files/read.ts";
import type { CallContext } from "../../guard.ts";

/** Whether any rule may judge this file, by its name alone. */
export function isInReach(file: string, context: CallContext): boolean {
  return mayBeReviewed(file, context.config.lint.extraRules) || mayMeetTextRule(file, context);
}

/** A team's `text` rule reaches every kind of file. */
export function mayMeetTextRule(file: string, { repository, call }: CallContext): boolean {
  const folder = path.join(repository?.root ?? call.cwd, RULES_FOLDER);
  return isProjectPath(file) && !isRuleFile(file) && getStats(folder) !== undefined;
}
