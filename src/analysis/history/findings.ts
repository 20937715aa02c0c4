import { detectMigrationEdits } from "../migrations/drizzle/detect.ts";
import { MIGRATION_MESSAGES } from "../migrations/drizzle/messages.ts";
import { isMigrationCandidate } from "../migrations/drizzle/paths.ts";
import { detectLostInvariants } from "../invariants/base-losses.ts";
import { isScript } from "../invariants/census.ts";
import { INVARIANT_MESSAGES } from "../invariants/messages.ts";
import { quoteInvariant } from "../invariants/parse.ts";
import { findUnexcused, type Detector } from "./excuses.ts";
import { fillMessage, type HistoryFinding, type HistoryRule, type Subject } from "./finding.ts";
import { getFileHistory } from "./history.ts";

/** A finding in the shape of ESLint's messages. */
export interface HistoryMessage {
  ruleId: `guardlint/${HistoryRule}`;
  messageId: string;
  message: string;
  severity: 2;
  line: number;
  column: number;
}

const MESSAGES: Record<HistoryRule, Record<string, string>> = {
  "protect-invariant-comments": INVARIANT_MESSAGES,
  "no-migration-edits": MIGRATION_MESSAGES,
};

/** The history rule that judges this path, if either does. */
export function getDetector(file: string): Detector | undefined {
  if (isScript(file)) return detectLostInvariants;
  return isMigrationCandidate(file) ? detectMigrationEdits : undefined;
}

/** What the history rules report for a text at this path, or for its absence, without ESLint. */
export function findHistoryFindings(file: string, text: string | undefined): HistoryFinding[] {
  const detect = getDetector(file);
  const history = detect && getFileHistory(file);
  return history ? findUnexcused(detect, history, text) : [];
}

/** What is wrong with this path being gone. The lint scope's view must lack it, and hold a rename's new path. */
export function findDeletionMessages(file: string): HistoryMessage[] {
  return findHistoryFindings(file, undefined).map((finding) => toLintMessage(finding, ""));
}

export function toLintMessage(
  { rule, messageId, data, range: [start] }: HistoryFinding,
  text: string,
): HistoryMessage {
  const lines = text.slice(0, start).split("\n");
  return {
    ruleId: `guardlint/${rule}`,
    messageId,
    message: fillMessage(MESSAGES[rule][messageId] ?? "", data),
    severity: 2,
    line: lines.length,
    column: (lines.at(-1)?.length ?? 0) + 1,
  };
}

/** A few words that tell a person which subject this is. */
export function describeSubject({ rule, subject }: Subject): string {
  if (rule === "protect-invariant-comments")
    return quoteInvariant({ ticket: subject.ticket ?? "", text: subject.text ?? "" });
  const name = subject.migration ? `migration ${subject.migration}` : "the journal";
  return `${name}, ${subject.after === null ? "removed" : "as it now stands"}`;
}
