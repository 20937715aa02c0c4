import { parseOutline } from "../../../platform/markdown/outline.ts";
import { ANTI_PATTERNS_FILE } from "../../../project/paths/memory.ts";
import type { Database } from "../database.ts";
import { indexDocument } from "../indexing.ts";
import { deriveId } from "../row.ts";
import { toPlainHeading } from "../sections.ts";

export const ANTI_PATTERNS_HEADER = "# Anti-patterns\n\nWhat has already failed here. Do not repeat it.\n";

/** Makes each `##` section of the file a document of its own. */
export function indexAntiPatterns(database: Database, text: string): void {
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
}
