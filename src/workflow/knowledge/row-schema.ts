import * as v from "valibot";
import { ID_PATTERN } from "./row.ts";
import { ROW_TYPES } from "./types.ts";

const id = v.pipe(v.string(), v.regex(ID_PATTERN));
const strings = v.array(v.string());
const rowType = v.picklist(ROW_TYPES);

export const rowSchema = v.strictObject({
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
});
