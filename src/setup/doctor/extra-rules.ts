import { findUnknownRules, isOnAnywhere } from "../../lint/extra-rules.ts";
import type { ProjectLinter } from "../../lint/project-linter.ts";
import { CONFIG_FILE } from "../../project/config/load.ts";
import { failed, warned, type CheckResult, type Outcome } from "./result.ts";

/** A row for each id in `lint.extraRules` that checks nothing. */
export async function checkExtraRules(
  root: string,
  ruleIds: readonly string[],
  linter: ProjectLinter,
): Promise<CheckResult[]> {
  const unknown = await findUnknownRules(linter, root, ruleIds);
  const outcomes: Outcome[] = [];
  for (const ruleId of ruleIds) {
    if (unknown.includes(ruleId)) {
      const problem = `Neither ESLint nor a plugin in its config has a rule "${ruleId}".`;
      outcomes.push(failed(problem, `Correct it in ${CONFIG_FILE}.`));
    } else if (!(await isOnAnywhere(linter, root, ruleId))) {
      outcomes.push(warned(`"${ruleId}" is on for no file.`, "Turn it on in the ESLint config."));
    }
  }
  return outcomes.map((outcome) => ({ layer: "lint", check: "lint.extraRules", ...outcome }));
}
