import { isOneSyllableNoun } from "./korean.ts";

const CJK = String.raw`\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uac00-\ud7a3`;
const CJK_START = new RegExp(`^[${CJK}]`);
/** A language name such as C++ or F#, a run of CJK letters, or a run of other letters and digits. */
const RUN = new RegExp(
  String.raw`[A-Za-z](?:\+\+|#)(?!\w)|[${CJK}]+|(?:(?![${CJK}])[\p{L}\p{N}\p{M}])+`,
  "gu",
);
const ASCII_RUN = /[A-Za-z](?:\+\+|#)(?!\w)|[A-Za-z0-9]+/g;
const CAMEL_CASE_JOINT = /(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/;

/** Cuts text wherever the script changes, so that `React를` gives `React` and `를`. */
export function splitRuns(text: string): string[] {
  // Unicode classes are slow both to compile and to run, and most lines have no need of them.
  return (/[^\t-~]/.test(text) ? text.normalize("NFKC").match(RUN) : text.match(ASCII_RUN)) ?? [];
}

export function isCjk(run: string): boolean {
  return CJK_START.test(run);
}

/** Korean glues particles to its words, and Chinese and Japanese have no spaces, so these match by letter pairs. */
export function getBigrams(run: string): string[] {
  return Array.from({ length: run.length - 1 }, (_, index) => run.slice(index, index + 2));
}

/** Stands for a one-syllable noun, bare or with a particle: 키 and 키를, but not 키보드. */
export function getNounTerm(syllable: string): string {
  return `${syllable}1`;
}

/** A word and, for a name such as `useLayoutEffect`, the words in it. SQLite folds their case and stems them. */
export function getWordTerms(run: string): string[] {
  const parts = run.split(CAMEL_CASE_JOINT);
  return parts.length > 1 ? [run, ...parts] : [run.replace("++", "plusplus").replace("#", "sharp")];
}

/** Text as the index takes it: terms with spaces between them. */
export function toIndexText(text: string): string {
  return text
    .split("\n")
    .flatMap((line) => splitRuns(line).flatMap((run) => (isCjk(run) ? getCjkTerms(run) : getWordTerms(run))))
    .join(" ");
}

function getCjkTerms(run: string): string[] {
  const first = run.charAt(0);
  // A Korean word begins after a space. In Chinese and Japanese, any letter may be one.
  const singles = first >= "가" ? [first] : run.split("");
  return [...singles, ...(isOneSyllableNoun(run) ? [getNounTerm(first)] : []), ...getBigrams(run)];
}
