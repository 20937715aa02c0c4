import { TOKENIZER, type Database } from "./database.ts";
import { toIndexText } from "./terms.ts";

const SNIPPET_LENGTH = 200;
/** A sentence, a line, or as many words of a long one as fit. */
const PASSAGE = /\S.{0,120}?(?:[.!?](?=\s)|。|$)|\S.{0,120}(?=\s)|\S{1,120}/gmu;

/**
 * For each text, its passage that matches best and what follows it, in the original words. The passages go into a
 * temporary index, so that they match exactly as the search did.
 */
export function createSnippets(database: Database, match: string, texts: string[]): string[] {
  database.run(
    `CREATE VIRTUAL TABLE temp.passages USING fts5(terms, text UNINDEXED, place UNINDEXED, ${TOKENIZER})`,
  );
  const passages = texts.map((text) => text.replace(/^ {0,3}(?:#{1,6} .*|```.*)/gm, "").match(PASSAGE) ?? []);
  for (const [text, list] of passages.entries()) {
    for (const [place, passage] of list.entries()) {
      database.run("INSERT INTO passages VALUES (?, ?, ?)", toIndexText(passage), text, place);
    }
  }
  const found = database.all<{ text: number; place: number }>(
    "SELECT text, place FROM passages WHERE passages MATCH ? ORDER BY bm25(passages) DESC, place DESC",
    match,
  );
  database.run("DROP TABLE temp.passages");

  const best = new Map(found.map(({ text, place }) => [text, place]));
  return passages.map((list, text) => {
    const rest = list.slice(best.get(text)).join(" ").replace(/\s+/g, " ");
    if (rest.length <= SNIPPET_LENGTH) return rest;
    return `${rest.slice(0, SNIPPET_LENGTH).replace(/ \S{0,20}$|[\ud800-\udbff]$/, "")}…`;
  });
}
