import { chmodSync, chownSync, mkdirSync, renameSync, rmSync, writeFileSync, type Stats } from "node:fs";
import path from "node:path";
import { getErrorMessage, GuardlintError } from "../support/errors.ts";
import { resolveLinks } from "./paths.ts";
import { getStats } from "./read.ts";

/** Replaces a file in one step, making its folder. An existing file keeps its mode, and a link stays a link. */
export function writeFile(file: string, content: string | Buffer, options: { mode?: number } = {}): void {
  try {
    const target = resolveLinks(file);
    mkdirSync(path.dirname(target), { recursive: true });
    replaceFile(target, content, options.mode);
  } catch (cause) {
    throw new GuardlintError(`Could not write ${file}: ${getErrorMessage(cause)}`, { cause });
  }
}

export function writeJson(file: string, value: unknown): void {
  writeFile(file, `${JSON.stringify(value, null, 2)}\n`);
}

/** Not write-file-atomic, which takes a short write for a whole one, and so cuts a file off when the disk fills up. */
function replaceFile(target: string, content: string | Buffer, givenMode: number | undefined): void {
  const previous = getStats(target);
  const mode = givenMode ?? previous?.mode;
  const temporary = `${target}.${Math.random().toString(36).slice(2)}.tmp`;
  try {
    writeFileSync(temporary, content, { mode, flag: "wx", flush: true });
    if (previous) keepOwner(temporary, previous);
    // The umask has narrowed it.
    if (mode !== undefined) chmodSync(temporary, mode);
    renameSync(temporary, target);
  } catch (error) {
    rmSync(temporary, { force: true });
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
