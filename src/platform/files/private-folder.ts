import { existsSync, lstatSync, mkdirSync } from "node:fs";
import { isAbsolute, join, resolve } from "node:path";

/** Sockets go here. macOS allows 103 bytes in their path, and Linux 107; Node cuts a longer one short without a word. */
const MAX_TEMPORARY_FOLDER_BYTES = 55;

/** A temporary folder that only this user can open. Throws when someone else has prepared it. */
export function getPrivateFolder(): string {
  const user = process.getuid?.();
  // Windows gives each user a temporary folder of their own.
  if (user === undefined) return resolve(process.env.TEMP ?? "", "guardlint");

  const preferred = process.env.TMPDIR ?? "";
  const fits = isAbsolute(preferred) && Buffer.byteLength(preferred) <= MAX_TEMPORARY_FOLDER_BYTES;
  const folder = join(fits ? preferred : "/tmp", `guardlint-${user}`);
  if (!existsSync(folder)) mkdirSync(folder, { recursive: true, mode: 0o700 });
  const stats = lstatSync(folder);
  if (!stats.isDirectory() || stats.uid !== user || (stats.mode & 0o077) !== 0)
    throw new Error(`${folder} is open to other users.`);
  return folder;
}
