import { constants } from "node:buffer";
import { gunzipSync, gzipSync } from "node:zlib";
import * as v from "valibot";
import { parseStored } from "../../../platform/files/validated-json.ts";
import { getErrorMessage, GuardlintError } from "../../../platform/errors.ts";
import { getRevision, type Row } from "../row.ts";
import { rowSchema } from "../row-schema.ts";

const VERSION = 1;

const intactRow = v.pipe(
  rowSchema,
  v.check((row) => isIntact(row), "its content does not match its revision"),
);
const snapshotSchema = v.strictObject({ version: v.literal(VERSION), rows: v.array(intactRow) });

/** Rows only: the index is several times their size, and each machine builds its own. */
export function encodeSnapshot(rows: Row[]): Buffer {
  // SQLite has no checksums, and every other machine would refuse the whole snapshot for this row.
  const damaged = rows.find((row) => !isIntact(row));
  if (damaged) {
    throw new GuardlintError(
      `Row ${damaged.id} of docs.db is damaged, so nothing was pushed. Mend it with \`guardlint docs edit\`, or remove it.`,
    );
  }
  return gzipSync(JSON.stringify({ version: VERSION, rows }));
}

/** Throws unless the whole download is sound. */
export function decodeSnapshot(bytes: Buffer, name: string): Row[] {
  let text: string;
  try {
    text = gunzipSync(bytes, { maxOutputLength: constants.MAX_STRING_LENGTH }).toString();
  } catch (cause) {
    throw new GuardlintError(
      `${name} is corrupt (${getErrorMessage(cause)}), and no row was changed. Restore that object, or delete it and sync again from each machine.`,
      { cause },
    );
  }
  return parseStored(name, text, snapshotSchema, VERSION).rows;
}

function isIntact({ history, content }: Row): boolean {
  return history.at(-1) === getRevision(content);
}
