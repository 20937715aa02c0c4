import type { HistoryCheck } from "../history/check.ts";
import { detectMigrationEdits } from "./drizzle/detect.ts";
import { MIGRATION_MESSAGES } from "./drizzle/messages.ts";
import { isMigrationCandidate } from "./drizzle/paths.ts";

export const migrationCheck: HistoryCheck = {
  rule: "no-migration-edits",
  covers: isMigrationCandidate,
  protects: () => true,
  detect: detectMigrationEdits,
  messages: MIGRATION_MESSAGES,
  describe: ({ migration, after }) =>
    `${migration ? `migration ${migration}` : "the journal"}, ${after === null ? "removed" : "as it now stands"}`,
};
