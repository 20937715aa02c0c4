import { detectMigrationEdits } from "../src/drizzle/detect.ts";
import { MIGRATION_MESSAGES, type MigrationMessageId } from "../src/drizzle/messages.ts";
import { isMigrationCandidate } from "../src/drizzle/paths.ts";
import { findUnexcused } from "../src/history/excuses.ts";
import { getFileHistory } from "../src/history/history.ts";
import { createRule } from "./support/create-rule.ts";
import { onDataFile } from "./support/data-file.ts";

export default createRule<[], MigrationMessageId>({
  name: "no-migration-edits",
  meta: {
    type: "problem",
    docs: {
      description: "Disallow changes to Drizzle migrations that a database would skip, repeat or ignore",
      recommended: true,
      files: ["migration"],
    },
    schema: [],
    messages: MIGRATION_MESSAGES,
  },
  create(context) {
    const history = isMigrationCandidate(context.filename) ? getFileHistory(context.filename) : undefined;
    if (!history) return {};
    return onDataFile(context, (file) => {
      for (const { messageId, data, range } of findUnexcused(detectMigrationEdits, history, file.text)) {
        context.report({ messageId, data, loc: file.getLoc(...range) });
      }
    });
  },
});
