import { getStats } from "../../platform/files/read.ts";
import type { Repository } from "../../platform/git/repository.ts";
import { findLocalOnlyRows } from "./committed/share.ts";
import { getDatabasePath, withDatabase } from "./database.ts";

/** How many rows neither git nor a remote holds as they now stand. Throws when there is a database that cannot be opened. */
export function countLocalOnlyRows(repository: Repository): number {
  if (!getStats(getDatabasePath(repository))) return 0;
  return withDatabase(repository, (database) => findLocalOnlyRows(database, repository.root).length);
}

/** Whether `docs search` can run here. */
export function isSearchAvailable(repository: Repository): boolean {
  try {
    return withDatabase(repository, () => true);
  } catch {
    return false;
  }
}
