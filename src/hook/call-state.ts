// What one hook call leaves for a later one. None of it decides a verdict, so a failure here is passed over.
import { appendFileSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { getStats, listFolder } from "../platform/files/read.ts";
import { getWorktreeStatePath, type Repository } from "../platform/git/repository.ts";
import { hasErrorCode } from "../platform/errors.ts";
import { getShortHash } from "../platform/short-hash.ts";

const HASHED_LENGTH = 1000;
const KEEP_MS = 60 * 60 * 1000;

/** Keeps a message that the client cannot take now. */
export function holdMessage(repository: Repository, key: string, message: string): void {
  try {
    appendFileSync(createPath(repository, key), `${message}\n\n`);
  } catch {
    // It is in the event log.
  }
}

/** The messages that were held under `key`, once. */
export function takeMessages(repository: Repository, key: string): string | undefined {
  try {
    const file = getPath(repository, key);
    if (!getStats(file)) return undefined;
    // Of several hooks at once, only one can move it.
    const taken = `${file}.${process.pid}`;
    renameSync(file, taken);
    const text = readFileSync(taken, "utf8");
    rmSync(taken);
    return text.trimEnd();
  } catch {
    return undefined;
  }
}

/** Whether an earlier or simultaneous hook already came with this `key`. */
export function isRepeatDelivery(repository: Repository, key: string): boolean {
  try {
    writeFileSync(createPath(repository, key), "", { flag: "wx" });
    return false;
  } catch (error) {
    return hasErrorCode(error, "EEXIST") && getStats(getPath(repository, key)) !== undefined;
  }
}

export function pruneCallState(repository: Repository): void {
  try {
    const folder = getFolder(repository);
    for (const file of listFolder(folder).map((name) => path.join(folder, name))) {
      if (Date.now() - (getStats(file)?.mtimeMs ?? 0) > KEEP_MS) rmSync(file, { force: true });
    }
  } catch {
    // The next turn tries again.
  }
}

function getFolder(repository: Repository): string {
  return getWorktreeStatePath(repository, "calls");
}

function createPath(repository: Repository, key: string): string {
  mkdirSync(getFolder(repository), { recursive: true });
  return getPath(repository, key);
}

/** A key may hold a whole command. Its length and start tell it from the few others that are there. */
function getPath(repository: Repository, key: string): string {
  return path.join(getFolder(repository), getShortHash(`${key.length} ${key.slice(0, HASHED_LENGTH)}`));
}
