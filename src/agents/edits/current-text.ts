import { getStats, readBytes } from "../../files/read.ts";
import { MAX_LINTED_BYTES } from "../../lint/limits.ts";
import { GuardlintError } from "../../support/errors.ts";

/** A file as an edit tool reads it, with its BOM; `undefined` when absent. Throws past the size limit. */
export function readCurrentText(file: string): string | undefined {
  if ((getStats(file)?.size ?? 0) > MAX_LINTED_BYTES)
    throw new GuardlintError(`${file} is too large to check.`);
  return readBytes(file)?.toString();
}
