import { quoteArgument } from "../../platform/process/quote.ts";
import type { HistoryCheck } from "../history/check.ts";
import { RULE } from "./finding.ts";
import { MIGRATION_TOOLS } from "./tools.ts";

export const migrationCheck: HistoryCheck = {
  rule: RULE,
  covers: (file) => MIGRATION_TOOLS.some((tool) => tool.mayOwn(file)),
  protects: () => true,
  detect(history, text) {
    const path = quoteArgument(history.path);
    for (const tool of MIGRATION_TOOLS) {
      const findings = tool.mayOwn(history.path) ? tool.detect(history, text) : [];
      if (findings.length > 0) return findings.map((each) => ({ ...each, data: { ...each.data, path } }));
    }
    return [];
  },
  messages: Object.fromEntries(MIGRATION_TOOLS.flatMap((tool) => Object.entries(tool.messages))),
  describe: ({ migration, after }) =>
    `${migration ? `migration ${migration}` : "the journal"}, ${after === null ? "removed" : "as it now stands"}`,
};
