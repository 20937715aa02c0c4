import path from "node:path";
import { lock } from "proper-lockfile";
import { getErrorMessage, GuardlintError, hasErrorCode } from "../errors.ts";
import { makeFolder } from "./write.ts";

/** A killed holder's lock is taken over after this long, so `work` must not block the event loop for as long. */
const STALE_MS = 10_000;
const PATIENCE_MS = 60_000;
const RETRIES = { retries: 8, minTimeout: 10, factor: 1.3, randomize: true };

/** Runs `work` while no other guardlint process holds the lock on `file`, which need not exist. */
export async function withLock<T>(file: string, work: () => T | Promise<T>): Promise<T> {
  let release: () => Promise<void>;
  try {
    makeFolder(path.dirname(file));
    release = await acquire(file);
  } catch (cause) {
    throw new GuardlintError(`Could not write ${file}: ${getErrorMessage(cause)}`, { cause });
  }
  try {
    return await work();
  } finally {
    await release();
  }
}

/** The library retries after any error. Only another holder is worth waiting for, and not a read-only disk. */
async function acquire(file: string): Promise<() => Promise<void>> {
  for (const deadline = Date.now() + PATIENCE_MS; ;) {
    try {
      return await lock(file, { realpath: false, stale: STALE_MS, retries: RETRIES });
    } catch (error) {
      if (!hasErrorCode(error, "ELOCKED") || Date.now() > deadline) throw error;
    }
  }
}
