import { createHash, randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { GuardlintError } from "../../platform/errors.ts";
import { toRelative } from "../../platform/files/paths.ts";
import { getLinkStats, getStats, listFolder } from "../../platform/files/read.ts";
import { writeJson } from "../../platform/files/write.ts";
import type { Repository } from "../../platform/git/repository.ts";
import { gitBytes } from "../../platform/git/run.ts";
import { listRefs, type Ref, type Stash, type Unsaved } from "../../platform/git/unsaved.ts";
import {
  getContentPath,
  getStorePath,
  readCopies,
  VERSION,
  type Copy,
  type Entry,
  type Part,
} from "./store.ts";

const MAX_FILES = 50_000;
const MAX_BYTES = 2 * 1024 ** 3;
/** A larger file is known by its place and times, so that it is read once however often it is kept. */
const MAX_HASHED_BYTES = 1024 ** 2;
const MAX_COMMAND_LENGTH = 200;

/** What is about to go from one worktree. A folder among `files` is kept with all that is in it. */
export interface Loss {
  repository: Pick<Repository, "root" | "commonDir">;
  files: Unsaved[];
  /** Files that go with them, and that git holds. Only their names are kept. */
  tracked?: string[];
  stashes: Stash[];
  branches: Ref[];
  /** The worktree's own folder goes. */
  isRemoved?: boolean;
}

interface Occasion {
  command: string;
  /** The root of the worktree that the command was given in. */
  origin: string;
  /** By `Date.now()`. */
  deadline?: number;
}

interface Found {
  file: string;
  stats: fs.Stats;
}

/** Stores one copy of all the losses, unless they are empty. Throws when any of it cannot be kept. */
export function keepCopy(store: Repository, losses: readonly Loss[], occasion: Occasion): Copy | undefined {
  const found = losses.map(({ repository: { root }, files }) =>
    [...new Set(files.map(({ file }) => file))].flatMap((file) => walk(root, file)),
  );
  checkLimits(found.flat());
  const parts = losses.flatMap((loss, index) => keepPart(store, loss, found[index] ?? [], occasion) ?? []);
  if (parts.length === 0) return undefined;

  const [latest] = readCopies(store).copies;
  const copy: Copy = {
    version: VERSION,
    // A command that is refused by the person and sent again fills the list only once.
    id: latest && isDeepStrictEqual(latest.parts, parts) ? latest.id : randomBytes(4).toString("hex"),
    time: new Date().toISOString(),
    command: occasion.command.replace(/[\s\p{Cc}]+/gu, " ").slice(0, MAX_COMMAND_LENGTH),
    origin: toRelative(store.commonDir, occasion.origin),
    parts,
  };
  makeStore(store);
  writeJson(getStorePath(store, `${copy.id}.json`), copy);
  return copy;
}

function walk(root: string, file: string): Found[] {
  const stats = getLinkStats(path.join(root, file));
  if (!stats && file.includes("\uFFFD")) throw new GuardlintError(`the name of ${file} is not UTF-8`);
  const names = stats?.isDirectory() ? listFolder(path.join(root, file)) : [];
  if (names.length > 0) return names.flatMap((name) => walk(root, `${file}/${name}`));
  return stats ? [{ file, stats }] : [];
}

function checkLimits(found: readonly Found[]): void {
  if (found.length > MAX_FILES || found.reduce((sum, { stats }) => sum + stats.size, 0) > MAX_BYTES)
    throw new GuardlintError("it is past the limit of 50,000 files or 2 GB for one copy");
}

function keepPart(
  store: Repository,
  loss: Loss,
  found: Found[],
  { deadline = Infinity }: Occasion,
): Part | undefined {
  const { repository, files, stashes, branches } = loss;
  const { root } = repository;
  const entries = found.flatMap(({ file, stats }): Entry | [] => {
    if (Date.now() > deadline) throw new GuardlintError("copying it takes longer than a hook may");
    const source = path.join(root, file);
    if (stats.isSymbolicLink()) return { type: "link", file, target: fs.readlinkSync(source) };
    if (stats.isDirectory()) return { type: "folder", file };
    if (!stats.isFile()) return [];
    return { type: "file", file, mode: stats.mode & 0o777, content: keepFile(store, source, stats) };
  });
  const staged = [
    ...new Map(files.flatMap(({ file, staged }) => (staged ? [[file, { file, ...staged }]] : []))).values(),
  ];
  const oids = [...staged, ...stashes, ...branches].map(({ oid }) => oid);
  if (entries.length + oids.length === 0) return undefined;
  return {
    root: toRelative(store.commonDir, root),
    isPortable: repository.commonDir === store.commonDir && !loss.isRemoved,
    entries,
    staged,
    tracked: loss.tracked ?? [],
    stashes,
    branches,
    ...(oids.length > 0 && { pack: keepBytes(store, pack(loss, oids)) }),
  };
}

/** It holds all that the remotes lack, so that it outlasts any local branch that shares its commits. */
function pack({ repository: { root }, stashes, branches }: Loss, oids: readonly string[]): Buffer {
  const names = branches.map(({ name }) => name.replace("refs/heads", ""));
  const remotes = (stashes.length + branches.length > 0 ? listRefs(root) : []).filter(
    // A branch's namesake on the remote tends to be deleted along with it.
    ({ name }) => name.startsWith("refs/remotes/") && !names.some((each) => name.endsWith(each)),
  );
  const input = [...oids, ...remotes.map(({ oid }) => `^${oid}`), ""].join("\n");
  return gitBytes(root, ["pack-objects", "--revs", "--stdout", "--quiet", "--window=0", "--compression=0"], {
    input,
  });
}

/** The bytes as they are on disk: no line ends are changed and no filter runs. */
function keepFile(store: Repository, source: string, { size, ino, mtimeMs, ctimeMs }: fs.Stats): string {
  if (size <= MAX_HASHED_BYTES) return keepBytes(store, fs.readFileSync(source));
  return keepContent(store, JSON.stringify([source, size, ino, mtimeMs, ctimeMs]), (target) => {
    fs.copyFileSync(source, target, fs.constants.COPYFILE_FICLONE);
  });
}

function keepBytes(store: Repository, bytes: Buffer): string {
  return keepContent(store, bytes, (target) => {
    fs.writeFileSync(target, bytes);
  });
}

function keepContent(store: Repository, identity: string | Buffer, write: (target: string) => void): string {
  const content = createHash("sha256").update(identity).digest("hex");
  const file = getContentPath(store, content);
  if (!getStats(file)) {
    makeStore(store);
    const temporary = `${file}.${process.pid}.tmp`;
    try {
      write(temporary);
      fs.renameSync(temporary, file);
    } finally {
      fs.rmSync(temporary, { force: true });
    }
  }
  fs.utimesSync(file, new Date(), new Date());
  return content;
}

/** A file that only its owner could read stays so. */
function makeStore(store: Repository): void {
  if (getStats(getStorePath(store, "contents"))) return;
  fs.mkdirSync(path.dirname(getStorePath(store)), { recursive: true });
  fs.mkdirSync(getStorePath(store, "contents"), { recursive: true, mode: 0o700 });
}
