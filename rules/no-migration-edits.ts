import { migrationCheck } from "../src/analysis/migrations/check.ts";
import { createRule } from "./support/create-rule.ts";
import { onDataFile } from "./support/data-file.ts";
import { COULD_NOT_CHECK, getHistoryReports } from "./support/history.ts";

export default createRule<[], string>({
  name: "no-migration-edits",
  meta: {
    type: "problem",
    docs: {
      description: "Disallow changes to migrations that a database would skip, repeat, refuse or ignore",
      recommended: true,
      files: ["migration", "code"],
    },
    schema: [],
    messages: { ...migrationCheck.messages, ...COULD_NOT_CHECK },
  },
  create(context) {
    if (!migrationCheck.covers(context.filename)) return {};
    return onDataFile(context, (file) => {
      for (const report of getHistoryReports(context.filename, migrationCheck.detect, file))
        context.report(report);
    });
  },
});
