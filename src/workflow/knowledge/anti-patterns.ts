import path from "node:path";
import { readSource } from "../../platform/files/read.ts";
import { ANTI_PATTERNS_FILE } from "../../project/paths/memory.ts";
import { getErrorMessage } from "../../platform/errors.ts";
import { getState, isWriteFailure, type Database } from "./database.ts";

/**
 * Runs `work` on one state of the database, with this worktree's anti-patterns file in the index. People edit that file
 * by hand and git changes it, so it is compared each time. Where the database cannot be written, `warn` is told.
 */
export async function withAntiPatterns<T>(
  database: Database,
  root: string,
  work: () => T,
  warn: (message: string) => void,
): Promise<T> {
  const text = readSource(path.join(root, ANTI_PATTERNS_FILE))?.replaceAll("\r\n", "\n") ?? "";
  const done = database.read(() =>
    (getState(database, "anti-patterns") ?? "") === text ? { result: work() } : undefined,
  );
  if (done) return done.result;
  const { indexAntiPatterns } = await import("./index-anti-patterns.ts");
  try {
    return database.write(() => {
      indexAntiPatterns(database, text);
      return work();
    });
  } catch (error) {
    if (!isWriteFailure(error)) throw error;
    warn(`Changes to ${ANTI_PATTERNS_FILE} are left out. ${getErrorMessage(error)}`);
    return database.read(work);
  }
}
