import path from "node:path";
import { getStats, readSource } from "../../platform/files/read.ts";
import { findCommit } from "../../platform/git/objects.ts";
import { git, splitNul } from "../../platform/git/run.ts";
import { MAX_LINTED_BYTES } from "../../project/limits.ts";
import { readRecord, writeRecord, type SessionRecords } from "./state.ts";

const SNAPSHOT = "snapshot.json";
const MAX_SNAPSHOT_BYTES = 32 * 1024 * 1024;

/** The worktree between two turns: a commit, and the text of each file that differs from it. */
interface Snapshot {
  time: number;
  head?: string;
  /** By path from the root. `null` is a deleted file. */
  files: Record<string, string | null>;
  /** Whether the before-tool hook has been seen in this session, so that a turn without it called no tool. */
  seesToolCalls: boolean;
}

export function takeSnapshot(
  session: SessionRecords,
  isWatched: (file: string) => boolean,
  seesToolCalls: boolean,
): void {
  const { repository } = session;
  const files = new Map<string, string | null>();
  let size = 0;
  for (const relativePath of listUncommitted(repository.root)) {
    const file = path.join(repository.root, relativePath);
    const fileSize = isWatched(file) ? (getStats(file)?.size ?? 0) : Infinity;
    if (fileSize > MAX_LINTED_BYTES || size + fileSize > MAX_SNAPSHOT_BYTES) continue;
    size += fileSize;
    files.set(relativePath, readSource(file) ?? null);
  }
  writeRecord(session, SNAPSHOT, {
    head: findCommit(repository.root, "HEAD")?.oid,
    files: Object.fromEntries(files),
    seesToolCalls,
  });
}

export function readSnapshot(session: SessionRecords): Snapshot | undefined {
  const stored = readRecord(session, SNAPSHOT) as Omit<Snapshot, "time"> | undefined;
  return stored && { ...stored, time: getStats(path.join(session.folder, SNAPSHOT))?.mtimeMs ?? 0 };
}

/** Changed, deleted and untracked files, by path from the root. */
export function listUncommitted(root: string): string[] {
  const args = [
    "status",
    "--porcelain",
    "-z",
    "--no-renames",
    "--untracked-files=all",
    "--ignore-submodules",
  ];
  return splitNul(git(root, args)).map((entry) => entry.slice(3));
}
