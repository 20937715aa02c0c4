import type { Linter } from "eslint";
import { isHistoryRule } from "../analysis/history-checks.ts";
import { isTeamRule } from "./guarded-rules.ts";
import { countEach, pairOff } from "./pair-off.ts";

type Finding = Linter.LintMessage;

interface Version {
  text: string;
  messages: readonly Finding[];
}

/** How much text around a finding is compared. A bound keeps a one-line file from costing its length squared. */
const CONTEXT = 200;

/** A finding, with the text that identifies it once its line number has changed. */
export interface PlacedFinding {
  finding: Finding;
  surroundings: string;
  line: string;
  flagged: string;
}

type GetKey = (placed: PlacedFinding) => string | undefined;

const byLine: GetKey = ({ finding, line, flagged }) =>
  `${isHistoryFinding(finding) ? finding.message : fold(flagged)}\0${fold(line)}`;

/** From the surest match to the loosest, so that of two equal findings the one in new code is left over. */
const MATCHES: GetKey[] = [
  ({ finding, surroundings }) => `${finding.message}\0${surroundings}`,
  byLine,
  ({ finding, flagged }) => (isHistoryFinding(finding) ? finding.message : fold(flagged) || finding.message),
  // A finding that spans a block stays the same one while the block's body is edited.
  ({ finding, flagged }) =>
    flagged.includes("\n") ? `${finding.message}\0${fold(getFirstLine(flagged))}` : undefined,
  // So does a call or an element that a team's rule reports, while its arguments are edited in place.
  ({ finding, flagged, surroundings }) => {
    const head = isTeamRule(finding.ruleId) ? /^(?:<[\w.]+|[^({\n]+[({])/.exec(flagged)?.[0] : undefined;
    const lead = head && /.*\n?.*(?=\0)/.exec(surroundings)?.[0];
    return head && `${finding.message}\0${fold(`${lead}${head}`)}`;
  },
  // So does another plugin's finding whose message holds a count, such as that of `max-lines`.
  ({ finding: { ruleId, message } }) =>
    !ruleId?.startsWith("guardlint/") && /\(\d+\)| of \d+/.test(message)
      ? message.replace(/\d+/g, "")
      : undefined,
];

/**
 * Pairs each finding with an old one, one to one: a second copy is `added`, and one that moved or was reformatted
 * is not. `removed` are the old ones left over.
 */
export function compareFindings(before: Version, after: Version) {
  let [removed, added] = [place(before), place(after)];
  for (const getKey of MATCHES) [removed, added] = pairOff(removed, added, withinRule(getKey));

  // An old text that does not parse has no findings to pair with, so there its unchanged lines are what is old.
  if (isUnparsable(before)) {
    const oldLines = before.text.split("\n").map(fold);
    const counts = countEach(oldLines);
    const seen = new Map<string, Set<number>>();
    added = added.filter(({ finding, line }) => {
      const lineNumbers = seen.get(fold(line)) ?? new Set();
      seen.set(fold(line), lineNumbers.add(finding.line));
      return isHistoryFinding(finding) || lineNumbers.size > (counts.get(fold(line)) ?? 0);
    });
  }
  return { added, removed };
}

/** The `added` findings whose whole line is not among those that another file lost in the same change. */
export function withoutMoved(added: PlacedFinding[], removedElsewhere: PlacedFinding[]): PlacedFinding[] {
  return pairOff(removedElsewhere, added, withinRule(byLine))[1];
}

export function isUnparsable({ messages }: Pick<Version, "messages">): boolean {
  return messages.some((message) => message.fatal);
}

function withinRule(getKey: GetKey): GetKey {
  return (placed) => {
    const key = getKey(placed);
    return key === undefined ? undefined : `${placed.finding.ruleId ?? ""}\0${key}`;
  };
}

export function place({ text: withBom, messages }: Version): PlacedFinding[] {
  const findings = messages.filter((message) => !message.fatal);
  if (findings.length === 0) return [];
  const text = withBom.replace(/^\uFEFF/, "").replace(/\r\n|[\r\u2028\u2029]/g, "\n");
  const lineStarts = [0, ...Array.from(text.matchAll(/\n/g), (match) => match.index + 1)];
  const getOffset = (line: number, column: number) =>
    (lineStarts[line - 1] ?? text.length) + Math.max(column - 1, 0);

  return findings.map((finding) => {
    const start = getOffset(finding.line, finding.column);
    const end = getOffset(finding.endLine ?? finding.line, finding.endColumn ?? finding.column);
    const [lead, rest] = [
      text.slice(Math.max(start - CONTEXT, 0), start),
      text.slice(start, start + CONTEXT),
    ];
    return {
      finding,
      surroundings: `${lead}\0${rest}`,
      line: lead.slice(lead.lastIndexOf("\n") + 1) + getFirstLine(rest),
      flagged: text.slice(start, Math.min(end, start + 5 * CONTEXT)),
    };
  });
}

/** Its range is only where the loss shows. The message says what was lost. */
export function isHistoryFinding({ ruleId }: Finding): boolean {
  return isHistoryRule(ruleId);
}

function getFirstLine(text: string): string {
  return text.split("\n", 1)[0] ?? "";
}

/** Drops what a formatter changes: spacing, quotes, separators and letter case. */
export function fold(text: string): string {
  return text
    .replace(/[\s'"`,;]/g, "")
    .normalize("NFC")
    .toLowerCase();
}
