import { parseOutline } from "../../platform/markdown/outline.ts";
import { ANTI_PATTERNS_FILE } from "../../project/paths/memory.ts";
import { setState, type Database } from "./database.ts";
import { indexDocument, removeFromIndex } from "./indexing.ts";
import { deriveId } from "./row.ts";
import { toPlainHeading } from "./sections.ts";

export const ANTI_PATTERNS_HEADER = "# Anti-patterns\n\nWhat has already failed here. Do not repeat it.\n";

/** Makes each `##` section of the file a document of its own. They are no rows: git shares the file. */
export function indexAntiPatterns(database: Database, text: string): void {
  for (const { id } of database.all<{ id: string }>("SELECT id FROM documents WHERE type = 'anti-pattern'")) {
    removeFromIndex(database, id);
  }
  const { lines, headings } = parseOutline(text);
  const starts = [{ start: 0, text: "Anti-patterns" }, ...headings.filter(({ level }) => level <= 2)];
  const seen = new Map<string, number>();
  for (const [index, { start, text: heading }] of starts.entries()) {
    const body = lines.slice(start, starts[index + 1]?.start).join("");
    if (ANTI_PATTERNS_HEADER.includes(body.trim())) continue;
    const title = toPlainHeading(heading);
    seen.set(title, (seen.get(title) ?? 0) + 1);
    const id = deriveId(ANTI_PATTERNS_FILE, title, seen.get(title));
    indexDocument(database, {
      summary: { id, type: "anti-pattern", title, tags: [], tickets: [], source: ANTI_PATTERNS_FILE },
      body,
    });
  }
  setState(database, "anti-patterns", text);
}
