import { constants } from "node:buffer";
import { gunzipSync, gzipSync } from "node:zlib";
import * as v from "valibot";
import { parseStored } from "../../../platform/files/validated-json.ts";
import { getErrorMessage, GuardlintError } from "../../../platform/errors.ts";
import { getRevision, ID_PATTERN, type Row } from "../row.ts";
import { ROW_TYPES } from "../types.ts";

const VERSION = 1;

const id = v.pipe(v.string(), v.regex(ID_PATTERN));
const strings = v.array(v.string());
const rowType = v.picklist(ROW_TYPES);

const rowSchema = v.pipe(
  v.strictObject({
    id,
    history: strings,
    content: v.optional(
      v.strictObject({
        type: rowType,
        title: v.string(),
        body: v.string(),
        tags: strings,
        tickets: strings,
        status: v.optional(v.string()),
        links: strings,
        supersedes: strings,
        // Not `v.record`, which would drop a key such as "constructor", and so change the revision.
        extra: v.custom<Record<string, unknown>>((value) => typeof value === "object" && value !== null),
      }),
    ),
    source: v.optional(v.string()),
    imported: v.optional(
      v.strictObject({
        revision: v.string(),
        checkout: v.optional(v.string()),
        type: v.optional(rowType),
        tickets: v.optional(strings),
      }),
    ),
    conflict_of: v.optional(v.string()),
    created_at: v.string(),
    updated_at: v.string(),
  }),
  v.check((row) => isIntact(row), "its content does not match its revision"),
);

const snapshotSchema = v.strictObject({ version: v.literal(VERSION), rows: v.array(rowSchema) });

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
