import { getStem, isOneSyllableNoun, isParticle } from "./korean.ts";
import { STOP_WORDS } from "./stop-words.ts";
import { getBigrams, getNounTerm, getWordTerms, isCjk, splitRuns } from "./terms.ts";

export interface Query {
  /** An FTS5 query that matches any of the words. */
  match: string;
  /** Each word that counts, with a query for it alone. */
  words: { text: string; match: string }[];
}

/** Each term costs a pass over its matches, so a pasted page is searched by its start. */
const MAX_WORDS = 32;
const MAX_WORD_LENGTH = 64;

/** Any text gives a valid query, since only letters and digits reach SQLite, in quotes. `undefined`: it has none. */
export function parseQuery(text: string): Query | undefined {
  const runs = splitRuns(text).map((run) => run.slice(0, MAX_WORD_LENGTH));
  const meaningful = runs.filter((run) => !isStopWord(run));
  const chosen = [...new Set(meaningful.length > 0 ? meaningful : runs)].slice(0, MAX_WORDS);
  if (chosen.length === 0) return undefined;

  const words = chosen.map((run) => ({
    text: run,
    terms: isCjk(run) ? getCjkTerms(run) : [getWholeTerm(run)],
  }));
  return {
    match: toMatch([...words.flatMap(({ terms }) => terms), ...getPhrases(runs, new Set(chosen))]),
    words: words.map(({ text: word, terms }) => ({ text: word, match: toMatch(terms) })),
  };
}

function isStopWord(run: string): boolean {
  return STOP_WORDS.has(run.toLowerCase()) || isParticle(run);
}

function getWholeTerm(run: string): string {
  return getWordTerms(run)[0] ?? run;
}

function getCjkTerms(run: string): string[] {
  if (run.length === 1) return [run, getNounTerm(run)];
  // 결과 may be a noun, or 결 with a particle: spelling cannot tell, so both are looked for.
  if (isOneSyllableNoun(run)) return [getNounTerm(run.charAt(0)), run.slice(0, 2)];
  const stem = getStem(run);
  return stem.length === 1 ? [stem] : getBigrams(stem);
}

/** Words that stand together in the query, as in `foo-bar` or `useFormStatus`, count for more where they do in a text. */
function getPhrases(runs: string[], chosen: Set<string>): string[] {
  const isWord = (run: string | undefined): run is string =>
    run !== undefined && chosen.has(run) && !isCjk(run);
  return runs.flatMap((run, index) => {
    if (!isWord(run)) return [];
    const next = runs[index + 1];
    const parts = getWordTerms(run).slice(1);
    return [
      parts.length > 0 ? parts.join(" ") : [],
      isWord(next) ? `${getWholeTerm(run)} ${getWholeTerm(next)}` : [],
    ].flat();
  });
}

function toMatch(terms: string[]): string {
  return Array.from(new Set(terms), (term) => `"${term}"`).join(" OR ");
}
