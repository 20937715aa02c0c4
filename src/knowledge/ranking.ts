import { groupBy } from "../support/group-by.ts";
import type { Database } from "./database.ts";
import { SECTIONS_PER_DOCUMENT } from "./documents.ts";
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
/** How many matches of a term in a document the scoring of sections may go through. */
const SECTION_BUDGET = 8000;

interface Scored {
  key: number;
  score: number;
}

/** The best documents, each scored as a whole plus by its best section, with the keys of its sections, best first. */
export function rankDocuments(
  database: Database,
  query: Query,
  { type, limit }: SearchOptions,
): (Scored & { sections: number[] })[] {
  const candidates = scoreDocuments(database, toMatch(query.terms), type, limit + EXTRA_CANDIDATES);
  const terms = chooseSectionTerms(database, query.terms);
  const phrases = query.pairs
    .filter((pair) => pair.every((term) => terms.includes(term)))
    .map((pair) => pair.join(" "));
  const byDocument = groupBy(
    scoreSections(database, toMatch([...terms, ...phrases]), candidates),
    ({ document }) => document,
  );
  return candidates
    .map(({ key, score }) => {
      // A document that is found by a tag alone has no section that matches.
      const sections = byDocument.get(key) ?? [{ key: key * SECTIONS_PER_DOCUMENT, score: 0 }];
      return {
        key,
        score: score + (sections[0]?.score ?? 0),
        sections: sections.map((section) => section.key),
      };
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, limit);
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
    `SELECT rowid AS key, -bm25(document_terms, ${TITLE_WEIGHT}, ${HEADING_WEIGHT}) AS score FROM document_terms
     WHERE document_terms MATCH :match ${ofType} ORDER BY score DESC, key DESC LIMIT :limit`,
    { match, type, limit },
  );
}

/** The rarest terms that fit the budget. In a large collection the commonest take most of the time, and decide least. */
function chooseSectionTerms(database: Database, terms: string[]): string[] {
  const count = (sql: string, ...parameters: string[]) =>
    database.all<{ count: number }>(sql, ...parameters)[0]?.count ?? 0;
  if (count("SELECT count(*) AS count FROM documents") * terms.length <= SECTION_BUDGET) return terms;
  const counted = terms.map((term) => ({
    term,
    matches: count(
      "SELECT count(*) AS count FROM document_terms WHERE document_terms MATCH ?",
      toMatch([term]),
    ),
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

function scoreSections(
  database: Database,
  match: string,
  documents: Scored[],
): (Scored & { document: number })[] {
  return database.all(
    `SELECT rowid / ${SECTIONS_PER_DOCUMENT} AS document, rowid AS key, -bm25(section_terms, ${HEADING_WEIGHT}) AS score
     FROM section_terms WHERE section_terms MATCH ? AND document IN (SELECT value FROM json_each(?))
     ORDER BY score DESC, key`,
    match,
    JSON.stringify(documents.map(({ key }) => key)),
  );
}
