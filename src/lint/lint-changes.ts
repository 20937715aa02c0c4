import type { Linter } from "eslint";
import { compareFindings, withoutMoved, type PlacedFinding } from "./new-findings.ts";
import type { LintedText, ProjectLinter } from "./project-linter.ts";

/** One file of a change. Paths are absolute. */
export interface FileChange {
  file: string;
  /** Absent when the file is deleted. */
  text?: string;
  /**
   * What it was made from: nothing for a new file, the old path for a rename, and each side for a merge.
   * A finding is new when it is in none of them.
   */
  before: { file: string; text: string }[];
}

export interface LintedChange {
  change: FileChange;
  after: LintedText;
  /** What the change adds. A parse error is never among them: it is in `after`. */
  added: Linter.LintMessage[];
}

type Lint = ProjectLinter["lint"];

/**
 * Lints what a change leaves, and its old text only where that has findings. Deleted files get no entry.
 * `findCut` gives the old findings that were taken out before this change, which it may put back.
 */
export async function lintChanges(
  changes: readonly FileChange[],
  lintAfter: Lint,
  lintBefore: Lint = lintAfter,
  findCut?: (flaggedTexts: string[]) => Promise<PlacedFinding[]>,
): Promise<LintedChange[]> {
  const linted: { change: FileChange; after: LintedText; added: PlacedFinding[] }[] = [];
  const removed: PlacedFinding[][] = [];
  const unread: FileChange[] = [];

  for (const change of changes) {
    const after = change.text === undefined ? undefined : await lintAfter(change.file, change.text);
    if (!after?.messages.length) {
      unread.push(change);
      if (after) linted.push({ change, after, added: [] });
      continue;
    }
    let { added } = compareFindings({ text: "", messages: [] }, after);
    for (const [index, before] of change.before.entries()) {
      if (added.length === 0 && index > 0) break;
      const comparison = compareFindings(await lintBefore(before.file, before.text), after);
      const stillNew = new Set(comparison.added.map(({ finding }) => finding));
      added = added.filter(({ finding }) => stillNew.has(finding));
      if (index === 0 && !after.messages[0]?.fatal) removed.push(comparison.removed);
    }
    linted.push({ change, after, added });
  }

  // A line that left one file and arrived whole in another has moved. Only files that held such text need a lint.
  const candidates = linted.flatMap(({ added }) => added);
  const flaggedTexts = [...new Set(candidates.map(({ flagged }) => flagged))];
  for (const before of unread.flatMap((change) => change.before.slice(0, 1))) {
    if (!flaggedTexts.some((flagged) => before.text.includes(flagged))) continue;
    removed.push(
      compareFindings(await lintBefore(before.file, before.text), { text: "", messages: [] }).removed,
    );
  }
  if (findCut && candidates.length > 0) removed.push(await findCut(flaggedTexts));
  const notMoved = new Set(withoutMoved(candidates, removed.flat()));
  return linted.map(({ change, after, added }) => ({
    change,
    after,
    added: added.filter((placed) => notMoved.has(placed)).map(({ finding }) => finding),
  }));
}
