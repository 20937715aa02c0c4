import { getPlural, isWordCharacter, isWordContinued } from "./english.ts";
import { foldTerm } from "./fold.ts";
import { isHangul, isKoreanWord } from "./korean.ts";
import type { GlossaryEntry } from "./parse.ts";
import { findMachineText } from "./placeholders.ts";
import { findLastStartingBy, type Span } from "./rewrite.ts";

export interface TermMatch extends Span {
  entry: GlossaryEntry;
  isPlural: boolean;
}

/** Finds the banned terms in folded text, in order and without overlaps. */
export type Matcher = (text: string) => TermMatch[];

/** One spelling to look for. A preferred term has no `entry`: it shields the banned terms inside it. */
interface Spelling {
  text: string;
  entry?: GlossaryEntry;
  isPlural: boolean;
}

interface TrieNode {
  next?: Map<string, TrieNode>;
  spellings?: Spelling[];
}

/** All terms share one trie, so the time for a text does not depend on how many there are. */
export function createMatcher(entries: readonly GlossaryEntry[]): Matcher {
  const root: TrieNode = {};
  for (const entry of entries) {
    addTerm(root, entry.term, entry);
    for (const preferred of entry.use) addTerm(root, preferred);
  }

  return (text) => {
    const lower = text.toLowerCase();
    const matches: TermMatch[] = [];
    let machineText: Span[][] | undefined;
    let shieldedUntil = 0;
    for (let start = 0; start < lower.length; start++) {
      const found = findLongestAt(root, text, lower, start);
      if (!found || found.end <= shieldedUntil) continue;
      const { end, spelling } = found;
      if (spelling.entry) {
        machineText ??= findMachineText(text);
        if (machineText.some((spans) => isPartOfAny(spans, { start, end }))) continue;
        matches.push({ start, end, entry: spelling.entry, isPlural: spelling.isPlural });
        start = end - 1;
      }
      shieldedUntil = end;
    }
    return matches;
  };
}

function addTerm(root: TrieNode, term: string, entry?: GlossaryEntry): void {
  const singular = foldTerm(term);
  for (const text of [singular, getPlural(singular)]) {
    if (!text) continue;
    const lower = text.toLowerCase();
    let node = root;
    for (let index = 0; index < lower.length; index++) {
      if (isKoreanSpace(lower, index)) continue;
      const next = (node.next ??= new Map<string, TrieNode>());
      const child = next.get(lower.charAt(index)) ?? {};
      next.set(lower.charAt(index), child);
      node = child;
    }
    const spellings = (node.spellings ??= []);
    const isPlural = text !== singular;
    const isKnown = spellings.some(
      (known) => known.text === text && !known.entry === !entry && known.isPlural === isPlural,
    );
    if (!isKnown) spellings[isPlural ? "push" : "unshift"]({ text, entry, isPlural });
  }
}

/** Korean spacing is loose, so the trie leaves these out. */
function isKoreanSpace(text: string, index: number): boolean {
  return text[index] === " " && isHangul(text[index - 1]) && isHangul(text[index + 1]);
}

function findLongestAt(root: TrieNode, text: string, lower: string, start: number) {
  let node = root.next?.get(lower.charAt(start));
  if (!node || isWordContinued(lower, start, -1)) return undefined;
  let longest: { end: number; spelling: Spelling } | undefined;
  for (let end = start + 1; node; end++) {
    if (node.spellings && !isWordContinued(lower, end - 1, 1) && isKoreanWord(text, start, end)) {
      const spelling = chooseSpelling(node.spellings, text.slice(start, end));
      if (spelling) longest = { end, spelling };
    }
    if (isKoreanSpace(lower, end)) end++;
    node = node.next?.get(lower.charAt(end));
  }
  return longest;
}

/** A row may ban only a way of writing (Github for GitHub, 회원 가입 for 회원가입), so the closest spelling decides. */
function chooseSpelling(spellings: Spelling[], found: string): Spelling | undefined {
  const fitting = spellings.filter(({ text }) => hasSpacesOf(text, found) && !isMistakenAcronym(text, found));
  const banned = fitting.filter(({ entry }) => entry);
  const preferred = fitting.filter(({ entry }) => !entry);
  return (
    banned.find(({ text, isPlural }) => text === found && !isPlural) ??
    preferred.find(({ text }) => text === found) ??
    banned.find(({ text }) => text === found) ??
    preferred.find(({ text }) => found === text.toUpperCase() || found === capitaliseFirst(text)) ??
    banned[0] ??
    preferred[0]
  );
}

function capitaliseFirst(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A text may leave out a term's spaces, but a space of its own makes other words: 대기 열 번 is no 대기열. */
function hasSpacesOf(term: string, found: string): boolean {
  let at = 0;
  for (let index = 0; index < found.length; index++, at++) {
    if (found[index] !== " " && term[at] === " ") at++;
    else if (found[index] === " " && term[at] !== " ") return false;
  }
  return true;
}

/** IT and US are not "it" and "us". */
function isMistakenAcronym(term: string, found: string): boolean {
  return term.length === 2 && isWordCharacter(term[0]) && term === term.toUpperCase() && found !== term;
}

/** A term that is itself such a span, as Node.js is, counts. */
function isPartOfAny(spans: Span[], match: Span): boolean {
  const span = findLastStartingBy(spans, match.start);
  return span !== undefined && match.start < span.end && (span.start < match.start || match.end < span.end);
}
