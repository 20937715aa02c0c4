// What one call of an agent's session leaves for a later one. It is a cache: without it, checks use the last commit.
import { accessSync, constants, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { getPrivateFolder } from "../../platform/files/private-folder.ts";
import { getStats, listFolder } from "../../platform/files/read.ts";
import { getWorktreeStatePath, type Repository } from "../../platform/git/repository.ts";
import { getShortHash } from "../../platform/short-hash.ts";

const KEEP_MS = 7 * 24 * 60 * 60 * 1000;

export interface SessionRecords {
  repository: Repository;
  folder: string;
}

export function getSessionRecords(repository: Repository, sessionId: string): SessionRecords {
  return {
    repository,
    folder: path.join(getCacheFolder(repository), "sessions", `v1-${getShortHash(sessionId)}`),
  };
}

/** In the worktree's git directory. Where there is none, or it cannot be written, a temporary folder stands in. */
export function getCacheFolder(repository: Repository | undefined): string {
  if (repository) {
    const folder = getWorktreeStatePath(repository);
    if (isWritableFolder(getStats(folder) ? folder : repository.gitDir)) return folder;
  }
  try {
    return path.join(getPrivateFolder(), getShortHash(repository?.gitDir ?? ""));
  } catch {
    // With nowhere to go, nothing is found and nothing is kept.
    return "/dev/null";
  }
}

function isWritableFolder(folder: string): boolean {
  try {
    accessSync(`${folder}/.`, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** `undefined` when the record is absent or damaged. */
export function readRecord(session: SessionRecords, name: string): unknown {
  const file = path.join(session.folder, name);
  try {
    return getStats(file) && JSON.parse(readFileSync(file, "utf8"));
  } catch {
    return undefined;
  }
}

/** With `wx`, the first of several hooks wins. A full or read-only disk changes no verdict. */
export function writeRecord(
  session: SessionRecords,
  name: string,
  value: unknown,
  flag: "w" | "wx" = "w",
): void {
  const file = path.join(session.folder, name);
  try {
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, JSON.stringify(value), { flag });
  } catch {
    // See above.
  }
}

export function removeRecord(session: SessionRecords, name: string): void {
  remove(path.join(session.folder, name));
}

/** Removes what sessions left a week ago and more. */
export function pruneSessions(repository: Repository): void {
  for (const folder of ["sessions", "last-parsed"].map((name) =>
    path.join(getCacheFolder(repository), name),
  )) {
    for (const entry of listFolder(folder).map((name) => path.join(folder, name))) {
      if (Date.now() - (getStats(entry)?.mtimeMs ?? 0) > KEEP_MS) remove(entry);
    }
  }
}

function remove(entry: string): void {
  try {
    rmSync(entry, { recursive: true, force: true });
  } catch {
    // It goes with a later prune.
  }
}
