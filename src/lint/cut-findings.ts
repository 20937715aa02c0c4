import { isInside } from "../platform/files/paths.ts";
import { getStats, readSource } from "../platform/files/read.ts";
import type { Session } from "./session/state.ts";
import { listTouchedFiles } from "./session/turn-start.ts";
import { MAX_LINTED_BYTES } from "../project/limits.ts";
import { compareFindings, isHistoryFinding, withoutMoved, type PlacedFinding } from "./new-findings.ts";
import type { ProjectLinter } from "./project-linter.ts";

/**
 * The old findings that earlier calls of this turn took out and have not put back, as the first half of a move does.
 * Only files that hold one of `flaggedTexts` are linted.
 */
export async function findCutFindings(
  session: Session,
  flaggedTexts: string[],
  lint: ProjectLinter["lint"],
): Promise<PlacedFinding[]> {
  const lintAny = async (file: string, text: string) => (text ? lint(file, text) : { text, messages: [] });
  const comparisons = [];
  for (const { file, text: before = "" } of listTouchedFiles(session)) {
    if (!isInside(session.repository.root, file) || (getStats(file)?.size ?? 0) > MAX_LINTED_BYTES) continue;
    const now = readSource(file) ?? "";
    if (now === before || !flaggedTexts.some((flagged) => before.includes(flagged) || now.includes(flagged)))
      continue;
    comparisons.push(compareFindings(await lintAny(file, before), await lintAny(file, now)));
  }
  const cut = comparisons
    .flatMap(({ removed }) => removed)
    .filter(({ finding }) => !isHistoryFinding(finding));
  const pasted = comparisons.flatMap(({ added }) => added);
  return withoutMoved(cut, pasted);
}
