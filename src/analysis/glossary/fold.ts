import { rewrite, type Rewritten } from "./rewrite.ts";

/** Stands for a part of a text that is only known when the app runs. It ends a word and a phrase. */
export const UNKNOWN_TEXT = "\uFFFC";

const TAG = String.raw`<\/?[\w-]+(?:\s+[\w-]+=[^<>]*|\s*\/?)>`;
const BLOCK_TAG = /^<\/?(?:br|hr|p|div|li|[uo]l|t[dhr]|h\d)\b/i;

/** Each way of writing that a reader cannot tell from another. A lone space is already as it should be. */
const VARIANT = new RegExp(
  [
    String.raw`\s{2,}|[^\S ]`,
    String.raw`[\u00AD\u200B\u2060]`,
    String.raw`[\u1100-\u115F][\u1160-\u11A7][\u11A8-\u11FF]?`,
    String.raw`[A-Za-z\u0370-\u04FF\u3040-\u30FF][\u0300-\u036F\u3099\u309A]+`,
    String.raw`[\u0130\u2010\u2011\u2018\u2019\u201C\u201D\uFF01-\uFF5E]`,
    String.raw`\*\*`,
    TAG,
  ].join("|"),
  "g",
);

const PLAIN_FORMS: Record<string, string> = {
  "\u00AD": "",
  "\u200B": "",
  "\u2060": "",
  "**": "",
  // The one letter whose lower case is longer, which would shift every offset after it.
  İ: "I",
  "\u2010": "-",
  "\u2011": "-",
  "‘": "'",
  "’": "'",
  "“": '"',
  "”": '"',
};

/**
 * Text as a reader sees it, in one spelling: composed letters, single spaces, straight quotes and no markup.
 * Letter case is kept, and `toLowerCase` does not change the result's length.
 */
export function fold(text: string): Rewritten {
  return rewrite(text, VARIANT, (found) => {
    if (found.trim() === "") return " ";
    if (found.startsWith("<")) return BLOCK_TAG.test(found) ? " " : "";
    const composed = PLAIN_FORMS[found] ?? found.normalize("NFKC");
    return composed.replace("İ", "I");
  });
}

export function foldTerm(term: string): string {
  return fold(term).text.trim();
}
