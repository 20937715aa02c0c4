import type { ESLint, Linter } from "eslint";
import { requireApprovals } from "../../analysis/history/approvals.ts";
import { readTeamRules } from "../../analysis/team-rules/load.ts";
import type { RuleFault } from "../../analysis/team-rules/rule.ts";
import { toRelative } from "../../platform/files/paths.ts";
import type { Repository } from "../../platform/git/repository.ts";
import { getCommitTree } from "../../platform/git/tree.ts";
import { getBase } from "../../analysis/history/base-cache.ts";
import {
  describeBlindSpot,
  describeDivergence,
  type Base,
  type BaseRequest,
} from "../../analysis/history/base.ts";
import { groupBy } from "../../platform/group-by.ts";
import { findCoverage } from "../coverage.ts";
import { isUnparsable } from "../new-findings.ts";
import type { ProjectLinter } from "../project-linter.ts";
import { toResult } from "../results.ts";
import { reviewChanges } from "../review.ts";
import type { Review } from "../service.ts";
import { getLintScope, runInLintScope } from "../../project/scope.ts";
import { readChanges, type Changes } from "./changes.ts";
import { findLoosenedGuards, type LooseningInput } from "./loosening/index.ts";
import { openState } from "./state.ts";
import { judgePaths, reportFaults } from "./team-rules.ts";

export interface CheckReport {
  /** The files with new findings, by path. */
  results: ESLint.LintResult[];
  /** Why a part of the check could not run. With any of these, no result means clean. */
  failures: string[];
  /** What the check could not see, where that is no fault. */
  notes: string[];
  /** False when a note tells of a change that was left unchecked. */
  isComplete: boolean;
}

export interface CheckOptions extends Partial<BaseRequest> {
  linter: ProjectLinter;
  /** The coding clients whose hooks a change must not loosen unseen. */
  clients?: LooseningInput["clients"];
  /** Why a team's rule is off. Trying its examples takes layers above this one. */
  listRuleFaults?: (root: string) => RuleFault[];
}

/** The findings that are new since the base: in the working tree, unless `subject` names the index or a commit. */
export async function runCheck(
  repository: Repository,
  options: CheckOptions,
): Promise<CheckReport & { base: Base }> {
  const { root } = repository;
  const {
    linter,
    clients = [],
    subject = { kind: "working-tree" },
    base: named = getLintScope().base,
  } = options;
  const state = openState(root, subject, named);
  const base = getBase(repository, state.scope);

  const isReviewed = async (file: string) => (await findCoverage(linter, file)) !== undefined;
  const report = await runInLintScope(state.scope, async () => {
    requireApprovals(root, state.scope.view);
    const changes = await readChanges(repository, state, base, isReviewed);
    const trees = { baseTree: getCommitTree(root, base.commit), tree: state.tree };
    const loosened = await findLoosenedGuards({ root, ...trees, paths: changes.paths, linter, clients });
    const ofRules = [
      ...judgePaths(readTeamRules(root).rules, { root, baseTree: trees.baseTree, paths: changes.paths }),
      ...reportFaults(root, options.listRuleFaults?.(root) ?? []),
    ];
    return reportChanges(root, changes, [...ofRules, ...loosened], linter);
  });
  const caveat =
    describeBlindSpot(base) ?? (report.results.length > 0 ? describeDivergence(root, base) : undefined);
  const notes = caveat === undefined ? report.notes : [caveat, ...report.notes];
  return { ...report, notes, isComplete: report.isComplete && base.source !== "shallow", base };
}

async function reportChanges(
  root: string,
  { files, notes: unseen }: Changes,
  others: Review["findings"],
  linter: ProjectLinter,
): Promise<CheckReport> {
  const { findings, failures, unparsable } = await reviewChanges(linter, { root, changes: files });
  const neverParsed = unparsable.filter(({ before }) => before.some(isUnparsable));
  const parseErrors = unparsable
    .filter((each) => !neverParsed.includes(each))
    .flatMap(({ file, after }) =>
      after.messages.filter(({ fatal }) => fatal).map((finding) => ({ file, finding })),
    );
  const notes = [
    ...unseen,
    ...neverParsed.map(
      ({ file }) =>
        `${toRelative(root, file)} does not parse, and did not in the base, so it was not fully checked.`,
    ),
  ];
  const byFile = [...groupBy([...parseErrors, ...findings, ...others], ({ file }) => file)];
  return {
    results: toResults(new Map(byFile.map(([file, found]) => [file, found.map(({ finding }) => finding)]))),
    failures: [...new Set(failures.map(({ reason }) => reason))],
    notes,
    isComplete: notes.length === 0,
  };
}

export function toResults(messages: ReadonlyMap<string, Linter.LintMessage[]>): ESLint.LintResult[] {
  return [...messages]
    .filter(([, found]) => found.length > 0)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([file, found]) => toResult(file, found));
}
