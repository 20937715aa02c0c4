import type { TableCell } from "../../platform/markdown/tables.ts";

/** A term in quotes, a remark in brackets, a separator, or a run of other text. */
const TOKEN =
  /"[^"]+"|“[^“”]+”|‘[^‘’]+’|「[^「」]+」|(?<!\S)'[^']+'(?![^\s,;])|\([^()]*\)|\d,\d{3}|\s[/·]\s|[^]/gu;
const SEPARATOR = /^(?:[,;，、]|\s[/·]\s)$/;
const SENTENCE_WITH_COMMA = /^[^,.!?]+(?:, [^,.!?]+)+[.!?]$/;
const NO_TERM = /^[\s\p{Pd}:.?…]*$/u;

/** The terms that a cell lists. Backticks or quotes mark a term's exact extent, and what is around them is a remark. */
export function readTerms(cell: TableCell | undefined): string[] {
  const terms: string[] = [];
  let marked: string[] = [];
  let plain = "";
  const endItem = () => {
    for (const term of marked.length > 0 ? marked : splitAlternatives(plain.trim())) terms.push(term.trim());
    [marked, plain] = [[], ""];
  };

  let isInRemark = false;
  for (const part of cell?.parts ?? []) {
    if (part.kind === "break") endItem();
    else if (part.kind === "code") {
      if (!isInRemark) marked.push(part.text.normalize("NFC"));
    } else {
      const text = part.text.normalize("NFC");
      const isSentence = SENTENCE_WITH_COMMA.test(text);
      for (const [token] of text.matchAll(TOKEN)) {
        // A lone bracket opens or closes a remark that has a code span in it.
        if (token === "(" || token === ")") isInRemark = token === "(";
        else if (isInRemark || token.startsWith("(")) continue;
        else if (SEPARATOR.test(token) && !isSentence) endItem();
        else if (token.length > 2 && /^["“‘「']/.test(token)) marked.push(token.slice(1, -1));
        else plain += token;
      }
    }
  }
  endItem();
  return terms.map((term) => term.replace(/\s+/g, " ")).filter((term) => !NO_TERM.test(term));
}

/** `waitlist/queue` is two terms. In `and/or`, `24/7` and `입·출금` the parts are too short to be. */
function splitAlternatives(item: string): string[] {
  const bare = item.replace(/^(?:[-•❌✅🚫⛔✔✗✓]\uFE0F?\s+|~|or\s+|또는\s+)/u, "");
  const parts = bare.split(/[/·]/);
  return parts.every((part) => /[가-힣]{2}|\p{L}{4}/u.test(part)) ? parts : [bare];
}
