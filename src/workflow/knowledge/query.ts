import { getStem, isOneSyllableNoun, isParticle } from "./korean.ts";
import { STOP_WORDS } from "./stop-words.ts";
import { getBigrams, getNounTerm, getWordTerms, isCjk, splitRuns } from "./terms.ts";

export interface Query {
  /** Each word that counts, with the terms that stand for it in the index. */
  words: { text: string; terms: string[] }[];
  /** The terms of all the words. */
  terms: string[];
  /**
   * The syllable pairs that were cut off as particles and endings. The cut is a guess, and a document that says 막으려면
   * as the query does is the likelier one. So they add to a score, though they alone find nothing.
   */
  endings: string[];
  /** Terms that stand side by side, as in `foo-bar`. A section that has them so counts for more. */
  pairs: [string, string][];
}

/** Each term costs a pass over its matches, so a pasted page is searched by its start. */
const MAX_WORDS = 32;
const MAX_TERMS = 128;

/** Any text gives a valid query, since only letters and digits reach SQLite, in quotes. `undefined`: it has none. */
export function parseQuery(text: string): Query | undefined {
  const runs = splitRuns(text);
  const meaningful = runs.filter((run) => !isStopWord(run));
  const chosen = [...new Set(meaningful.length > 0 ? meaningful : runs)].slice(0, MAX_WORDS);
  if (chosen.length === 0) return undefined;

  const words = chosen.map((run) => ({
    text: run,
    terms: isCjk(run) ? getCjkTerms(run) : [getWholeTerm(run)],
  }));
  const terms = [...new Set(words.flatMap((word) => word.terms))].slice(0, MAX_TERMS);
  const cut = new Set(chosen.filter(isCjk).flatMap(getBigrams));
  const endings = [...cut].slice(0, MAX_TERMS).filter((term) => !terms.includes(term));
  return { words, terms, endings, pairs: getPairs(runs.slice(0, MAX_WORDS)) };
}

/** An FTS5 query for any of the terms. */
export function toMatch(terms: readonly string[]): string {
  return terms.map((term) => `"${term}"`).join(" OR ");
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

function getPairs(runs: string[]): [string, string][] {
  return runs.slice(1).flatMap((run, index) => {
    const previous = runs[index] ?? "";
    return isCjk(previous) || isCjk(run) ? [] : [[getWholeTerm(previous), getWholeTerm(run)]];
  });
}
