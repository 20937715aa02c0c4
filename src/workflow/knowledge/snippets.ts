import { TOKENIZER, type Database } from "./database.ts";
import type { Section } from "./sections.ts";
import { toIndexText } from "./terms.ts";

interface Quote {
  heading: string;
  snippet: string;
  /** False when only the heading or the title matches, and the snippet is just the section's start. */
  isMatch: boolean;
}

const SNIPPET_LENGTH = 200;
/** A sentence, a line, or as many words of a long one as fit. */
const PASSAGE = /\S.{0,120}?(?:[.!?](?=\s)|。|$)|\S.{0,120}(?=\s)|\S{1,120}/gmu;

/**
 * For each section, its passage that matches best and what follows it, in the original words. The passages go into a
 * temporary index, so that they match exactly as the search did.
 */
export function createSnippets(database: Database, match: string, sections: Section[]): Map<Section, Quote> {
  database.run(
    `CREATE VIRTUAL TABLE temp.passages USING fts5(terms, section UNINDEXED, place UNINDEXED, ${TOKENIZER})`,
  );
  const passages = sections.map(
    ({ text }) => text.replace(/^ {0,3}(?:#{1,6} .*|```.*)/gm, "").match(PASSAGE) ?? [],
  );
  for (const [section, list] of passages.entries()) {
    for (const [place, passage] of list.entries()) {
      database.run("INSERT INTO passages VALUES (?, ?, ?)", toIndexText(passage), section, place);
    }
  }
  const found = database.all<{ section: number; place: number }>(
    "SELECT section, place FROM passages WHERE passages MATCH ? ORDER BY bm25(passages) DESC, place DESC",
    match,
  );
  database.run("DROP TABLE temp.passages");

  const best = new Map(found.map(({ section, place }) => [section, place]));
  return new Map(
    sections.map((section, index) => {
      const snippet = shorten(passages[index]?.slice(best.get(index)).join(" ") ?? "");
      return [section, { heading: section.heading, snippet, isMatch: best.has(index) }];
    }),
  );
}

function shorten(passages: string): string {
  const text = passages.replace(/\s+/g, " ");
  if (text.length <= SNIPPET_LENGTH) return text;
  return `${text.slice(0, SNIPPET_LENGTH).replace(/ \S{0,20}$|[\ud800-\udbff]$/, "")}…`;
}
