import type { HistoryCheck } from "./history/check.ts";
import { getFileHistory } from "./history/file-history.ts";
import type { HistoryFinding, Subject } from "./history/finding.ts";
import { findUnapproved } from "./history/unapproved.ts";
import { invariantCheck } from "./invariants/check.ts";
import { migrationCheck } from "./migrations/check.ts";

const HISTORY_CHECKS: readonly HistoryCheck[] = [invariantCheck, migrationCheck];

/** A finding in the shape of ESLint's messages. */
export interface HistoryMessage {
  ruleId: string;
  messageId: string;
  message: string;
  severity: 2;
  line: number;
  column: number;
}

export function getHistoryChecks(file: string): HistoryCheck[] {
  return HISTORY_CHECKS.filter((check) => check.covers(file));
}

export function getRuleId({ rule }: Pick<HistoryCheck, "rule">): string {
  return `guardlint/${rule}`;
}

export function isHistoryRule(ruleId: string | null): boolean {
  return HISTORY_CHECKS.some((check) => getRuleId(check) === ruleId);
}

/** Whether losing this file could lose something that a check protects. */
export function holdsHistory(file: string, text: string): boolean {
  return getHistoryChecks(file).some((check) => check.protects(text));
}

/** What the checks report for a text at this path, or for its absence, without ESLint. */
export function findHistoryFindings(
  file: string,
  text: string | undefined,
  checks = getHistoryChecks(file),
): HistoryFinding[] {
  const history = checks.length > 0 ? getFileHistory(file) : undefined;
  return history ? checks.flatMap((check) => findUnapproved(check.detect, history, text)) : [];
}

/** For what ESLint cannot visit, such as a deleted file. */
export function toLintMessage(finding: HistoryFinding, text: string): HistoryMessage {
  const { messageId, data, range } = finding;
  const template = findCheck(finding)?.messages[messageId] ?? "";
  const lines = text.slice(0, range[0]).split("\n");
  return {
    ruleId: getRuleId(finding),
    messageId,
    message: template.replace(/\{\{(\w+)\}\}/g, (placeholder, name: string) => data[name] ?? placeholder),
    severity: 2,
    line: lines.length,
    column: (lines.at(-1)?.length ?? 0) + 1,
  };
}

export function describeSubject(subject: Subject): string {
  return findCheck(subject)?.describe(subject.subject) ?? subject.rule;
}

function findCheck({ rule }: Subject): HistoryCheck | undefined {
  return HISTORY_CHECKS.find((check) => check.rule === rule);
}
