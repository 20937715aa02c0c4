// The history checks' findings that ESLint cannot give: it does not lint the file, or knows only the base.
import type { Linter } from "eslint";
import { findHistoryFindings, getRuleId, toLintMessage } from "../analysis/history-checks.ts";
import type { HistoryCheck } from "../analysis/history/check.ts";
import { getSubjectKey, type HistoryFinding } from "../analysis/history/finding.ts";
import type { Coverage } from "./coverage.ts";
import type { FileChange } from "./lint-changes.ts";
import { pairOff } from "./pair-off.ts";

/** An agent's edit is held against the text just before it, which may hold more than the base, or less. */
export interface EditHistory {
  /** Runs `work` on the files as they are without the edit. */
  inOldState<T>(work: () => T): T;
  /** The text that stands in for an old one that does not parse. */
  recall: (file: string, brokenText: string) => string;
  /** Whether the agent's session wrote this protected thing, and so may take it back. */
  isOwnAddition(key: string): boolean;
}

export interface Loss {
  change: FileChange;
  subjectKey: string;
  finding: Linter.LintMessage;
}

/** `wasLinted` tells whether ESLint ran its rules on the new text. Its `before` must be texts that parsed. */
export function findLosses(
  change: FileChange,
  { rules, history }: Coverage,
  wasLinted: boolean,
  edit: EditHistory | undefined,
): Loss[] {
  const { file, text } = change;
  const find = (check: HistoryCheck) => {
    if (edit && check.findEditLosses) return findEditLosses(check.findEditLosses, change, edit);
    const wasReported = wasLinted && getRuleId(check) in rules;
    const findings = findHistoryFindings(file, text, [check]).filter(
      ({ isAdvice }) => isAdvice || !wasReported,
    );
    return edit && text !== undefined ? withoutOld(findings, check, change, edit) : findings;
  };
  return history.flatMap(({ check, severity }) =>
    find(check).map((finding) => ({
      change,
      subjectKey: getSubjectKey(finding),
      finding: { ...toLintMessage(finding, text ?? ""), severity: finding.isAdvice ? 1 : severity },
    })),
  );
}

/** A loss shows at both ends of a rename, and is told once: where ESLint has `reported` it, or else where text is left. */
export function withoutRepeats(losses: readonly Loss[], reported: readonly FileChange[]): Loss[] {
  if (losses.length === 0) return [];
  const told = new Set(
    reported.flatMap(({ file, text }) => findHistoryFindings(file, text)).map(getSubjectKey),
  );
  const tellers = new Map<string, FileChange>();
  const isGone = ({ change }: Loss) => Number(change.text === undefined);
  return losses
    .toSorted((a, b) => isGone(a) - isGone(b))
    .filter(({ change, subjectKey }) => {
      if (!tellers.has(subjectKey)) tellers.set(subjectKey, change);
      return !told.has(subjectKey) && tellers.get(subjectKey) === change;
    });
}

function findEditLosses(
  find: NonNullable<HistoryCheck["findEditLosses"]>,
  { file, text, before }: FileChange,
  edit: EditHistory,
): HistoryFinding[] {
  const [first, ...others] = before.filter((old) => old.file === file);
  if (!first) return [];
  const lostFromOthers = others.map((old) => find(file, old.text, text).map(({ key }) => key));
  return find(file, first.text, text)
    .filter(({ key }) => lostFromOthers.every((keys) => keys.includes(key)))
    .filter(({ key, isCommitted }) => isCommitted || !edit.isOwnAddition(key))
    .map(({ finding }) => finding);
}

function withoutOld(
  findings: HistoryFinding[],
  check: HistoryCheck,
  { before }: FileChange,
  edit: EditHistory,
): HistoryFinding[] {
  if (findings.length === 0) return findings;
  const old = edit.inOldState(() =>
    before.flatMap(({ file, text }) => findHistoryFindings(file, text, [check])),
  );
  return pairOff(old, findings, (finding) => toLintMessage(finding, "").message)[1];
}
