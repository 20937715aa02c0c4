// Separate from the checks, so that the hook can pass over a file without loading them.
import { hasKnownComments } from "./invariants/comments.ts";
import { isJournal } from "./migrations/drizzle/paths.ts";

/** Whether any history check `covers` this path. Migrations are SQL or scripts, which may also hold invariants. */
export function isHistoryPath(file: string): boolean {
  return hasKnownComments(file) || isJournal(file);
}
