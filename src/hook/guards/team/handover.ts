// `run` rules at a commit or a push.
import type { Action, ExecAction } from "../../../agents/actions.ts";
import { readGitAction } from "../../../agents/shell/git/command.ts";
import { judgePath } from "../../../analysis/team-rules/judge-paths.ts";
import { toRuleId, type TeamRule } from "../../../analysis/team-rules/rule.ts";
import { findRepository, type Repository } from "../../../platform/git/repository.ts";
import { lazy } from "../../../platform/lazy.ts";
import { createPassTest, describeMissingRun } from "../../../workflow/team-rules/passes.ts";
import type { GuardContext, Verdict } from "../../guard.ts";
import { listHandedOver } from "./handed-over.ts";
import { toVerdict, type Subject } from "./rules.ts";

export function judgeHandovers(
  subjects: readonly Subject<ExecAction>[],
  { call, targets }: GuardContext,
): Verdict[] {
  return subjects.flatMap(({ item: action, repository, rules }) => {
    const git = readGitAction(action);
    if (!git || git.options.has("dry-run", "delete")) return [];
    const earlier = call.actions.slice(0, call.actions.indexOf(action));
    const own = targets.find((group) => group.repository.root === repository.root)?.targets ?? [];
    const listWritten = (actions: readonly Action[]) =>
      own
        .filter((target) => target.action.kind !== "chmod" && actions.includes(target.action))
        .map(({ file }) => file);
    const getFiles = lazy(() => listHandedOver(git, { repository, earlier, written: listWritten(earlier) }));
    const hasPassed = createPassTest(repository);

    return rules.flatMap((rule) => {
      if (rule.before !== git.subcommand) return [];
      const run = action.requires?.findLast((each) => runsRule(each, rule, repository));
      // What the command itself writes, no earlier run has seen.
      const unseen = listWritten(earlier.slice(run ? earlier.indexOf(run) : 0));
      const isStale = unseen.some((file) => judgePath(rule, file));
      if (run && !isStale) return [];
      const isMet = !getFiles().some((file) => judgePath(rule, file)) || (!isStale && hasPassed(rule));
      return isMet ? [] : toVerdict(rule, describeMissingRun(rule));
    });
  });
}

function runsRule({ args, cwd, isCwdUnknown }: ExecAction, { id }: TeamRule, { root }: Repository): boolean {
  const [command, subcommand, ...ids] = args;
  return (
    command === "rule" &&
    subcommand === "run" &&
    !ids.some((word) => word.startsWith("-")) &&
    (ids.length === 0 || ids.map(toRuleId).includes(id)) &&
    (isCwdUnknown === true || findRepository(cwd)?.root === root)
  );
}
