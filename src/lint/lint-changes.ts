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
  /** What the file gains. A parse error is never among them: it is in `after`. */
  added: PlacedFinding[];
  /** What it loses. `undefined` while its old text has not been linted. */
  removed?: PlacedFinding[];
}

type Lint = ProjectLinter["lint"];

const NOTHING = { text: "", messages: [] };

/** Holds what a change leaves against its old text, which is linted only if there are findings to pair. */
export async function compareChange(
  change: FileChange,
  after: LintedText,
  lintOld: Lint,
): Promise<LintedChange> {
  const linted: LintedChange = { change, after, added: compareFindings(NOTHING, after).added };
  if (after.parsed === "nothing" && after.messages.length > 0) return { ...linted, removed: [] };
  for (const old of change.before) {
    if (linted.added.length === 0) break;
    const { added, removed } = compareFindings(await lintOld(old.file, old.text), after);
    const stillNew = new Set(added.map(({ finding }) => finding));
    linted.added = linted.added.filter(({ finding }) => stillNew.has(finding));
    linted.removed ??= removed;
  }
  return linted;
}

/** The added findings, less those whose line left one file and arrived whole in another. */
export async function findNotMoved(linted: readonly LintedChange[], lintOld: Lint): Promise<PlacedFinding[]> {
  let added = withoutMoved(
    linted.flatMap((each) => each.added),
    linted.flatMap(({ removed }) => removed ?? []),
  );
  const flaggedTexts = [...new Set(added.map(({ flagged }) => flagged))];
  for (const { change, removed } of linted) {
    if (added.length === 0) break;
    const [old] = change.before;
    // Only a file that held such text needs a lint.
    if (removed || !old || !flaggedTexts.some((flagged) => old.text.includes(flagged))) continue;
    added = withoutMoved(added, compareFindings(await lintOld(old.file, old.text), NOTHING).removed);
  }
  return added;
}
