import { findUnexcused } from "../src/history/excuses.ts";
import { getFileHistory } from "../src/history/history.ts";
import { detectLostInvariants } from "../src/invariants/base-losses.ts";
import { INVARIANT_MESSAGES, type InvariantMessageId } from "../src/invariants/messages.ts";
import { createRule } from "./support/create-rule.ts";

export default createRule<[], InvariantMessageId>({
  name: "protect-invariant-comments",
  meta: {
    type: "problem",
    docs: {
      description: "Disallow removing, rewording or re-ticketing an `INVARIANT(<ticket>): …` comment",
      recommended: true,
      files: ["code"],
    },
    schema: [],
    messages: INVARIANT_MESSAGES,
  },
  create(context) {
    const { filename, physicalFilename, sourceCode } = context;
    // A processor's block, such as a fence in Markdown, has no history of its own.
    const history = filename === physicalFilename ? getFileHistory(filename) : undefined;
    const findings = history ? findUnexcused(detectLostInvariants, history, sourceCode.text) : [];
    if (findings.length === 0) return {};
    return {
      Program() {
        for (const { messageId, data, range } of findings) {
          const loc = { start: sourceCode.getLocFromIndex(range[0]), end: sourceCode.getLocFromIndex(range[1]) };
          context.report({ messageId, data, loc });
        }
      },
    };
  },
});
