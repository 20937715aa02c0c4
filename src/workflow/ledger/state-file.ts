import type * as v from "valibot";
import { readText } from "../../platform/files/read.ts";
import { parseStored } from "../../platform/files/validated-json.ts";

export const STATE_VERSION = 1;

/** One of the workflow's uncommitted files in git's directory, or `undefined` when it is absent. */
export function readStateFile<Schema extends v.GenericSchema>(
  file: string,
  schema: Schema,
): v.InferOutput<Schema> | undefined {
  const text = readText(file);
  return text === undefined ? undefined : parseStored(file, text, schema, STATE_VERSION);
}
