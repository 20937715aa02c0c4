import type { Action, ExecAction } from "../../../agents/actions.ts";
import { judgeCommand } from "../../../agents/command-rules/judge.ts";
import { findBranchAt } from "../../../agents/shell/git/branches.ts";
import type { TeamRule } from "../../../analysis/team-rules/rule.ts";
import type { Verdict } from "../../guard.ts";
import { nameScript } from "../../prepare.ts";
import { toErrorRuling } from "../../ruling.ts";
import { toVerdict, type Subject } from "./rules.ts";

/** One verdict for each rule that the command line breaks. */
export function judgeCommands(
  subjects: readonly Subject<ExecAction>[],
  actions: readonly Action[],
): Verdict[] {
  const verdicts = new Map<TeamRule, Verdict>();
  for (const { item: action, repository, rules } of subjects) {
    const getBranch = () => findBranchAt(action, actions, repository);
    for (const rule of rules) {
      if (verdicts.has(rule)) continue;
      try {
        const match = judgeCommand(rule, action, { root: repository.root, getBranch, actions });
        if (match) verdicts.set(rule, nameScript(toVerdict(rule, match.message), action));
      } catch (error) {
        // One rule that runs out of time takes no other with it.
        verdicts.set(rule, toErrorRuling("team", error));
      }
    }
  }
  return [...verdicts.values()];
}
