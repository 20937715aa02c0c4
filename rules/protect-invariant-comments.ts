import { invariantCheck } from "../src/analysis/invariants/check.ts";
import type { InvariantMessageId } from "../src/analysis/invariants/describe-loss.ts";
import { createRule } from "./support/create-rule.ts";
import { COULD_NOT_CHECK, getHistoryReports } from "./support/history.ts";

export default createRule<[], InvariantMessageId | "couldNotCheck">({
  name: "protect-invariant-comments",
  meta: {
    type: "problem",
    docs: {
      description: "Disallow removing, rewording or re-ticketing an `INVARIANT(<ticket>): …` comment",
      recommended: true,
      files: ["code"],
    },
    schema: [],
    messages: { ...invariantCheck.messages, ...COULD_NOT_CHECK },
  },
  create(context) {
    // A processor's block, such as a fence in Markdown, has no history of its own.
    if (context.filename !== context.physicalFilename) return {};
    const { sourceCode } = context;
    const getLoc = (start: number, end: number) => ({
      start: sourceCode.getLocFromIndex(start),
      end: sourceCode.getLocFromIndex(end),
    });
    const reports = getHistoryReports(context.filename, invariantCheck.detect, {
      text: sourceCode.text,
      getLoc,
    });
    // Even an idle listener costs ESLint time in every file.
    if (reports.length === 0) return {};
    return {
      Program() {
        for (const report of reports) context.report(report);
      },
    };
  },
});
