import path from "node:path";
import { RULES_FOLDER } from "../../../analysis/team-rules/rule.ts";
import { isProjectPath, isRuleFile, mayBeReviewed } from "../../../lint/candidates.ts";
import { getStats } from "../../../platform/files/read.ts";
import type { CallContext } from "../../guard.ts";

/** Whether any rule may judge this file, by its name alone. A team's `text` rule reaches every kind of file. */
export function isInReach(file: string, context: CallContext): boolean {
  if (mayBeReviewed(file, context.config.lint.extraRules)) return true;
  return isProjectPath(file) && !isRuleFile(file) && hasTeamRules(context);
}

export function hasTeamRules({ repository, call }: CallContext): boolean {
  return getStats(path.join(repository?.root ?? call.cwd, RULES_FOLDER)) !== undefined;
}
