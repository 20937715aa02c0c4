// What one past commit did to the files, judged by today's rules.
import path from "node:path";
import { getBase } from "../../analysis/history/base-cache.ts";
import { getHistoryChecks, getRuleId, isHistoryRule } from "../../analysis/history-checks.ts";
import { findChangeFindings, type Change } from "../../analysis/team-rules/change.ts";
import { renderMessage } from "../../analysis/team-rules/expressions.ts";
import { judgePath } from "../../analysis/team-rules/judge-paths.ts";
import { getTeamRuleId, RULES_FOLDER } from "../../analysis/team-rules/rule.ts";
import { mayHoldCheck } from "../../analysis/weakening/candidates.ts";
import { readChanges } from "../../lint/check/changes.ts";
import { openState, type State } from "../../lint/check/state.ts";
import { findCoverage } from "../../lint/coverage.ts";
import { followRenames } from "../../lint/follow-renames.ts";
import type { FileChange } from "../../lint/lint-changes.ts";
import type { ProjectLinter } from "../../lint/project-linter.ts";
import { reviewChanges } from "../../lint/review.ts";
import { isInside, toRelative } from "../../platform/files/paths.ts";
import { getStats } from "../../platform/files/read.ts";
import { getCommitTree } from "../../platform/git/tree.ts";
import { projectFiles } from "../../project/files.ts";
import { MEMORY_STORE } from "../../project/paths/memory.ts";
import { runInLintScope } from "../../project/scope.ts";
import { diskView, type FileView } from "../../project/view.ts";
import { describe, findInChanges } from "../guards/weakened-check/judge.ts";
import type { PastCommit } from "./history.ts";
import { OUTCOMES, type Objection, type Run } from "./run.ts";

const WEAKENED_CHECK = "weakened-check";

export async function judgeChanges(run: Run, commit: PastCommit, usesLint: boolean): Promise<Objection[]> {
  const { repository } = run;
  const { root } = repository;
  const [parent] = commit.parents;
  const then = openState(root, { kind: "commit", commit: commit.oid, madeAt: commit.time }, parent);
  const state: State = { ...then, scope: { ...then.scope, view: withTodaysRules(root, then.scope.view) } };
  const linter = narrow(run.linter, run.isWanted);
  const isReviewed = async (file: string) =>
    (run.isWanted(WEAKENED_CHECK) && mayHoldCheck(toRelative(root, file))) ||
    (usesLint && (await findCoverage(linter, file)) !== undefined);

  return runInLintScope(state.scope, async () => {
    const { files, paths } = await readChanges(repository, then, getBase(repository), isReviewed);
    const change = { root, paths, baseTree: getCommitTree(root, parent) };
    return [
      ...(usesLint ? await lint(run, files) : []),
      // The commit's own Markdown counts here, such as its changeset.
      ...runInLintScope(then.scope, () => judgePaths(run, change)),
      ...findWeakened(run, files, parent),
    ];
  });
}

/** Rules are the team's own, the banned packages, and the glossaries, which are the only Markdown that a rule reads. */
function withTodaysRules(root: string, view: FileView): FileView {
  const isRule = (file: string) =>
    isInside(path.join(root, RULES_FOLDER), file) ||
    file.endsWith(path.normalize(MEMORY_STORE)) ||
    (/\.(?:mdx?|markdown)$/i.test(file) && getStats(file) !== undefined);
  const pick = (file: string) => (isRule(file) ? diskView : view);
  return {
    read: (file) => pick(file).read(file),
    list: (folder) => pick(folder).list(folder),
    stamp: (file) => pick(file).stamp(file),
  };
}

/** So that a file is parsed only for a rule that was asked for. The history checks need no parser. */
function narrow(linter: ProjectLinter, isWanted: Run["isWanted"]): ProjectLinter {
  return {
    ...linter,
    async getConfig(file) {
      const config = await linter.getConfig(file);
      const unwanted = getHistoryChecks(file)
        .map(getRuleId)
        .filter((id) => !isWanted(id));
      const off = Object.fromEntries(unwanted.map((id): [string, [0]] => [id, [0]]));
      return unwanted.length === 0 ? config : { ...config, rules: { ...config?.rules, ...off } };
    },
    async getRules(file) {
      const rules = Object.entries(await linter.getRules(file)).filter(([id]) => isWanted(id));
      return rules.every(([id]) => isHistoryRule(id)) ? {} : Object.fromEntries(rules);
    },
    getTeamChecks: async (file) =>
      (await linter.getTeamChecks(file)).filter(({ rule }) => isWanted(getTeamRuleId(rule))),
    lint: (file, text) => linter.lint(file, text, isWanted),
  };
}

/** A history check searches the whole commit, which is wasted where no changed file holds what it protects. */
function listHistoryAtStake(changes: FileChange[]): string[] {
  return changes
    .flatMap((change) => [change, ...change.before])
    .flatMap(({ file, text = "" }) => getHistoryChecks(file).filter((check) => check.protects(text)))
    .map(getRuleId);
}

async function lint(run: Run, changes: FileChange[]): Promise<Objection[]> {
  const { root } = run.repository;
  const atStake = listHistoryAtStake(changes);
  const linter = narrow(run.linter, (id) => run.isWanted(id) && (!isHistoryRule(id) || atStake.includes(id)));
  const { findings, failures } = await reviewChanges(linter, { root, changes });
  for (const { reason } of failures) run.failures.add(reason);
  return findings.flatMap(({ file, finding: { ruleId, messageId, severity, line, message } }) => {
    const rule = ruleId ?? "lint";
    const asks =
      messageId !== "directive" &&
      run.rules.some((each) => getTeamRuleId(each) === rule && each.level === "ask");
    const outcome = severity === 2 ? "blocked" : asks ? "asked" : "warned";
    return run.isWanted(rule) ? { rule, outcome, file: toRelative(root, file), line, message } : [];
  });
}

function judgePaths({ rules }: Run, change: Change): Objection[] {
  const edits = rules.flatMap((rule) =>
    change.paths
      .filter((file) => rule.kind === "edit" && judgePath(rule, file))
      .map((file) => ({
        rule,
        path: file,
        message: `${renderMessage(rule)} A generator's change would pass.`,
      })),
  );
  return [...findChangeFindings(rules, change), ...edits].map(({ rule, path: file, message }) => ({
    rule: getTeamRuleId(rule),
    outcome: OUTCOMES[rule.level],
    file,
    message,
  }));
}

function findWeakened(run: Run, changes: FileChange[], parent: string | undefined): Objection[] {
  const { repository, config } = run;
  const mode = config.guards[WEAKENED_CHECK];
  if (mode === "off" || !run.isWanted(WEAKENED_CHECK)) return [];
  const past = { read: projectFiles.readSource, head: parent };
  return findInChanges(repository, followRenames(changes), past).map((finding) => ({
    rule: WEAKENED_CHECK,
    outcome: OUTCOMES[mode],
    file: toRelative(repository.root, finding.file),
    line: finding.weakenings[0]?.line,
    message: describe(repository, finding, "This change"),
  }));
}
