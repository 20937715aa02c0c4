/** A letter or digit of a script that puts spaces between words and nothing onto them. */
const WORD_CHARACTER =
  /(?![\p{sc=Hangul}\p{sc=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}])[\p{L}\p{N}]/u;

/** These look like plurals, but mean something else than the word without the s. */
const FALSE_PLURALS = new Set(["news", "goods", "means", "does", "yours", "ours", "hers", "its", "https"]);

export function isWordCharacter(character: string | undefined): boolean {
  return character !== undefined && WORD_CHARACTER.test(character);
}

/** Whether the word at `edge` goes on in the direction `step`, as it does in `cartoon` and `cart_id`. */
export function isWordContinued(text: string, edge: number, step: 1 | -1): boolean {
  const next = text[edge + step];
  return isWordCharacter(text[edge]) && isWordCharacter(next === "_" ? text[edge + 2 * step] : next);
}

/** The regular plural of a term, unless it has none or that would be another word. */
export function getPlural(term: string): string | undefined {
  if (!/[a-z]{3}$/i.test(term) || /[^su]s$/i.test(term)) return undefined;
  const plural = /(?:[sxz]|[cs]h)$/.test(term) ? `${term}es` : `${term.replace(/(?<=[^aeiou])y$/, "ie")}s`;
  return FALSE_PLURALS.has(plural.toLowerCase()) ? undefined : plural;
}

const isUpperCase = (text: string) => text === text.toUpperCase() && text !== text.toLowerCase();
const isCapitalised = (text: string) => /^\p{Lu}/u.test(text);

/** Leaves a word with capitals of its own, such as iPhone, as it is. */
function capitalise(word: string): string {
  return word === word.toLowerCase() ? word.charAt(0).toUpperCase() + word.slice(1) : word;
}

/** `preferred` in the letter case in which `found` uses the glossary's `term`. */
export function matchCase(preferred: string, found: string, term: string, startsText: boolean): string {
  if (preferred.toLowerCase() === found.toLowerCase()) return preferred;
  // An acronym's capitals say nothing of the text around it.
  if (isUpperCase(term)) return startsText ? preferred.replace(/^\S+/, capitalise) : preferred;
  if (isUpperCase(found)) return preferred.toUpperCase();
  const words = preferred.split(" ");
  if (isCapitalised(found)) {
    const foundWords = found.split(" ");
    const isTitle = foundWords.length > 1 && foundWords.every(isCapitalised) && found !== term;
    return words.map((word, index) => (isTitle || index === 0 ? capitalise(word) : word)).join(" ");
  }
  // Where both cells of a row start with a capital, that is the table's style and not the term's.
  const isTableStyle = isCapitalised(term) && preferred.slice(1) === preferred.slice(1).toLowerCase();
  return isTableStyle ? preferred.toLowerCase() : preferred;
}

/** "a" or "an", where the spelling of `word` settles it. */
export function getArticle(word: string): "a" | "an" | undefined {
  if (/^(?:[hu]|eu|on[ce]|[FLMNRSX](?![a-z]))/i.test(word) || /^[FLMNRSX][A-Z]/.test(word)) return undefined;
  if (/^[aeio]/i.test(word)) return "an";
  return /^[a-z]/i.test(word) ? "a" : undefined;
}
