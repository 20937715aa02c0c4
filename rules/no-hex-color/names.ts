import { splitWords } from "../../src/platform/words.ts";

/**
 * What a name says of the string that it holds. A `label` names either words or their colour, as `title` does in
 * `{ title: "#482" }` and in `{ title: "#111827" }`.
 */
export type NameRole = "color" | "reference" | "label";

const toSet = (words: string) => new Set(words.split(/\s+/));

const COLOR_WORDS =
  toSet(`color colour bgcolor background bg foreground fg fill stroke tint shadow border outline
  gradient palette swatch swatches accent hex shade hue theme style css sx backdrop overlay underlay caret ink
  decoration primary secondary tertiary brand surface muted divider highlight chroma tinycolor darken lighten
  black white gray grey red green blue yellow orange purple pink`);

const REFERENCE_WORDS =
  toSet(`href url uri src id selector hash hashtag anchor fragment path pathname route slug
  issue ticket bug pr order invoice number num no ref reference sha commit sku channel serial receipt discriminator`);

const LABEL_WORDS = toSet(`label title subtitle name placeholder message description caption hint heading
  tag link to from target code key rank room unit note query el element container root section`);

const isIn = (words: Set<string>, word: string) => words.has(word) || words.has(word.replace(/s$/, ""));

/** The last word decides, as in English: `orderColor` is a colour, and `colorId` is not. */
export function getNameRole(name: string): NameRole | undefined {
  if (name.startsWith("--") || /색상|컬러|(?:배경|글자|테두리)색/.test(name)) return "color";
  if (/(?:번호|아이디)$/.test(name)) return "reference";
  const words = splitWords(name);
  if (words.includes("class")) return undefined;
  const last = words.at(-1) ?? "";
  if (isIn(COLOR_WORDS, last)) return "color";
  if (isIn(REFERENCE_WORDS, last)) return "reference";
  if (isIn(LABEL_WORDS, last)) return "label";
  return words.some((word) => isIn(COLOR_WORDS, word)) ? "color" : undefined;
}

const HEX_WORDS =
  toSet(`ace add bad bed bee cab dab dad dec fab fad feb fed fee babe bead beef cafe dead deaf deed
  face fade feed accede beaded bedded decade deface efface facade cafebabe deadbeef`);

const GREY = /^#(?:(\w)\1\1\w?|(\w\w)\2\2(?:\w\w)?)$/;

/** `#482` and `#feed` are an issue and an id unless something says otherwise. `#333` and `#048` are not. */
export function isAmbiguous(hex: string): boolean {
  return HEX_WORDS.has(hex.slice(1).toLowerCase()) || (/^#[1-9]\d{2,3}$/.test(hex) && !GREY.test(hex));
}

/** Under a `label`, more is in doubt: `#104233` and `#007` as numbers, and `#abc` as an anchor or a tag. */
export function isAmbiguousLabel(hex: string): boolean {
  return /^#(?:\d+|[a-f]{3,4})$/i.test(hex) && !GREY.test(hex);
}
