import { createHash } from "node:crypto";
import path from "node:path";
import * as v from "valibot";
import { readText } from "../platform/files/read.ts";
import { parseStored } from "../platform/files/validated-json.ts";
import type { Plan } from "./plan.ts";

export const RECORD_FILE = ".guardlint/install.json";
const RECORD_VERSION = 1;

const strings = v.optional(v.array(v.string()), () => []);

const recordSchema = v.object({
  version: v.literal(RECORD_VERSION),
  agents: strings,
  workflow: v.optional(v.boolean(), false),
  /** Shared files that did not exist before, and go when nothing is left in them. */
  created: strings,
  /** The ESLint configs that got the preset from `init`. */
  eslintConfigs: strings,
  /** Whole files that `init` wrote, each with a hash that tells whether someone has changed it since. */
  copies: v.optional(v.record(v.string(), v.string()), () => ({})),
  /** By settings file, the deny rules of ours that it held already. */
  earlierDenyRules: v.optional(v.record(v.string(), v.array(v.string())), () => ({})),
});

/** What `init` chose and added, so that a second run and `--uninstall` can tell its entries from the project's. */
export type InstallRecord = v.InferOutput<typeof recordSchema>;

export function loadRecord(root: string): InstallRecord {
  const text = readText(path.join(root, RECORD_FILE));
  if (text === undefined) return v.parse(recordSchema, { version: RECORD_VERSION });
  return parseStored(RECORD_FILE, text, recordSchema, RECORD_VERSION);
}

export function planRecord(plan: Plan, record: InstallRecord): void {
  plan.edit(RECORD_FILE, "what init added, for --uninstall", (text) => {
    // The project's formatter may have laid it out another way.
    const isSame = text !== undefined && JSON.stringify(JSON.parse(text)) === JSON.stringify(record);
    return isSame ? text : `${JSON.stringify(record, null, 2)}\n`;
  });
}

export function addOnce(list: string[], item: string): void {
  if (!list.includes(item)) list.push(item);
}

export function without<T>(values: Record<string, T>, key: string): Record<string, T> {
  return Object.fromEntries(Object.entries(values).filter(([name]) => name !== key));
}

export function hashText(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 16);
}
