import { getNameRole, isAmbiguous } from "./names.ts";

/** Stands for each character of a template's `${…}`, so that offsets stay those of the source. */
export const INTERPOLATION = "\0";

export const HEX = /#(?:[\da-f]{8}|[\da-f]{6}|[\da-f]{3,4})(?![\da-z])/i;
/** With literal arguments only. Tailwind writes their spaces as underscores. */
export const COLOR_FUNCTION =
  /(?<![\da-z.-])(?:rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch))\((?:[-\d\s.,%/_]|deg|turn){5,120}\)/i;

/** `[stroke='#ccc']` looks for a colour that someone else wrote, often in order to replace it. */
export const ATTRIBUTE_SELECTOR = /\[ *[\w@|\0-]+ *[~^$*]?=[^[\]\n]{0,200}\]/;

const PIECE = new RegExp(
  [
    new RegExp(`(?<skipped>url\\([^)]*\\)?|${ATTRIBUTE_SELECTOR.source})`),
    new RegExp(`(?<color>${HEX.source}|${COLOR_FUNCTION.source})`),
    /(?<word>#?[\p{L}\d$@%.-]+)/u,
    /\0+|[^\s_\\]/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "giu",
);

const TAKES_COLORS = /(?:gradient|color-mix|drop-shadow|light-dark|var|rgba?|lighten|darken)$/i;
const LENGTH_OR_LINE = /^(?:-?[\d.]*(?:px|r?em)|solid|dashed|dotted)$/i;
const VALUE_WORD =
  /^(?:[-.]{0,2}\d.*|[$@%-].*|px|r?em|solid|dashed|dotted|double|groove|ridge|inset|outset|thin|medium|thick|none|auto|underline|overline|line-through|wavy|center|top|right|bottom|left|cover|contain|fixed|no-repeat|repeat(?:-[xy])?|transparent|currentcolor|white|black)$/i;

export interface ColorMatch {
  text: string;
  start: number;
  /** In a Tailwind class, which works only when it is written out in full. */
  isInClass: boolean;
}

/**
 * Finds the colours inside a longer text: CSS, markup, Tailwind classes or a shorthand value. Prose has none.
 * `kind` says whether the text is known to be the value of a colour property.
 */
export function scanText(source: string, kind: "value" | "unknown"): ColorMatch[] {
  const text = blankComments(source);
  const matches: ColorMatch[] = [];
  /** For each open parenthesis, whether it or one around it takes colours. */
  const calls: boolean[] = [];
  /** For each open bracket, how many colours came before it. */
  const brackets: number[] = [];
  let property = { name: "", takesColor: kind === "value", firstMatch: 0 };
  let previous = { text: "", isWord: false, followsWord: false, end: 0 };
  let isInClass = false;
  let isProse = false;

  function isColor(color: string, start: number): boolean {
    const [before = "", after = ""] = [text[start - 1], text[start + color.length]];
    if (!isInClass && (before === "_" || after === "_")) return false;
    if (color.startsWith("#") && (/[&/\0]/.test(before) || after === "-")) return false;
    if (isInClass || calls.at(-1)) return true;
    const isQuoted = /["']/.test(before) && (after === before || after === "\\");
    if (isAmbiguous(color))
      return property.takesColor && !isProse && !startsProse(text, start + color.length);
    if (property.takesColor && (!isProse || /^[,0]$/.test(previous.text))) return true;
    if (isQuoted && /^[:=?|]$/.test(previous.text))
      return (getNameRole(property.name) ?? "color") === "color";
    return LENGTH_OR_LINE.test(previous.text);
  }

  function startProperty(name: string, takesColor: boolean): void {
    property = { name, takesColor, firstMatch: matches.length };
    isProse = false;
  }

  for (const { 0: piece, index: start, groups = {} } of text.matchAll(PIECE)) {
    const end = start + piece.length;
    if (groups.skipped !== undefined) continue;
    if (isInClass && /\s/.test(text.slice(previous.end, start))) isInClass = false;
    if (piece === '"' || piece === "'") {
      previous.end = end;
      continue;
    }

    if (groups.color !== undefined) {
      const isGlued = previous.isWord && previous.end === start && !/["']/.test(text[start - 1] ?? "");
      if (!isGlued && isColor(piece, start)) matches.push({ text: piece, start, isInClass });
    } else if (groups.word !== undefined) {
      isProse ||= !VALUE_WORD.test(piece) && text[end] !== "(" && !piece.startsWith("#");
    } else if (piece === ":" || piece === "=") {
      const name = previous.isWord ? previous.text : "";
      // "Pick a color: …" and "fix(ui): color: …" are sentences, while attributes do follow one another.
      const isInSentence = piece === ":" && previous.followsWord;
      startProperty(name, getNameRole(name) === "color" && !isInSentence);
    } else if (piece === "(") {
      calls.push(calls.at(-1) === true || (previous.end === start && TAKES_COLORS.test(previous.text)));
    } else if (piece === ")") {
      calls.pop();
    } else if (piece === "[") {
      const arbitraryProperty = /^([a-z-]+):\S/.exec(text.slice(end, end + 60))?.[1] ?? "";
      isInClass ||= text[start - 1] === "-" || getNameRole(arbitraryProperty) === "color";
      brackets.push(matches.length);
    } else if (piece === "]") {
      // `group-[#feed]:block` is a variant, which holds a selector or a condition.
      const before = brackets.pop();
      if (before !== undefined && /^(?:\/[\w-]+)?:\S/.test(text.slice(end, end + 60))) matches.splice(before);
      if (isInClass) startProperty("", false);
      isInClass = false;
    } else if (/[;{}<>]/.test(piece)) {
      // What looked like a declaration was a selector, such as `a:hover #feed`.
      if (piece === "{") matches.splice(property.firstMatch);
      calls.length = 0;
      startProperty("", false);
    }

    const followsWord =
      (previous.isWord || previous.text === ":") && /^ +$/.test(text.slice(previous.end, start));
    previous = { text: piece, isWord: groups.word !== undefined, followsWord, end };
  }
  return matches;
}

/** An unclosed `/*`, as in `image/*`, is none. */
function blankComments(text: string): string {
  return text.replace(/\/\*[^]*?(?:\*\/|$)/g, (comment) =>
    comment.endsWith("*/") ? " ".repeat(comment.length) : comment,
  );
}

function startsProse(text: string, offset: number): boolean {
  const word = /^ +(\p{L}[\p{L}-]*)(?![\p{L}(-])/u.exec(text.slice(offset, offset + 40))?.[1];
  return word !== undefined && !VALUE_WORD.test(word);
}
