import type { Database } from "./database.ts";
import type { Summary } from "./types.ts";

/** A section's key is its document's key times this, plus its place. No body within the size limit has as many. */
export const SECTIONS_PER_DOCUMENT = 2 ** 22;

/** The documents whose imported file is not in this worktree. Only their id still finds them. */
export const ABSENT_KEYS = `SELECT key FROM documents
  WHERE id IN (SELECT value FROM json_each((SELECT state.value FROM state WHERE name = 'absent')))`;

/** A record also counts as superseded when only the one that replaced it says so. */
const SUMMARIES = `
  SELECT key, summary, EXISTS (
    SELECT 1 FROM names JOIN links USING (name)
    WHERE names.document = key AND links.document != key AND kind = 'supersedes'
      AND links.document NOT IN (${ABSENT_KEYS})
  ) AS is_replaced
  FROM documents`;

/** The documents that meet an SQL condition on the `documents` table, by key. */
export function selectSummaries(
  database: Database,
  condition: string,
  ...parameters: unknown[]
): Map<number, Summary> {
  const found = database.all<{ key: number; summary: string; is_replaced: number }>(
    `${SUMMARIES} WHERE ${condition}`,
    ...parameters,
  );
  return new Map(
    found.map(({ key, summary: json, is_replaced }) => {
      const summary = JSON.parse(json) as Summary;
      return [key, { ...summary, superseded: summary.superseded || is_replaced === 1 }];
    }),
  );
}

export function getSummaries(database: Database, keys: number[]): Map<number, Summary> {
  const condition = `key IN (SELECT value FROM json_each(?)) AND key NOT IN (${ABSENT_KEYS})`;
  return selectSummaries(database, condition, JSON.stringify(keys));
}

export function isEmpty(database: Database): boolean {
  return database.all(`SELECT 1 FROM documents WHERE key NOT IN (${ABSENT_KEYS}) LIMIT 1`).length === 0;
}

export function getBody(database: Database, key: number): string {
  const sections = database.all<{ text: string }>(
    "SELECT text FROM sections WHERE key >= ? AND key < ? ORDER BY key",
    key * SECTIONS_PER_DOCUMENT,
    (key + 1) * SECTIONS_PER_DOCUMENT,
  );
  return sections.map(({ text }) => text).join("");
}
