// The one pipeline that judges a change, for the hook and for `check`. It writes nothing.
import { setImmediate } from "node:timers/promises";
import { holdsHistory, isHistoryRule } from "../analysis/history-checks.ts";
import { getErrorMessage } from "../platform/errors.ts";
import { toRelative } from "../platform/files/paths.ts";
import { readSource, readStart } from "../platform/files/read.ts";
import { listSome } from "../platform/lists.ts";
import { describeTooLarge, getSizeLimit } from "../project/limits.ts";
import { findAddedDirectives } from "./added-directives.ts";
import { createBaseline } from "./baseline.ts";
import { findCoverage, needsEslint, type Coverage } from "./coverage.ts";
import { describeUnknownRule, findUnknownRules } from "./extra-rules.ts";
import { followRenames } from "./follow-renames.ts";
import { findLosses, withoutRepeats, type EditHistory, type Loss } from "./history-findings.ts";
import { hasLastParsedText } from "./last-parsed.ts";
import { compareChange, findNotMoved, type FileChange, type LintedChange } from "./lint-changes.ts";
import { ConfigLoadError } from "./load-eslint.ts";
import { fold, isHistoryFinding, isUnparsable } from "./new-findings.ts";
import { toUnlinted, type LintedText, type ProjectLinter } from "./project-linter.ts";
import type { Failure, Review } from "./service.ts";
import type { SettleMoves } from "./turn-moves.ts";
import { isBinary } from "./team-rules.ts";

/** How long after the deadline an old text is still linted, to compare the findings that are in hand. */
const GRACE_MS = 3_000;

export interface ReviewInput {
  root: string;
  changes: readonly FileChange[];
  /** Changed files that were too large to read. */
  tooLarge?: readonly string[];
  /** For an agent's edit. Without it, the change is anyone's, and is held against the base. */
  edit?: EditPolicy;
}

export interface EditPolicy extends EditHistory {
  /** By `Date.now()`: no file is begun after it. */
  deadline: number;
  settleMoves?: SettleMoves;
}

export interface FullReview extends Review {
  /** The files that a rule or check judges. */
  covered: Map<string, Coverage>;
  /** The new texts that do not parse, wholly or in a block, with their old ones. */
  unparsable: { file: string; after: LintedText; before: LintedText[] }[];
}

/** What a change adds, in the current lint scope: findings, directives that silence them, and losses of what is protected. */
export async function reviewChanges(linter: ProjectLinter, input: ReviewInput): Promise<FullReview> {
  const { root, changes, tooLarge = [], edit } = input;
  const review: FullReview = { findings: [], failures: [], covered: new Map(), unparsable: [] };
  const { covered, failures } = review;
  const failForSize = (file: string) =>
    failures.push({
      kind: "size",
      file,
      reason: describeTooLarge(toRelative(root, file), edit !== undefined),
    });

  /** One file that cannot be checked must not let the others through. */
  async function attempt<T>(file: string, work: () => Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      const kind = error instanceof ConfigLoadError ? "config" : "file";
      failures.push({ kind, file, reason: getErrorMessage(error) });
      return undefined;
    }
  }

  async function cover(file: string): Promise<Coverage | undefined> {
    const coverage = await findCoverage(linter, file);
    if (coverage) covered.set(file, coverage);
    return coverage;
  }

  const isLate = (graceMs = 0) => edit !== undefined && Date.now() > edit.deadline + graceMs;
  const isTooLarge = (file: string, text: string) =>
    Buffer.byteLength(text) > getSizeLimit(file, edit !== undefined);
  const isSkipped = (file: string, text: string) =>
    isLate(GRACE_MS) || (covered.get(file)?.team !== "text" && isTooLarge(file, text));
  const lintOld = createBaseline(linter, isSkipped, edit);
  const continued = new Map(followRenames(changes).map((change) => [change.file, change]));
  const linted: LintedChange[] = [];
  const losses: Loss[] = [];

  async function reviewFile(change: FileChange): Promise<void> {
    const { file, text } = change;
    const coverage = await cover(file);
    if (!coverage) return;
    const followed = continued.get(file);
    let after = text === undefined ? toUnlinted("") : undefined;
    if (text !== undefined && needsEslint(coverage)) {
      if (coverage.team === "text" || !isTooLarge(file, text)) after = await linter.lint(file, text);
      // The history checks need no parser, so the size of a file that only they judge is no obstacle.
      else if (coverage.hasBlocks || coverage.team || !Object.keys(coverage.rules).every(isHistoryRule))
        failForSize(file);
    }
    if (followed && after && needsEslint(coverage)) {
      for (const reason of after.failures) failures.push({ kind: "file", file, reason });
      linted.push(await compareChange(followed, after, lintOld));
      // The directives are compared later, but their cost belongs within the time for this file.
      if (after.directives.length > 0) await lintEach(followed.before, lintOld);
      if (isUnparsable(after)) {
        review.unparsable.push({ file, after, before: await lintEach(followed.before, lintOld) });
        // An agent often needs two edits. The one that repairs the text answers for both.
        if (edit && after.parsed === "nothing") return;
      }
    }
    const before = edit && hasLastParsedText(file) ? await recallParsed(change, lintOld) : change.before;
    losses.push(...findLosses({ ...change, before }, coverage, after?.parsed === "file", edit));
  }

  for (const file of tooLarge) {
    const coverage = await attempt(file, () => cover(file));
    if (!coverage || (coverage.team === "text" && isBinary(readStart(file, 8000) ?? ""))) continue;
    if (needsEslint(coverage) || holdsHistory(file, readSource(file) ?? "")) failForSize(file);
  }
  const queue = edit ? putReformattedLast(changes) : changes;
  for (const [index, change] of queue.entries()) {
    // Linting never waits, so without this pause no timer would fire and no other hook be heard.
    if (index > 0) await setImmediate();
    if (index > 0 && isLate()) {
      failures.push(describeLeft(root, queue.slice(index), queue.length));
      break;
    }
    await attempt(change.file, () => reviewFile(change));
  }

  const lintOldOrFail = async (file: string, text: string) =>
    (await attempt(file, () => lintOld(file, text))) ?? toUnlinted(text);
  review.findings = await collectFindings(linted, losses, lintOldOrFail, edit);
  const unknown = isLate()
    ? []
    : await findUnknownRules(linter, root, linter.extraRules, [...covered.keys()]);
  for (const ruleId of unknown) failures.push({ kind: "settings", reason: describeUnknownRule(ruleId) });
  return review;
}

/** What takes all the files to decide: what only moved between them, and what two of them would report. */
async function collectFindings(
  linted: LintedChange[],
  losses: Loss[],
  lintOld: ProjectLinter["lint"],
  edit: EditPolicy | undefined,
): Promise<Review["findings"]> {
  const notMoved = await findNotMoved(linted, lintOld);
  // Without the turn's moves, the findings stand as they are.
  const settled = await edit?.settleMoves?.(notMoved, lintOld).catch(() => undefined);
  const reported = settled ?? new Map(notMoved.map(({ finding }) => [finding, finding]));
  const directives = await findAddedDirectives(linted, lintOld, edit ? "agent" : "anyone", edit?.settleMoves);
  const byFile = linted.map(({ change, after }) => {
    // The history rules compare with the base themselves, so since the base all that they report is new.
    const found = after.messages.flatMap((message) =>
      !edit && isHistoryFinding(message) ? message : (reported.get(message) ?? []),
    );
    return { change, found };
  });
  const told = byFile.filter(({ found }) => found.some(isHistoryFinding)).map(({ change }) => change);
  return [
    ...byFile.flatMap(({ change: { file }, found }) =>
      [...found, ...(directives.get(file) ?? [])].map((finding) => ({ file, finding })),
    ),
    ...withoutRepeats(losses, told).map(({ change, finding }) => ({ file: change.file, finding })),
  ];
}

async function lintEach(versions: FileChange["before"], lint: ProjectLinter["lint"]): Promise<LintedText[]> {
  const linted: LintedText[] = [];
  for (const { file, text } of versions) linted.push(await lint(file, text));
  return linted;
}

async function recallParsed(
  { before }: FileChange,
  lintOld: ProjectLinter["lint"],
): Promise<FileChange["before"]> {
  const parsed = await lintEach(before, lintOld);
  return before.map((old, index) => ({ ...old, text: parsed[index]?.text ?? old.text }));
}

/** A formatter can touch more files than there is time for, and is the least likely to have added a finding. */
function putReformattedLast(changes: readonly FileChange[]): readonly FileChange[] {
  if (changes.length === 1) return changes;
  const reformatted = new Set(
    changes.filter(({ text, before: [old] }) => text !== undefined && old && fold(text) === fold(old.text)),
  );
  return [...changes.filter((change) => !reformatted.has(change)), ...reformatted];
}

function describeLeft(root: string, left: FileChange[], total: number): Failure {
  const names = listSome(left.map(({ file }) => toRelative(root, file)));
  return {
    kind: "time",
    reason: `${left.length} of ${total} changed files were not checked in the time that the client gives a hook: ${names}. Run \`guardlint check\`.`,
  };
}
