import { ATTRIBUTE_SELECTOR, COLOR_FUNCTION, HEX, scanText, type ColorMatch } from "./scan-text.ts";

export interface StylesheetColor extends ColorMatch {
  /** It is the value of a variable that the whole page sees, as in `:root { --brand: #7c3aed }` or `$brand: #7c3aed`. */
  definesToken: boolean;
}

/** Comments, addresses, strings and attribute selectors. CSS-in-JS, SCSS and Less have `//` comments too. */
const HOLDS_NO_COLOR = new RegExp(
  [
    /\/\*[^]*?(?:\*\/|$)/,
    /url\([^"'()]*\)/,
    /(?<![:\w])\/\/.*/,
    /"(?:\\.|[^"\\\n])*"/,
    /'(?:\\.|[^'\\\n])*'/,
    ATTRIBUTE_SELECTOR,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gi",
);
const INTERPOLATION = /[#@]\{([^{}]*)\}/g;
/** Up to a `;`, `{` or `}`. Less also puts semicolons between a mixin's arguments. */
const STATEMENT = /(?:[^;{}(]+|\([^(){}]*\)|\()*[;{}]?/g;
const COLOR = new RegExp(`(?<![\\w&#-])${HEX.source}(?![\\w-])|${COLOR_FUNCTION.source}`, "gi");

const THEME_SELECTOR = /:root|:host|\bhtml\b|\bbody\b|theme|\.dark\b|\.light\b|^@mixin\b/;
const CONTROL_FLOW = /^@(?:if|else|each|for|while)\b/;
const SETS_VARIABLE = /^(?:[$@][^\s:(]+\s*:|@(?:use|forward)\b)/;
/** Of all that opens a block, only a mixin or a function has values. The rest are selectors and conditions. */
const TAKES_ARGUMENTS = /^(?:@(?:include|mixin|function)\b|\.[\w-]+\s*\()/;

/** Finds the colours in CSS, SCSS, Less or a template of CSS-in-JS. It reads on where a parser would refuse. */
export function scanStylesheet(source: string): StylesheetColor[] {
  const text = source
    .replace(HOLDS_NO_COLOR, ({ length }) => " ".repeat(length))
    .replace(INTERPOLATION, "  $1 ");
  /** What opened each block around the statement. */
  const blocks: string[] = [];
  const colors: StylesheetColor[] = [];
  for (const { 0: spaced, index } of text.matchAll(STATEMENT)) {
    const statement = spaced.trimStart();
    const offset = index + spaced.length - statement.length;
    const matches = findInStatement(statement);
    const isToken = matches.length > 0 && definesToken(statement, blocks);
    for (const match of matches)
      colors.push({ ...match, start: offset + match.start, definesToken: isToken });
    if (statement.endsWith("{")) blocks.push(statement);
    if (statement.endsWith("}")) blocks.pop();
  }
  return colors;
}

function findInStatement(statement: string): ColorMatch[] {
  if (statement.startsWith("@apply")) return scanText(statement, "unknown");
  const isSelector = statement.endsWith("{")
    ? !TAKES_ARGUMENTS.test(statement)
    : /^(?:@|&:)extend\b/.test(statement);
  const valueStart = isSelector ? -1 : statement.search(/[:(]|^@return\b/);
  if (valueStart === -1) return [];
  return [...statement.matchAll(COLOR)]
    .filter(({ index }) => index > valueStart)
    .map(({ 0: text, index: start }) => ({ text, start, isInClass: false }));
}

function definesToken(statement: string, blocks: string[]): boolean {
  if (statement.startsWith("initial-value")) return true;
  if (statement.startsWith("--")) return blocks.some((block) => THEME_SELECTOR.test(block));
  if (!SETS_VARIABLE.test(statement)) return false;
  const isGlobal = statement.includes("!global") || blocks.every((block) => CONTROL_FLOW.test(block));
  return isGlobal || blocks.some((block) => THEME_SELECTOR.test(block.replace(/^@mixin/, "")));
}
