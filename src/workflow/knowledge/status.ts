import { getStats } from "../../platform/files/read.ts";
import type { Repository } from "../../platform/git/repository.ts";
import { getDatabasePath, withDatabase } from "./database.ts";

/** How many rows no remote holds as they now stand. Throws when there is a database that cannot be opened. */
export function countLocalOnlyRows(repository: Repository): number {
  if (!getStats(getDatabasePath(repository))) return 0;
  const sql = "SELECT id FROM rows JOIN documents USING (id) WHERE is_shared = 0";
  return withDatabase(repository, (database) => database.all(sql).length);
}

/** Whether `docs search` can run here. */
export function isSearchAvailable(repository: Repository): boolean {
  try {
    return withDatabase(repository, () => true);
  } catch {
    return false;
  }
}
