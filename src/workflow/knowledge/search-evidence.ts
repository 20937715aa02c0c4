import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { getStats } from "../../platform/files/read.ts";
import { getWorktreeStatePath, type Repository } from "../../platform/git/repository.ts";

/** An empty file, whose modification time is the record. */
const getStampFile = (repository: Repository) => getWorktreeStatePath(repository, "last-docs-search");

export function recordSearch(repository: Repository): void {
  try {
    mkdirSync(path.dirname(getStampFile(repository)), { recursive: true });
    writeFileSync(getStampFile(repository), "");
  } catch {
    // A search still answers on a read-only disk.
  }
}

/** When `docs search` last ran in this worktree, in milliseconds since the epoch. */
export function getLastSearchTime(repository: Repository): number | undefined {
  return getStats(getStampFile(repository))?.mtimeMs;
}
