import { getStats, readBytes } from "../../platform/files/read.ts";
import { MAX_LINTED_BYTES } from "../../project/limits.ts";
import { GuardlintError } from "../../platform/errors.ts";

/** A file as an edit tool reads it, with its BOM; `undefined` when absent. Throws past the size limit. */
export function readCurrentText(file: string): string | undefined {
  if ((getStats(file)?.size ?? 0) > MAX_LINTED_BYTES)
    throw new GuardlintError(`${file} is too large to check.`);
  return readBytes(file)?.toString();
}
