import { isKnown, type ExecAction } from "../../../agents/actions.ts";
import { judgeCommand } from "../../../agents/command-rules/judge.ts";
import { findBranchAt } from "../../../agents/shell/git/branches.ts";
import { readGitAction } from "../../../agents/shell/git/command.ts";
import type { TeamRule } from "../../../analysis/team-rules/rule.ts";
import { findRepository, type Repository } from "../../../platform/git/repository.ts";
import { memoize } from "../../../platform/lazy.ts";
import type { GuardContext, Verdict } from "../../guard.ts";
import { nameScript } from "../../prepare.ts";
import { toErrorRuling } from "../../ruling.ts";
import { toVerdict, type RuleReader } from "./rules.ts";

/** One verdict for each rule that the command line breaks. */
export async function judgeCommands(context: GuardContext, getRules: RuleReader): Promise<Verdict[]> {
  const { actions } = context.call;
  const findOwner = createOwnerFinder(context);
  const verdicts = new Map<TeamRule, Verdict>();
  for (const action of actions) {
    const repository = action.kind === "exec" && findOwner(action);
    if (!repository) continue;
    const getBranch = () => findBranchAt(action, actions, repository);
    for (const rule of await getRules(repository)) {
      if (rule.kind !== "command" || verdicts.has(rule)) continue;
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

/** A command follows the rules of the repository that it runs in. Outside any, only git is free of the session's. */
function createOwnerFinder({
  call,
  repository,
}: GuardContext): (action: ExecAction) => Repository | undefined {
  const find = memoize((folder) => findRepository(folder));
  return (action) => {
    const git = readGitAction(action);
    const folder = git?.cwd ?? action.cwd;
    if (!isKnown(folder) || folder === call.cwd) return repository;
    return find(folder) ?? (git ? undefined : repository);
  };
}
