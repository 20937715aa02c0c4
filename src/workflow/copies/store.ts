import { rmSync } from "node:fs";
import path from "node:path";
import * as v from "valibot";
import { GuardlintError } from "../../platform/errors.ts";
import { getStats, listFolder, readText } from "../../platform/files/read.ts";
import { parseStored } from "../../platform/files/validated-json.ts";
import { getSharedStatePath, type Repository } from "../../platform/git/repository.ts";

export const KEPT_DAYS = 14;
const KEPT_MS = KEPT_DAYS * 24 * 60 * 60 * 1000;
export const VERSION = 1;

const hash = v.pipe(v.string(), v.regex(/^[\da-f]+$/));
const relativePath = v.pipe(
  v.string(),
  v.check((file) => !path.isAbsolute(file) && !file.split("/").includes(".."), "it leaves the worktree"),
);

const entrySchema = v.variant("type", [
  v.object({ type: v.literal("file"), file: relativePath, mode: v.number(), content: hash }),
  v.object({ type: v.literal("link"), file: relativePath, target: v.string() }),
  v.object({ type: v.literal("folder"), file: relativePath }),
]);

/** What one worktree would have lost. */
const partSchema = v.object({
  /** From the store's git directory, so that the project can be moved. */
  root: v.string(),
  /** A worktree of the store's own repository whose folder the command left in place. Any other can stand in for it. */
  isPortable: v.boolean(),
  entries: v.array(entrySchema),
  staged: v.array(v.object({ file: relativePath, mode: v.string(), oid: hash })),
  /** Deleted along with the entries, and still held by git. */
  tracked: v.array(relativePath),
  stashes: v.array(v.object({ oid: hash, message: v.string() })),
  branches: v.array(v.object({ name: v.string(), oid: hash })),
  /** The content that is a git pack of all the objects above. */
  pack: v.optional(hash),
});

const copySchema = v.object({
  version: v.literal(VERSION),
  id: v.string(),
  time: v.pipe(v.string(), v.isoTimestamp()),
  command: v.string(),
  /** The worktree that the command was given in, from the store's git directory. */
  origin: v.string(),
  parts: v.array(partSchema),
});

export type Entry = v.InferOutput<typeof entrySchema>;
export type Part = v.InferOutput<typeof partSchema>;
export type Copy = v.InferOutput<typeof copySchema>;

/** Plain files that all worktrees share. No ref leads to them, so git neither pushes nor collects them. */
export function getStorePath(store: Repository, ...parts: string[]): string {
  return getSharedStatePath(store, "copies", ...parts);
}

export function getContentPath(store: Repository, content: string): string {
  return getStorePath(store, "contents", content);
}

/** The newest first, after deleting those that have had their time. A damaged one costs no other its use. */
export function readCopies(store: Repository): { copies: Copy[]; problems: string[] } {
  const copies: Copy[] = [];
  const problems: string[] = [];
  const oldest = Date.now() - KEPT_MS;
  let hasExpired = false;
  for (const name of listFolder(getStorePath(store)).filter((each) => each.endsWith(".json"))) {
    const file = getStorePath(store, name);
    let copy: Copy | undefined;
    try {
      copy = parseStored(file, readText(file) ?? "", copySchema, VERSION);
    } catch (error) {
      if (!(error instanceof GuardlintError)) throw error;
      if (getStats(file)) problems.push(error.message);
    }
    if ((copy ? Date.parse(copy.time) : (getStats(file)?.mtimeMs ?? 0)) < oldest) {
      rmSync(file, { force: true });
      hasExpired = true;
    } else if (copy) copies.push(copy);
  }
  if (hasExpired) removeContents(store, oldest, copies);
  return { copies: copies.sort((a, b) => b.time.localeCompare(a.time)), problems };
}

/** Keeping a content again renews its time, which spares those of a copy that is still being written. */
function removeContents(store: Repository, oldest: number, copies: readonly Copy[]): void {
  const used = new Set(copies.flatMap(({ parts }) => parts.flatMap(listContents)));
  for (const content of listFolder(getStorePath(store, "contents"))) {
    const file = getContentPath(store, content);
    if (!used.has(content) && (getStats(file)?.mtimeMs ?? 0) < oldest) rmSync(file, { force: true });
  }
}

export function listContents({ entries, pack }: Part): string[] {
  return entries.flatMap((entry) => (entry.type === "file" ? entry.content : [])).concat(pack ?? []);
}
