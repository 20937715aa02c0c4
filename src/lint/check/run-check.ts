import type { ESLint, Linter } from "eslint";
import { requireApprovals } from "../../analysis/history/approvals.ts";
import { isHistoryRule } from "../../analysis/history-checks.ts";
import { toRelative } from "../../platform/files/paths.ts";
import type { Repository } from "../../platform/git/repository.ts";
import { getBase } from "../../analysis/history/base-cache.ts";
import {
  describeBlindSpot,
  describeDivergence,
  type Base,
  type BaseRequest,
} from "../../analysis/history/base.ts";
import { describeTooLarge, isTooLargeToLint } from "../../project/limits.ts";
import { lintChanges, type FileChange, type LintedChange } from "../lint-changes.ts";
import { isHistoryFinding, isUnparsable } from "../new-findings.ts";
import type { ProjectLinter } from "../project-linter.ts";
import { toResult } from "../results.ts";
import { getLintScope, runInLintScope } from "../../project/scope.ts";
import { readChanges, type Changes } from "./changes.ts";
import { openState } from "./state.ts";
import { judgeWithoutEslint } from "./unlinted.ts";

export interface CheckReport {
  /** The files with new findings, by path. */
  results: ESLint.LintResult[];
  /** Why a part of the check could not run. With any of these, no result means clean. */
  failures: string[];
  /** What the check could not see, where that is no fault. */
  notes: string[];
}

export interface CheckOptions extends Partial<BaseRequest> {
  linter: ProjectLinter;
}

/** The findings that are new since the base: in the working tree, unless `subject` names the index or a commit. */
export async function runCheck(
  repository: Repository,
  options: CheckOptions,
): Promise<CheckReport & { base: Base }> {
  const { root } = repository;
  const { linter, subject = { kind: "working-tree" }, base: named = getLintScope().base } = options;
  const state = openState(root, subject, named);
  const base = getBase(repository, state.scope);

  const isLinted = async (file: string) => Object.keys(await linter.getRules(file)).length > 0;
  const report = await runInLintScope(state.scope, async () => {
    requireApprovals(root, state.scope.view);
    return judgeChanges(root, await readChanges(repository, state, base, isLinted), linter);
  });
  const caveat =
    describeBlindSpot(base) ?? (report.results.length > 0 ? describeDivergence(root, base) : undefined);
  return { ...report, notes: caveat === undefined ? report.notes : [caveat, ...report.notes], base };
}

async function judgeChanges(
  root: string,
  { files, gone, notes: unseen }: Changes,
  linter: ProjectLinter,
): Promise<CheckReport> {
  const tooLarge = files.filter(({ text }) => text !== undefined && isTooLargeToLint(text));
  const lintable = files.filter((change) => !tooLarge.includes(change)).map(withoutLargeOrigins);
  const linted = await lintChanges(lintable, (file, text) => linter.lint(file, text));
  const messages = new Map(linted.map((each) => [each.change.file, getNewMessages(each)]));

  const notes = [...unseen];
  const unparsable = linted.filter(({ after }) => isUnparsable(after));
  for (const { change, after } of unparsable) {
    const name = toRelative(root, change.file);
    if (!(await neverParsed(linter, change))) messages.set(change.file, after.messages);
    else notes.push(`${name} does not parse, and did not in the base, so only its invariants were checked.`);
  }

  const unlinted = [
    ...tooLarge,
    ...unparsable.map(({ change }) => change),
    ...gone.map((file) => ({ file })),
  ];
  const told = linted.flatMap(({ change, after }) => (after.messages.some(isHistoryFinding) ? change : []));
  for (const [file, found] of await judgeWithoutEslint(linter, unlinted, told)) {
    messages.set(file, [...(messages.get(file) ?? []), ...found]);
  }

  // The history checks need no parser, so the size of a file that only they judge is no obstacle.
  const refused: FileChange[] = [];
  for (const change of tooLarge) {
    if (!Object.keys(await linter.getRules(change.file)).every(isHistoryRule)) refused.push(change);
  }
  const failures = new Set([
    ...linted.flatMap(({ after }) => after.failures),
    ...refused.map(({ file }) => describeTooLarge(toRelative(root, file))),
  ]);
  return { results: toResults(messages), failures: [...failures], notes };
}

export function toResults(messages: ReadonlyMap<string, Linter.LintMessage[]>): ESLint.LintResult[] {
  return [...messages]
    .filter(([, found]) => found.length > 0)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([file, found]) => toResult(file, found));
}

/** The history rules compare with the base themselves, so all that they report is new. */
function getNewMessages({ after, added }: LintedChange): Linter.LintMessage[] {
  const isAdded = new Set(added);
  return after.messages.filter((message) => isAdded.has(message) || isHistoryFinding(message));
}

/** A deleted file is only linted to see whether its findings moved, which is not worth minutes. */
function withoutLargeOrigins(change: FileChange): FileChange {
  return change.text === undefined
    ? { ...change, before: change.before.filter(({ text }) => !isTooLargeToLint(text)) }
    : change;
}

async function neverParsed(linter: ProjectLinter, { before }: FileChange): Promise<boolean> {
  for (const { file, text } of before) if (isUnparsable(await linter.lint(file, text))) return true;
  return false;
}
