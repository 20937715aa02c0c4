import path from "node:path";
import { getBase } from "../../../analysis/history/base-cache.ts";
import { findChangeFindings } from "../../../analysis/team-rules/change.ts";
import { judgePath } from "../../../analysis/team-rules/judge-paths.ts";
import type { TeamRule } from "../../../analysis/team-rules/rule.ts";
import { loadTeamRules } from "../../../analysis/team-rules/stored.ts";
import { listUncommittedPaths } from "../../../platform/git/changed-paths.ts";
import type { Repository } from "../../../platform/git/repository.ts";
import { getCommitTree } from "../../../platform/git/tree.ts";
import { createPassTest, describeMissingRun } from "../../../workflow/team-rules/passes.ts";
import type { GuardContext, Verdict } from "../../guard.ts";
import { listTurnFiles } from "../support/turn-files.ts";
import { toVerdict } from "./rules.ts";

/** The rules about a whole change, for the files that this turn touched. They send an agent back once. */
export async function judgeTurn(context: GuardContext): Promise<Verdict[]> {
  const { repository, turn, call } = context;
  if (!repository || !turn) return [];
  const touched = listTurnFiles(repository, context);
  const rules = (await loadTeamRules(repository)).rules.filter(
    (rule) => isJudgedAtStop(rule) && [...touched].some((file) => judgePath(rule, file)),
  );
  const hasPassed = createPassTest(repository);
  const verdicts = [
    ...judgeChange(rules, repository, touched),
    ...rules.flatMap((rule) =>
      rule.kind === "run" && !hasPassed(rule) ? toVerdict(rule, describeMissingRun(rule)) : [],
    ),
  ];
  // No client puts a question at the end of a turn.
  return verdicts.map((verdict) =>
    verdict.outcome === "asked" && !call.isResumedTurn
      ? {
          ...verdict,
          outcome: "blocked",
          message: `${verdict.message} If that does not fit this change, ask the person.`,
        }
      : verdict,
  );
}

/** A new file that only asks or warns has had its answer before the write. */
function isJudgedAtStop({ kind, before, level }: TeamRule): boolean {
  return kind === "with" || (kind === "run" && before === "stop") || (kind === "create" && level === "block");
}

function judgeChange(rules: TeamRule[], repository: Repository, touched: ReadonlySet<string>): Verdict[] {
  if (rules.every(({ kind }) => kind === "run")) return [];
  const { root } = repository;
  const { commit } = getBase(repository);
  const change = { root, baseTree: getCommitTree(root, commit), paths: listUncommittedPaths(root, commit) };
  return findChangeFindings(rules, change).flatMap(({ rule, paths, message }) => {
    const file = paths.find((each) => touched.has(each));
    if (file === undefined) return [];
    const text =
      rule.kind === "create"
        ? `${file} is new: ${message}`
        : `${message} Where the rule does not fit, tell the person why: only they can waive it, with \`guardlint approve ${rule.file}\`.`;
    return toVerdict(rule, text, path.join(root, file));
  });
}
