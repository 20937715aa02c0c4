import { parseStore } from "../../../analysis/memory/format.ts";
import { toOneLine } from "../../../platform/markdown/escape.ts";
import { MEMORY_STORE } from "../../../project/paths/memory.ts";
import { describeEntry } from "../../memory/render.ts";
import type { Database } from "../database.ts";
import { indexDocument } from "../indexing.ts";
import { deriveId } from "../row.ts";

const LONG_TITLE = /^(.{100}).+/u;

/** Makes each entry of the memory a document. */
export function indexMemory(database: Database, text: string): void {
  // A merge can leave two entries with one number, or one entry twice.
  const entries = new Map(parseStore(text).entries.map((entry) => [deriveId(MEMORY_STORE, entry), entry]));
  for (const [id, entry] of entries) {
    const { type, tags, created_at } = entry;
    const title = toOneLine(entry.text).replace(LONG_TITLE, "$1…");
    indexDocument(database, {
      summary: { id, type: "memory", title, tags, tickets: [], source: MEMORY_STORE, created_at },
      body: `[#${entry.id}] ${type}: ${describeEntry(entry)}`,
    });
  }
}
