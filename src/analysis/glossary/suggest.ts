import { getArticle, getPlural, matchCase } from "./english.ts";
import { getParticleChange } from "./korean.ts";
import type { TermMatch } from "./matcher.ts";
import type { Span } from "./rewrite.ts";

export interface Replacement {
  /** The preferred term as it will be written. */
  preferred: string;
  /** In order: the article before it, the term, and the particle after it, where each changes. */
  edits: (Span & { text: string })[];
}

const hasHangul = (text: string) => /\p{sc=Hangul}/u.test(text);

/** One way to reword folded text for each preferred term. A row in two languages offers the one that fits. */
export function getReplacements(text: string, match: TermMatch): Replacement[] {
  const { start, end, entry } = match;
  const found = text.slice(start, end);
  const inSameScript = entry.use.filter((use) => hasHangul(use) === hasHangul(found));
  return (inSameScript.length > 0 ? inSameScript : entry.use).map((use) => {
    const preferred = matchCase(
      (match.isPlural ? getPlural(use) : undefined) ?? use,
      found,
      entry.term,
      start === 0,
    );
    const edits = [
      getArticleEdit(text, start, preferred),
      { start, end, text: preferred },
      getParticleEdit(text, end, preferred),
    ];
    return { preferred, edits: edits.filter((edit) => edit !== undefined) };
  });
}

function getArticleEdit(text: string, termStart: number, preferred: string) {
  const written = /(?:^|[ ("])(an?) $/i.exec(text.slice(Math.max(0, termStart - 4), termStart))?.[1];
  const article = getArticle(preferred);
  if (!written || !article || written.toLowerCase() === article) return undefined;
  const cased = written.charAt(0) + article.slice(1);
  const isShouted = written.startsWith("A") && preferred === preferred.toUpperCase();
  return {
    start: termStart - 1 - written.length,
    end: termStart - 1,
    text: isShouted ? cased.toUpperCase() : cased,
  };
}

function getParticleEdit(text: string, termEnd: number, preferred: string) {
  // The particle of a quoted word comes after the closing mark.
  const start = /['"\]」』》〉>]/.test(text.charAt(termEnd)) ? termEnd + 1 : termEnd;
  const change = getParticleChange(text, start, preferred);
  if (!change || change.from === change.to) return undefined;
  return { start, end: start + change.from.length, text: change.to };
}
