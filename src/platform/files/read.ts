import {
  closeSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  statSync,
  type Stats,
} from "node:fs";
import { GuardlintError, hasErrorCode } from "../errors.ts";

function unlessAbsent<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (hasErrorCode(error, "ENOENT", "ENOTDIR", "EISDIR", "ENAMETOOLONG", "ELOOP")) return undefined;
    throw error;
  }
}

/** For a look into a folder that may be closed to this user, as under `sudo`. */
export function unlessForbidden<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (hasErrorCode(error, "EACCES", "EPERM")) return undefined;
    throw error;
  }
}

export function getStats(file: string): Stats | undefined {
  return unlessAbsent(() => statSync(file, { throwIfNoEntry: false }));
}

/** A link's own, and not its target's. */
export function getLinkStats(file: string): Stats | undefined {
  return unlessAbsent(() => lstatSync(file, { throwIfNoEntry: false }));
}

/** A value that changes whenever a file's content or a folder's names do. */
export function getStamp(file: string): string | undefined {
  const stats = getStats(file);
  return stats && `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}`;
}

/** The bytes of a regular file. Anything else counts as absent, since reading a pipe or a device could hang. */
export function readBytes(file: string): Buffer | undefined {
  return getStats(file)?.isFile() ? unlessAbsent(() => readFileSync(file)) : undefined;
}

export function listFolder(folder: string): string[] {
  return (getStats(folder) && unlessAbsent(() => readdirSync(folder))) ?? [];
}

/** Source code as ESLint reads it: UTF-8 without its BOM, with bad bytes replaced. */
export function decodeSource(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes);
}

export function hasBom(bytes: Uint8Array | undefined): boolean {
  return bytes?.[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
}

/** A document or a setting, where a misread would go unnoticed: anything but UTF-8 is refused. */
export function decodeText(bytes: Uint8Array, name: string, { keepBom = false } = {}): string {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: keepBom }).decode(bytes);
  } catch (cause) {
    throw new GuardlintError(`${name} is not UTF-8 text. Save it as UTF-8.`, { cause });
  }
}

export function readSource(file: string): string | undefined {
  const bytes = readBytes(file);
  return bytes && decodeSource(bytes);
}

/** The first `length` bytes of a regular file, as text. */
export function readStart(file: string, length: number): string | undefined {
  if (!getStats(file)?.isFile()) return undefined;
  const bytes = Buffer.allocUnsafe(length);
  const descriptor = openSync(file, "r");
  try {
    return bytes.toString("utf8", 0, readSync(descriptor, bytes));
  } finally {
    closeSync(descriptor);
  }
}

/** Pass `keepBom` when the text will be written back. */
export function readText(file: string, options?: { keepBom?: boolean }): string | undefined {
  const bytes = readBytes(file);
  return bytes && decodeText(bytes, file, options);
}
