import { getNameRole, isAmbiguous } from "./names.ts";

/** Stands for each character of a template's `${…}`, so that offsets stay those of the source. */
export const INTERPOLATION = "\0";

export const HEX = /#(?:[\da-f]{8}|[\da-f]{6}|[\da-f]{3,4})(?![\da-z])/i;
/** With literal arguments only. Tailwind writes their spaces as underscores. */
export const COLOR_FUNCTION =
  /(?<![\da-z.-])(?:rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch))\((?:[-\d\s.,%/_]|deg|turn){5,120}\)/i;

const PIECE = new RegExp(
  [
    /(?<url>url\([^)]*\)?)/,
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
  /** The value of a custom property that the whole page sees, as in `:root { --brand: #7c3aed }`. */
  definesVariable: boolean;
}

/** What is known of a text before reading it: CSS rules, the value of a colour property, or nothing. */
export type TextKind = "stylesheet" | "value" | "unknown";

const THEME_SELECTOR = /:root|:host|\bhtml\b|\bbody\b|theme|\.dark\b|\.light\b/;

/** Finds the colours inside a longer text: CSS, markup, Tailwind classes or a shorthand value. Prose has none. */
export function scanText(source: string, kind: TextKind): ColorMatch[] {
  const text = blankComments(source, kind);
  const matches: ColorMatch[] = [];
  /** For each open parenthesis, whether it or one around it takes colours. */
  const calls: boolean[] = [];
  let property = { name: "", takesColor: kind === "value", firstMatch: 0 };
  let previous = { text: "", isWord: false, followsWord: false, end: 0 };
  let classStart: number | undefined;
  let statementStart = 0;
  let isInTheme = false;
  let isProse = false;

  function isColor(color: string, start: number): boolean {
    const [before = "", after = ""] = [text[start - 1], text[start + color.length]];
    if (classStart === undefined && (before === "_" || after === "_")) return false;
    if (color.startsWith("#") && (/[&/\0]/.test(before) || after === "-")) return false;
    if (classStart !== undefined || calls.at(-1)) return true;
    const isQuoted = /["']/.test(before) && (after === before || after === "\\");
    if (kind === "stylesheet") return property.takesColor && !isQuoted;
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
    if (groups.url !== undefined) continue;
    if (classStart !== undefined && /\s/.test(text.slice(previous.end, start))) classStart = undefined;
    if (piece === '"' || piece === "'") {
      previous.end = end;
      continue;
    }

    if (groups.color !== undefined) {
      const isGlued = previous.isWord && previous.end === start && !/["']/.test(text[start - 1] ?? "");
      if (!isGlued && isColor(piece, start)) {
        const definesVariable = isInTheme && property.name.startsWith("--");
        matches.push({ text: piece, start, isInClass: classStart !== undefined, definesVariable });
      }
    } else if (groups.word !== undefined) {
      isProse ||= !VALUE_WORD.test(piece) && text[end] !== "(" && !piece.startsWith("#");
    } else if (piece === ":" || piece === "=") {
      const name = previous.isWord ? previous.text : "";
      // "Pick a color: …" and "fix(ui): color: …" are sentences, while attributes do follow one another.
      const isInSentence = piece === ":" && previous.followsWord;
      const isColorName = getNameRole(name) === "color";
      startProperty(name, kind === "stylesheet" ? piece === ":" : isColorName && !isInSentence);
    } else if (piece === "(") {
      calls.push(calls.at(-1) === true || (previous.end === start && TAKES_COLORS.test(previous.text)));
    } else if (piece === ")") {
      calls.pop();
    } else if (piece === "[") {
      const arbitraryProperty = /^([a-z-]+):\S/.exec(text.slice(end, end + 60))?.[1] ?? "";
      if (text[start - 1] === "-" || getNameRole(arbitraryProperty) === "color") classStart = matches.length;
    } else if (piece === "]") {
      // `group-[#feed]:block` is a variant, which holds a selector.
      if (classStart !== undefined && text[end] === ":") matches.length = classStart;
      if (classStart !== undefined) startProperty("", false);
      classStart = undefined;
    } else if (/[;{}<>]/.test(piece)) {
      if (piece === "{") {
        // What looked like a declaration was a selector, such as `a:hover #feed`.
        matches.length = Math.min(matches.length, property.firstMatch);
        isInTheme = THEME_SELECTOR.test(text.slice(statementStart, start));
      }
      if (piece !== ">") statementStart = end;
      calls.length = 0;
      startProperty("", false);
    }

    const followsWord =
      (previous.isWord || previous.text === ":") && /^ +$/.test(text.slice(previous.end, start));
    previous = { text: piece, isWord: groups.word !== undefined, followsWord, end };
  }
  return matches;
}

/** CSS-in-JS has `//` comments too. An unclosed `/*`, as in `image/*`, is none. */
function blankComments(text: string, kind: TextKind): string {
  const comments = kind === "stylesheet" ? /\/\*[^]*?(?:\*\/|$)|(?<=^|[\s;])\/\/.*/g : /\/\*[^]*?(?:\*\/|$)/g;
  return text.replace(comments, (comment) =>
    comment.startsWith("//") || comment.endsWith("*/") ? " ".repeat(comment.length) : comment,
  );
}

function startsProse(text: string, offset: number): boolean {
  const word = /^ +(\p{L}[\p{L}-]*)(?![\p{L}(-])/u.exec(text.slice(offset, offset + 40))?.[1];
  return word !== undefined && !VALUE_WORD.test(word);
}
