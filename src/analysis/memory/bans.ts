import path from "node:path";
import { readSource } from "../../platform/files/read.ts";
import { parseEntryId, parseStore, type Entry } from "./format.ts";
import { MEMORY_STORE } from "../../project/paths/memory.ts";

/** The packages that the entry named in `memory remove <id>` bans. */
export function getBansOfEntry(root: string, idArgument: string): string[] {
  const id = parseEntryId(idArgument);
  return getEnforcedEntries(() => readSource(path.join(root, MEMORY_STORE)))
    .filter((entry) => entry.id === id)
    .flatMap((entry) => entry.bans);
}

/** The packages that one text of the store bans and the next does not. `undefined` is an absent file. */
export function getDroppedBans(before: string | undefined, after: string | undefined): string[] {
  const getBans = (text: string | undefined) =>
    new Set(getEnforcedEntries(() => text?.replace(/^\uFEFF/, "")).flatMap((entry) => entry.bans));
  const kept = getBans(after);
  return [...getBans(before)].filter((name) => !kept.has(name));
}

/** A store that cannot be read enforces nothing. */
function getEnforcedEntries(read: () => string | undefined): Entry[] {
  try {
    const text = read();
    return text === undefined ? [] : parseStore(text).entries;
  } catch {
    return [];
  }
}
