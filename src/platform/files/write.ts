import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  existsSync,
  mkdirSync,
  renameSync,
  rmSync,
  writeFileSync,
  type Stats,
} from "node:fs";
import path from "node:path";
import { getErrorMessage, GuardlintError, hasErrorCode } from "../errors.ts";
import { confirmLeases, markLeasesWritten, TEMPORARY_NAME } from "./lease.ts";
import { getAncestors, resolveLinks } from "./paths.ts";
import { getStats, listFolder } from "./read.ts";

const WRITE_BITS = 0o222;

/** Replaces a file in one step, making its folder. An existing file keeps its mode, and a link stays a link. */
export function writeFile(file: string, content: string | Buffer, options: { mode?: number } = {}): void {
  try {
    const target = resolveLinks(file);
    makeFolder(path.dirname(target));
    removeAbandonedWrites(path.dirname(target));
    replaceFile(target, content, options.mode);
  } catch (cause) {
    throw new GuardlintError(`Could not write ${file}: ${getErrorMessage(cause)}`, { cause });
  }
}

export function writeJson(file: string, value: unknown): void {
  writeFile(file, `${JSON.stringify(value, null, 2)}\n`);
}

export function removeFile(file: string): void {
  try {
    confirmLeases();
    rmSync(file, { force: true });
    markLeasesWritten();
  } catch (cause) {
    throw new GuardlintError(`Could not remove ${file}: ${getErrorMessage(cause)}`, { cause });
  }
}

/** Makes a folder and its parents. */
export function makeFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    // Node reports a read-only disk as ENOENT here.
    accessSync([...getAncestors(folder)].find(existsSync) ?? folder, constants.W_OK);
    throw error;
  }
}

/** A write that was killed leaves its temporary file, which would end up in a commit. */
function removeAbandonedWrites(folder: string): void {
  for (const name of listFolder(folder)) {
    const writer = TEMPORARY_NAME.exec(name)?.[1];
    if (writer !== undefined && hasEnded(Number(writer))) rmSync(path.join(folder, name), { force: true });
  }
}

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return hasErrorCode(error, "ESRCH");
  }
}

/** Not write-file-atomic, which takes a short write for a whole one, and so cuts a file off when the disk fills up. */
function replaceFile(target: string, content: string | Buffer, givenMode: number | undefined): void {
  const previous = getStats(target);
  // A rename would go through, since it asks only the folder.
  if (previous && (previous.mode & WRITE_BITS) === 0) throw new Error("the file is read-only.");
  const mode = givenMode ?? previous?.mode;
  const name = `.guardlint-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`;
  const temporary = path.join(path.dirname(target), name);
  try {
    writeFileSync(temporary, content, { mode, flag: "wx", flush: true });
    if (previous) keepOwner(temporary, previous);
    // The umask has narrowed it.
    if (mode !== undefined) chmodSync(temporary, mode);
    confirmLeases(temporary);
    renameSync(temporary, target);
    markLeasesWritten();
  } catch (error) {
    rmSync(temporary, { force: true });
    // A lost lock is the cause, and the missing file only its sign.
    confirmLeases();
    throw error;
  }
}

function keepOwner(file: string, { uid, gid }: Stats): void {
  try {
    chownSync(file, uid, gid);
  } catch {
    // Only root may give a file away, as it should in a container that mounts someone's checkout.
  }
}
