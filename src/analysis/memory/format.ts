import * as v from "valibot";
import { nonEmptyString } from "../../project/config/fields.ts";
import { parseStored } from "../../platform/files/validated-json.ts";
import { GuardlintError } from "../../platform/errors.ts";
import { hasConflictHunk } from "./conflict-hunks.ts";
import { MEMORY_STORE } from "../../project/paths/memory.ts";

export const ENTRY_TYPES = ["decision", "rejected", "bug", "convention", "note"] as const;
const VERSION = 1;

const entryId = v.pipe(v.number(), v.safeInteger(), v.minValue(1));

// Strict, because a key that we do not know would be lost in the next write.
const entrySchema = v.strictObject({
  id: entryId,
  type: v.picklist(ENTRY_TYPES),
  text: nonEmptyString,
  reason: v.optional(v.string()),
  tags: v.optional(v.array(nonEmptyString), () => []),
  bans: v.optional(v.array(nonEmptyString), () => []),
  created_at: v.optional(v.string()),
});

const storeSchema = v.strictObject({
  version: v.literal(VERSION),
  next_id: entryId,
  entries: v.array(entrySchema),
});

export type Entry = v.InferOutput<typeof entrySchema>;
export type EntryType = Entry["type"];
export type Store = v.InferOutput<typeof storeSchema>;

export function createStore(): Store {
  return { version: VERSION, next_id: 1, entries: [] };
}

/** Throws on a damaged or newer store. A counter that a merge left behind the ids is moved past them. */
export function parseStore(text: string, name: string = MEMORY_STORE): Store {
  if (hasConflictHunk(text)) {
    throw new GuardlintError(
      `${name} has an unresolved merge conflict. \`guardlint memory sync\` resolves it. If the file was staged like this, first run \`git checkout --merge ${MEMORY_STORE}\`.`,
    );
  }
  const store = parseStored(name, text, storeSchema, VERSION);
  return { ...store, next_id: store.entries.reduce((next, { id }) => Math.max(next, id + 1), store.next_id) };
}

/** An id as people type it: `3` or `#3`. */
export function parseEntryId(argument: string): number | undefined {
  return /^#?\d+$/.test(argument) ? Number(argument.replace("#", "")) : undefined;
}
