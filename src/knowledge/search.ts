import type { Database } from "./database.ts";
import { getSummaries, SECTIONS_PER_DOCUMENT } from "./documents.ts";
import { parseQuery, toMatch } from "./query.ts";
import { createSnippets } from "./snippets.ts";
import type { DocumentType, Summary } from "./types.ts";

export interface Hit extends Summary {
  /** Of the section that matches best. */
  heading: string;
  snippet: string;
  /** The query's words that the document has. One is enough for a hit. */
  matched: string[];
  score: number;
}

export interface SearchOptions {
  type?: DocumentType;
  limit: number;
}

/** BM25's weights for a title, a heading and body text. */
const WEIGHTS = "5, 3, 1";
/** How many more documents than asked for have their sections scored. */
const EXTRA_CANDIDATES = 50;
/** How many matches of a term in a document the scoring of sections may go through. */
const SECTION_BUDGET = 8000;

interface Scored {
  key: number;
  score: number;
}

/** Ranks each document by its score as a whole plus that of its best section. */
export function search(database: Database, text: string, { type, limit }: SearchOptions): Hit[] {
  const query = parseQuery(text);
  if (!query) return [];
  return database.read(() => {
    const candidates = scoreDocuments(database, toMatch(query.terms), type, limit + EXTRA_CANDIDATES);
    const terms = chooseSectionTerms(database, query.terms);
    const phrases = query.pairs.filter((pair) => pair.every((term) => terms.includes(term))).map((pair) => pair.join(" "));
    const bestSections = scoreSections(database, toMatch([...terms, ...phrases]), candidates);
    const top = candidates
      .map(({ key, score }) => ({ key, score: score + (bestSections.get(key)?.score ?? 0) }))
      .sort((a, b) => b.score - a.score)
      .slice(0, limit);

    const keys = top.map(({ key }) => key);
    const summaries = getSummaries(database, keys);
    const sections = keys.map((key) =>
      getSection(database, bestSections.get(key)?.key ?? key * SECTIONS_PER_DOCUMENT),
    );
    const snippets = createSnippets(
      database,
      toMatch(query.terms),
      sections.map((section) => section.text),
    );
    const holders = query.words.map((word) => ({
      word: word.text,
      keys: findHolders(database, toMatch(word.terms), keys),
    }));

    return top.flatMap(({ key, score }, index) => {
      const summary = summaries.get(key);
      const matched = holders.filter((holder) => holder.keys.has(key)).map(({ word }) => word);
      const found = { heading: sections[index]?.heading ?? "", snippet: snippets[index] ?? "", matched };
      return summary ? { ...summary, ...found, score: Number(score.toPrecision(4)) } : [];
    });
  });
}

function scoreDocuments(
  database: Database,
  match: string,
  type: DocumentType | undefined,
  limit: number,
): Scored[] {
  // The plus keeps SQLite from running the whole query again for each key in the list.
  const ofType = type === undefined ? "" : "AND +rowid IN (SELECT key FROM documents WHERE type = :type)";
  return database.all<Scored>(
    `SELECT rowid AS key, -bm25(document_terms, ${WEIGHTS}) AS score FROM document_terms
     WHERE document_terms MATCH :match ${ofType} ORDER BY score DESC, key DESC LIMIT :limit`,
    { match, type, limit },
  );
}

/** The rarest terms that fit the budget. In a large collection the commonest take most of the time, and decide least. */
function chooseSectionTerms(database: Database, terms: string[]): string[] {
  const count = (sql: string, ...parameters: string[]) => database.all<{ count: number }>(sql, ...parameters)[0]?.count ?? 0;
  if (count("SELECT count(*) AS count FROM documents") * terms.length <= SECTION_BUDGET) return terms;
  const counted = terms.map((term) => ({
    term,
    matches: count("SELECT count(*) AS count FROM document_terms WHERE document_terms MATCH ?", toMatch([term])),
  }));
  let spent = 0;
  return counted
    .sort((a, b) => a.matches - b.matches)
    .filter(({ matches }) => {
      const isFirst = spent === 0;
      spent += matches;
      return isFirst || spent <= SECTION_BUDGET;
    })
    .map(({ term }) => term);
}

function scoreSections(database: Database, match: string, documents: Scored[]): Map<number, Scored> {
  const sections = database.all<Scored & { document: number }>(
    `SELECT rowid / ${SECTIONS_PER_DOCUMENT} AS document, rowid AS key, -bm25(section_terms, ${WEIGHTS}) AS score
     FROM section_terms WHERE section_terms MATCH ? AND document IN (SELECT value FROM json_each(?))
     ORDER BY score, key DESC`,
    match,
    JSON.stringify(documents.map(({ key }) => key)),
  );
  return new Map(sections.map((section) => [section.document, section]));
}

function getSection(database: Database, key: number): { heading: string; text: string } {
  const [section] = database.all<{ heading: string; text: string }>(
    "SELECT heading, text FROM sections WHERE key = ?",
    key,
  );
  return section ?? { heading: "", text: "" };
}

function findHolders(database: Database, match: string, keys: number[]): Set<number> {
  const holders = database.all<{ key: number }>(
    "SELECT rowid AS key FROM document_terms WHERE document_terms MATCH ? AND rowid IN (SELECT value FROM json_each(?))",
    match,
    JSON.stringify(keys),
  );
  return new Set(holders.map(({ key }) => key));
}
