import { getStats, readBytes } from "../../files/read.ts";
import { GuardlintError } from "../../support/errors.ts";
import { describeSize, MAX_TEXT_BYTES } from "../limits.ts";

/** A file as an edit tool reads it, with its BOM; `undefined` when absent. Throws past the size limit. */
export function readCurrentText(file: string): string | undefined {
  if ((getStats(file)?.size ?? 0) > MAX_TEXT_BYTES)
    throw new GuardlintError(`${file} is larger than ${describeSize(MAX_TEXT_BYTES)}.`);
  return readBytes(file)?.toString();
}
