import { mkdirSync } from "node:fs";
import path from "node:path";
import { lock } from "proper-lockfile";
import { getErrorMessage, GuardlintError } from "../support/errors.ts";

/** A killed holder's lock is taken over after this long, so `work` must not block the event loop for as long. */
const STALE_MS = 10_000;
const RETRIES = { retries: 400, minTimeout: 10, maxTimeout: 150, factor: 1.3, randomize: true };

/** Runs `work` while no other guardlint process holds the lock on `file`, which need not exist. */
export async function withLock<T>(file: string, work: () => T | Promise<T>): Promise<T> {
  let release: () => Promise<void>;
  try {
    mkdirSync(path.dirname(file), { recursive: true });
    release = await lock(file, { realpath: false, stale: STALE_MS, retries: RETRIES });
  } catch (cause) {
    throw new GuardlintError(`Could not lock ${file}: ${getErrorMessage(cause)}`, { cause });
  }
  try {
    return await work();
  } finally {
    await release();
  }
}
