// Separate from the checks, so that the hook can pass over a file without loading them.
import { isScript } from "./invariants/paths.ts";
import { isMigrationCandidate } from "./migrations/drizzle/paths.ts";

/** Whether any history check `covers` this path. */
export function isHistoryPath(file: string): boolean {
  return isScript(file) || isMigrationCandidate(file);
}
