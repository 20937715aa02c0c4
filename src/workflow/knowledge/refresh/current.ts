import { createHash } from "node:crypto";
import type { Repository } from "../../../platform/git/repository.ts";
import { getErrorMessage } from "../../../platform/errors.ts";
import { ANTI_PATTERNS_FILE } from "../../../project/paths/memory.ts";
import { getState, isWriteFailure, setState, type Database } from "../database.ts";
import { scanFiles } from "./scan.ts";

/**
 * Runs `work` on one state of the database, with the index as this worktree's files stand: people edit them by hand,
 * and git changes them. `warn` hears of whatever is left out.
 */
export async function withCurrentIndex<T>(
  database: Database,
  repository: Repository,
  work: () => T,
  warn: (message: string) => void,
): Promise<T> {
  const toDigest = (scan: unknown) => createHash("sha256").update(JSON.stringify(scan)).digest("hex");
  const digest = toDigest(scanFiles(database, repository));
  const done = database.read(() => (getState(database, "scan") === digest ? { result: work() } : undefined));
  if (done) return done.result;
  const { updateIndex } = await import("./update.ts");
  try {
    return database.write(() => {
      const { scan, problems, notes } = updateIndex(database, repository);
      for (const message of [...problems.map((problem) => `${problem} It is left out.`), ...notes])
        warn(message);
      // A file that could not be read is tried, and named, each time.
      setState(database, "scan", problems.length === 0 ? toDigest(scan) : undefined);
      return work();
    });
  } catch (error) {
    if (!isWriteFailure(error)) throw error;
    warn(
      `Changes to imported files, the memory and ${ANTI_PATTERNS_FILE} are left out. ${getErrorMessage(error)}`,
    );
    return database.read(work);
  }
}
