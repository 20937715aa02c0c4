import type { Database } from "./database.ts";
import { getSummaries, SECTIONS_PER_DOCUMENT } from "./documents.ts";
import { parseQuery, toMatch } from "./query.ts";
import { rankDocuments, type SearchOptions } from "./ranking.ts";
import type { Section } from "./sections.ts";
import { createSnippets } from "./snippets.ts";
import type { Summary } from "./types.ts";

export interface Hit extends Summary {
  /** Of the section that matches best. */
  heading: string;
  snippet: string;
  /** The query's words that the document has. One is enough for a hit. */
  matched: string[];
  score: number;
}

export function search(database: Database, text: string, options: SearchOptions): Hit[] {
  const query = parseQuery(text);
  if (!query) return [];
  return database.read(() => {
    const ranked = rankDocuments(database, query, options);
    const keys = ranked.map(({ key }) => key);
    const summaries = getSummaries(database, keys);
    const sections = ranked.map((hit) => getSectionsToQuote(database, hit.sections));
    const snippets = createSnippets(database, toMatch(query.terms), sections.flat());
    const holders = query.words.map((word) => ({
      word: word.text,
      keys: findHolders(database, toMatch(word.terms), keys),
    }));

    return ranked.flatMap(({ key, score }, index) => {
      const quotes = sections[index]?.flatMap((section) => snippets.get(section) ?? []) ?? [];
      const quote =
        quotes.find(({ isMatch }) => isMatch) ?? quotes.find(({ snippet }) => snippet) ?? quotes[0];
      const matched = holders.filter((holder) => holder.keys.has(key)).map(({ word }) => word);
      const found = { heading: quote?.heading ?? "", snippet: quote?.snippet ?? "", matched };
      const summary = summaries.get(key);
      return summary ? { ...summary, ...found, score: Number(score.toPrecision(4)) } : [];
    });
  });
}

/** The best section, and the next if that is the first, which may owe its place to the title alone. */
function getSectionsToQuote(database: Database, keys: number[]): Section[] {
  const isFirst = (keys[0] ?? 0) % SECTIONS_PER_DOCUMENT === 0;
  return keys
    .slice(0, isFirst ? 2 : 1)
    .flatMap((key) => database.all<Section>("SELECT heading, text FROM sections WHERE key = ?", key));
}

function findHolders(database: Database, match: string, keys: number[]): Set<number> {
  const holders = database.all<{ key: number }>(
    "SELECT rowid AS key FROM document_terms WHERE document_terms MATCH ? AND rowid IN (SELECT value FROM json_each(?))",
    match,
    JSON.stringify(keys),
  );
  return new Set(holders.map(({ key }) => key));
}
