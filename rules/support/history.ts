import type { TSESLint, TSESTree } from "@typescript-eslint/utils";
import type { Detector } from "../../src/analysis/history/check.ts";
import { findUnapproved } from "../../src/analysis/history/unapproved.ts";
import { getFileHistory } from "../../src/analysis/history/file-history.ts";
import { GuardlintError } from "../../src/platform/errors.ts";

export const COULD_NOT_CHECK = { couldNotCheck: "guardlint could not compare with the base. {{problem}}" };

interface JudgedText {
  text: string;
  getLoc(start: number, end: number): TSESTree.SourceLocation;
}

/** What `detect` holds against the linted file. Outside git that is nothing. */
export function getHistoryReports<MessageId extends string>(
  filename: string,
  detect: Detector<MessageId>,
  file: JudgedText,
): TSESLint.ReportDescriptor<MessageId | "couldNotCheck">[] {
  try {
    const history = getFileHistory(filename);
    const findings = history ? findUnapproved(detect, history, file.text) : [];
    return findings
      .filter(({ isAdvice }) => !isAdvice)
      .map(({ messageId, data, range }) => ({ messageId, data, loc: file.getLoc(...range) }));
  } catch (error) {
    if (!(error instanceof GuardlintError)) throw error;
    return [{ messageId: "couldNotCheck", data: { problem: error.message }, loc: { line: 1, column: 0 } }];
  }
}
