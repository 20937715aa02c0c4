import { detectMigrationEdits } from "../src/analysis/migrations/drizzle/detect.ts";
import { MIGRATION_MESSAGES, type MigrationMessageId } from "../src/analysis/migrations/drizzle/messages.ts";
import { isMigrationCandidate } from "../src/analysis/migrations/drizzle/paths.ts";
import { createRule } from "./support/create-rule.ts";
import { onDataFile } from "./support/data-file.ts";
import { COULD_NOT_CHECK, getHistoryReports } from "./support/history.ts";

export default createRule<[], MigrationMessageId | "couldNotCheck">({
  name: "no-migration-edits",
  meta: {
    type: "problem",
    docs: {
      description: "Disallow changes to Drizzle migrations that a database would skip, repeat or ignore",
      recommended: true,
      files: ["migration"],
    },
    schema: [],
    messages: { ...MIGRATION_MESSAGES, ...COULD_NOT_CHECK },
  },
  create(context) {
    if (!isMigrationCandidate(context.filename)) return {};
    return onDataFile(context, (file) => {
      for (const report of getHistoryReports(context.filename, detectMigrationEdits, file))
        context.report(report);
    });
  },
});
