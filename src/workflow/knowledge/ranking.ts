import { groupBy } from "../../platform/group-by.ts";
import type { Database } from "./database.ts";
import { ABSENT_KEYS, SECTIONS_PER_DOCUMENT } from "./documents.ts";
import { toMatch, type Query } from "./query.ts";
import type { DocumentType } from "./types.ts";

export interface SearchOptions {
  type?: DocumentType;
  limit: number;
}

/** BM25's weights, against 1 for body text. */
const TITLE_WEIGHT = 5;
const HEADING_WEIGHT = 3;
/** How many more documents than asked for have their sections scored. */
const EXTRA_CANDIDATES = 50;
/** How many matches of a term in a section BM25 may go through. */
const SECTION_BUDGET = 6000;
/** How many terms, rarest first, choose a section where BM25 has not. */
const LOCATING_TERMS = 3;
const MANY_DOCUMENTS = 400;
const TIE_BREAKING_TERMS = 2;

interface Scored {
  key: number;
  score: number;
}

/** FTS5 queries: what a hit is scored by and, where that is more, what it must have. */
interface Matches {
  scored: string;
  required: string | null;
}

/** The best documents, each scored as a whole plus by its best section, with the keys of its sections, best first. */
export function rankDocuments(
  database: Database,
  query: Query,
  { type, limit }: SearchOptions,
): (Scored & { sections: number[] })[] {
  const { rare, common } = splitByBudget(database, query.terms);
  // Within one type, a term that is common overall may be the only one to match.
  const terms = [...rare, ...(type === undefined ? dropWeightless(database, common, limit) : common)];
  const endings = splitByBudget(database, query.endings).rare;
  const candidates = scoreDocuments(database, toMatches(terms, endings), type, limit + EXTRA_CANDIDATES);
  const phrases = query.pairs
    .filter((pair) => pair.every((term) => rare.includes(term)))
    .map((pair) => pair.join(" "));
  const scored =
    rare.length === 0 ? [] : scoreSections(database, toMatches([...rare, ...phrases], endings), candidates);
  const byDocument = groupBy(scored, ({ document }) => document);
  return candidates
    .map(({ key, score }) => ({ key, score: score + (byDocument.get(key)?.[0]?.score ?? 0) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, limit)
    .map(({ key, score }) => ({
      key,
      score,
      sections: byDocument.get(key)?.map((section) => section.key) ?? locateSections(database, key, common),
    }));
}

function toMatches(terms: string[], endings: string[]): Matches {
  return { scored: toMatch([...terms, ...endings]), required: endings.length === 0 ? null : toMatch(terms) };
}

/** The SQL condition for `Matches`. An AND within the FTS5 query would count the required terms twice. */
function matchIn(table: string): string {
  return `${table} MATCH :scored
    AND (:required IS NULL OR +rowid IN (SELECT rowid FROM ${table} WHERE ${table} MATCH :required))`;
}

function scoreDocuments(
  database: Database,
  matches: Matches,
  type: DocumentType | undefined,
  limit: number,
): Scored[] {
  // The plus keeps SQLite from running the whole query again for each key in the list.
  const ofType = type === undefined ? "" : "AND +rowid IN (SELECT key FROM documents WHERE type = :type)";
  return database.all<Scored>(
    `SELECT rowid AS key, -bm25(document_terms, ${TITLE_WEIGHT}, ${HEADING_WEIGHT}) AS score FROM document_terms
     WHERE ${matchIn("document_terms")} AND +rowid NOT IN (${ABSENT_KEYS}) ${ofType}
     ORDER BY score DESC, key DESC LIMIT :limit`,
    { ...matches, type, limit },
  );
}

/** The rarest terms that fit the budget, and the rest. In a large collection those take most of the time, and decide least. */
function splitByBudget(database: Database, terms: string[]): { rare: string[]; common: string[] } {
  const counted = database.all<{ term: string; matches: number }>(
    `SELECT value AS term, (
       SELECT count(*) FROM (SELECT 1 FROM section_terms WHERE section_terms MATCH '"' || value || '"' LIMIT ${SECTION_BUDGET + 1})
     ) AS matches FROM json_each(?) ORDER BY matches`,
    JSON.stringify(terms),
  );
  let spent = 0;
  const { length } = counted.filter(({ matches }) => (spent += matches) <= SECTION_BUDGET);
  const sorted = counted.map(({ term }) => term);
  return { rare: sorted.slice(0, length), common: sorted.slice(length) };
}

/** FTS5 gives a term that most documents have next to no weight, so in a large collection two of those will do. */
function dropWeightless(database: Database, terms: string[], limit: number): string[] {
  if (terms.length <= TIE_BREAKING_TERMS) return terms;
  const weightless = database.all<{ term: string }>(
    `SELECT value AS term FROM json_each(?)
     WHERE (SELECT count(*) FROM document_terms WHERE document_terms MATCH '"' || value || '"')
       > max(?, (SELECT count(*) / 2 FROM documents))`,
    JSON.stringify(terms),
    Math.max(limit, MANY_DOCUMENTS),
  );
  const dropped = new Set(weightless.slice(TIE_BREAKING_TERMS).map(({ term }) => term));
  return terms.filter((term) => !dropped.has(term));
}

/** One document's sections, by how many of the terms each has. A document that is found by a tag alone gives its first. */
function locateSections(database: Database, document: number, terms: string[]): number[] {
  const first = document * SECTIONS_PER_DOCUMENT;
  const found = database.all<{ key: number }>(
    `SELECT section_terms.rowid AS key FROM json_each(?) CROSS JOIN section_terms
     WHERE section_terms MATCH '"' || value || '"' AND section_terms.rowid BETWEEN ? AND ?
     GROUP BY section_terms.rowid ORDER BY count(*) DESC, section_terms.rowid`,
    JSON.stringify(terms.slice(0, LOCATING_TERMS)),
    // FTS5 seeks only to an integer, and a JavaScript number is bound as a float.
    BigInt(first),
    BigInt(first + SECTIONS_PER_DOCUMENT - 1),
  );
  return found.length === 0 ? [first] : found.map(({ key }) => key);
}

function scoreSections(
  database: Database,
  matches: Matches,
  documents: Scored[],
): (Scored & { document: number })[] {
  return database.all(
    `SELECT rowid / ${SECTIONS_PER_DOCUMENT} AS document, rowid AS key, -bm25(section_terms, ${HEADING_WEIGHT}) AS score
     FROM section_terms WHERE ${matchIn("section_terms")} AND document IN (SELECT value FROM json_each(:keys))
     ORDER BY score DESC, key`,
    { ...matches, keys: JSON.stringify(documents.map(({ key }) => key)) },
  );
}
