// Code with an old finding often moves in two calls of one turn: a cut and a paste, in either order.
import path from "node:path";
import type { Linter } from "eslint";
import { isInside } from "../platform/files/paths.ts";
import { getStats, readSource } from "../platform/files/read.ts";
import { MAX_LINTED_BYTES } from "../project/limits.ts";
import { findFilesWithText } from "../project/search.ts";
import { isProjectPath } from "./candidates.ts";
import type { FileChange } from "./lint-changes.ts";
import { compareFindings, fold, isHistoryFinding, withoutMoved, type PlacedFinding } from "./new-findings.ts";
import { pairOff } from "./pair-off.ts";
import type { ProjectLinter } from "./project-linter.ts";
import type { SessionRecords } from "./session/state.ts";
import { listTouchedFiles } from "./session/turn-start.ts";

/** A paste comes from one file or a few, and each search and lint holds up an answer. */
const MAX_SEARCHES = 5;
const MAX_SOURCES = 10;

/** So many lines of one file are no coincidence, however much else is written with them. */
const SURE_LINES = 3;
const IMPORT = /^\s*import\b|\bfrom\s*["']|\brequire\(/;

const PASTED =
  "The same line stands elsewhere in the project. If you are moving it, take it out there next. If both are still there at the end of the turn, this one is new and must be fixed.";

type Lint = ProjectLinter["lint"];

/** Maps each `added` finding to what is reported for it, if anything, given what the rest of the turn has moved. */
export type SettleMoves = (
  added: PlacedFinding[],
  lintOld: Lint,
) => Promise<Map<Linter.LintMessage, Linter.LintMessage>>;

/**
 * The `added` findings as they are to be reported. One that the turn has cut elsewhere is left out. One whose line
 * still stands elsewhere as an old finding becomes a warning, since only the end of the turn tells a move from a copy.
 */
export async function settleTurnMoves(
  session: SessionRecords,
  changes: readonly FileChange[],
  added: PlacedFinding[],
  lintOld: Lint,
): Promise<Map<Linter.LintMessage, Linter.LintMessage>> {
  const movable = added.filter(({ finding }) => !isHistoryFinding(finding));
  const settled = new Map(added.map(({ finding }) => [finding, finding]));
  if (movable.length === 0) return settled;

  const { root } = session.repository;
  const atTurnStart = new Map(listTouchedFiles(session).map(({ file, text = "" }) => [file, text]));
  const lint = async (file: string, text: string) => (text ? lintOld(file, text) : { text, messages: [] });
  const holdsAny = (text: string, findings: PlacedFinding[]) => {
    const folded = fold(text);
    return findings.some(({ line }) => folded.includes(fold(line)));
  };

  const comparisons = [];
  for (const [file, before] of atTurnStart) {
    const now = isInside(root, file) ? readWithout(changes, file) : undefined;
    if (now === undefined || now === before || !holdsAny(before + now, movable)) continue;
    comparisons.push(compareFindings(await lint(file, before), await lint(file, now)));
  }
  const cut = comparisons.flatMap(({ removed }) => removed);
  const pasted = comparisons.flatMap((comparison) => comparison.added);
  const notCut = withoutMoved(movable, withoutMoved(cut, pasted));
  for (const { finding } of withoutItems(movable, notCut)) settled.delete(finding);

  // An old finding accounts for one paste, so those of earlier calls go first.
  const errors = notCut.filter(({ finding }) => finding.severity === 2);
  let unexplained = [...withoutMoved(pasted, cut), ...errors];
  const isError = new Set(errors);
  const getOpen = () => unexplained.filter((placed) => isError.has(placed));
  const written = changes.flatMap(listWrittenLines);
  let sources = 0;
  for (const file of listHolders(root, errors, atTurnStart)) {
    if (sources === MAX_SOURCES || getOpen().length === 0) break;
    const text = atTurnStart.get(file) ?? readWithout(changes, file);
    if (!text || !holdsAny(text, getOpen()) || !mayBePastedFrom(text, written)) continue;
    sources += 1;
    unexplained = withoutMoved(
      unexplained,
      compareFindings(await lint(file, text), await lint(file, "")).removed,
    );
  }
  for (const { finding } of withoutItems(errors, unexplained))
    settled.set(finding, { ...finding, severity: 1, message: `${finding.message} ${PASTED}` });
  return settled;
}

/** New code shares a line such as `console.log(error)` with old code all the time, and that is no move. */
function mayBePastedFrom(source: string, written: string[]): boolean {
  const lines = new Set(source.split("\n").map(fold));
  const shared = written.filter((line) => lines.has(line)).length;
  return shared >= SURE_LINES || (shared > 0 && shared * 2 >= written.length);
}

/** The lines that a change adds, less those that any file has: imports and brackets. */
function listWrittenLines({ file, text = "", before }: FileChange): string[] {
  const split = (each: string) =>
    each.split("\n").flatMap((line) => (/[\p{L}\p{N}]/u.test(line) && !IMPORT.test(line) ? fold(line) : []));
  return pairOff(split(before.find((old) => old.file === file)?.text ?? ""), split(text), (line) => line)[1];
}

/** The files of the project that may hold one of these findings, or did when the turn began. */
function listHolders(root: string, findings: PlacedFinding[], atTurnStart: Map<string, string>): Set<string> {
  const texts = new Set(
    findings.map(({ flagged, line }) => (flagged || line).trim().split("\n", 1).join("")),
  );
  const found = [...texts]
    .slice(0, MAX_SEARCHES)
    .flatMap((text) => findFilesWithText(root, { kind: "working-tree" }, text, []))
    .map((name) => path.join(root, name));
  return new Set(
    [...atTurnStart.keys(), ...found].filter((file) => isInside(root, file) && isProjectPath(file)),
  );
}

/** A file's text without the change under review, which may be on disk already. */
function readWithout(changes: readonly FileChange[], file: string): string | undefined {
  const change = changes.find((each) => each.file === file);
  if (change) return change.before.find((old) => old.file === file)?.text ?? "";
  return (getStats(file)?.size ?? 0) > MAX_LINTED_BYTES ? undefined : (readSource(file) ?? "");
}

function withoutItems<Item>(items: Item[], others: Item[]): Item[] {
  const excluded = new Set(others);
  return items.filter((item) => !excluded.has(item));
}
