import type { TSESLint, TSESTree } from "@typescript-eslint/utils";
import { findUnexcused, type Detector } from "../../src/history/excuses.ts";
import { getFileHistory } from "../../src/history/history.ts";
import { GuardlintError } from "../../src/support/errors.ts";

export const COULD_NOT_CHECK = { couldNotCheck: "guardlint could not compare with the base. {{problem}}" };

interface JudgedText {
  text: string;
  getLoc(start: number, end: number): TSESTree.SourceLocation;
}

/** Reports what `detect` holds against the linted file. Outside git that is nothing. */
export function reportHistory<MessageId extends string>(
  context: Pick<TSESLint.RuleContext<MessageId | "couldNotCheck", []>, "filename" | "report">,
  detect: Detector<MessageId>,
  file: JudgedText,
): void {
  try {
    const history = getFileHistory(context.filename);
    for (const { messageId, data, range } of history ? findUnexcused(detect, history, file.text) : []) {
      context.report({ messageId, data, loc: file.getLoc(...range) });
    }
  } catch (error) {
    if (!(error instanceof GuardlintError)) throw error;
    context.report({
      messageId: "couldNotCheck",
      data: { problem: error.message },
      loc: { line: 1, column: 0 },
    });
  }
}
