import { randomUUID } from "node:crypto";
import { closeSync, mkdirSync, openSync, rmdirSync, rmSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { getErrorMessage, GuardlintError, hasErrorCode } from "../errors.ts";
import { heldLeases, revokeLease } from "./lease.ts";
import { getStats, listFolder } from "./read.ts";
import { makeFolder } from "./write.ts";

/** A lock this old is taken over by whoever waits for it. */
const EXPIRY_MS = 10_000;
const PATIENCE_MS = 60_000;
const LONGEST_PAUSE_MS = 50;

/**
 * Runs `work` while no other guardlint process holds the lock on `file`, which need not exist. Once the lock has been
 * taken over, `writeFile` and `removeFile` throw, and `work` starts again if neither had changed anything. Not
 * proper-lockfile, where two can take over one lock, and where the holder that lost it writes on.
 */
export async function withLock<T>(file: string, work: () => T | Promise<T>, retries = 2): Promise<T> {
  const lease = path.join(`${file}.lock`, randomUUID());
  try {
    makeFolder(path.dirname(file));
    for (const deadline = performance.now() + PATIENCE_MS; !acquire(lease);) {
      if (performance.now() > deadline) throw new Error("other commands held its lock for a minute.");
      await sleep(Math.random() * LONGEST_PAUSE_MS);
    }
  } catch (cause) {
    throw new GuardlintError(`Could not write ${file}: ${getErrorMessage(cause)}`, { cause });
  }
  const use = { hasWritten: false };
  heldLeases.set(lease, use);
  try {
    return await work();
  } catch (error) {
    if (retries === 0 || use.hasWritten || getStats(lease)) throw error;
  } finally {
    heldLeases.delete(lease);
    release(lease);
  }
  return withLock(file, work, retries - 1);
}

/** The lock is a folder, held by the process whose lease was alone in it. */
function acquire(lease: string): boolean {
  const folder = path.dirname(lease);
  clearIfExpired(folder);
  try {
    mkdirSync(folder);
    closeSync(openSync(lease, "w"));
  } catch (error) {
    if (hasErrorCode(error, "EEXIST")) return false;
    // Another process took the folder, still empty, for the expired one.
    if (hasErrorCode(error, "ENOENT") && getStats(path.dirname(folder))) return false;
    release(lease);
    throw error;
  }
  if (listFolder(folder).join() === path.basename(lease)) return true;
  release(lease);
  return false;
}

function clearIfExpired(folder: string): void {
  // Listed first: a lease that came later has made the folder young again.
  const leases = listFolder(folder);
  const stats = getStats(folder);
  // A clock that was set back leaves a lock in the future.
  if (!stats || Math.abs(Date.now() - stats.mtimeMs) < EXPIRY_MS) return;
  for (const name of leases) revokeLease(path.join(folder, name));
  removeIfEmpty(folder);
}

function release(lease: string): void {
  rmSync(lease, { force: true });
  removeIfEmpty(path.dirname(lease));
}

function removeIfEmpty(folder: string): void {
  try {
    rmdirSync(folder);
  } catch (error) {
    if (!hasErrorCode(error, "ENOENT", "ENOTEMPTY", "EEXIST")) throw error;
  }
}
