import { lazy, loadPackage } from "../lazy.ts";

export interface Heading {
  /** Its first line and the one after its last, counted from 0. */
  start: number;
  end: number;
  level: number;
  text: string;
}

export interface Outline {
  /** Each with its line end, so that joined they are the document again. */
  lines: string[];
  headings: Heading[];
  /** The lines of fenced and indented code, counted from 0. */
  codeLines: Set<number>;
}

const getParser = lazy(() => {
  const MarkdownIt = loadPackage("markdown-it") as typeof import("markdown-it").default;
  // With HTML off, a fence right below a tag such as <details> is still a fence, as its author meant.
  return new MarkdownIt({ html: false }).disable(["inline", "table"]);
});

/** The tokens of a document's blocks. Inline text stays as it was written. */
export function parseBlocks(markdown: string) {
  return getParser().parse(mendHeadings(markdown), {});
}

export function splitLines(text: string): string[] {
  return text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
}

/** Where a document's headings and code are. */
export function parseOutline(markdown: string): Outline {
  const outline: Outline = { lines: splitLines(markdown), headings: [], codeLines: new Set() };
  const tokens = parseBlocks(markdown);
  for (const [index, { type, tag, level, map }] of tokens.entries()) {
    const [start = 0, end = 0] = map ?? [];
    if (type === "heading_open" && level === 0) {
      outline.headings.push({ start, end, level: Number(tag[1]), text: tokens[index + 1]?.content ?? "" });
    } else if (type === "fence" || type === "code_block") {
      for (let line = start; line < end; line++) outline.codeLines.add(line);
    }
  }
  return outline;
}

/** `##Title` and a heading pasted with no-break spaces were meant as headings. A lone `#` may begin a tag or a number. */
function mendHeadings(markdown: string): string {
  return markdown.replace(/^ {0,3}#.*/gm, (line) =>
    line.replace(/[\u00a0\u3000]/g, " ").replace(/^ *#{2,6}(?=\p{L})/u, "$& "),
  );
}

/** The document without its code blocks. */
export function getProse({ lines, codeLines }: Outline): string {
  return lines.map((line, index) => (codeLines.has(index) ? "\n" : line)).join("");
}

/** The line end that a document uses. */
export function getLineEnd(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? "\n";
}

/** Adds `addition`, which is written with LF, after a blank line and in the document's own line ends. */
export function appendParagraphs(document: string, addition: string): string {
  const lineEnd = getLineEnd(document);
  const lastLine = splitLines(document).at(-1) ?? "\n";
  const gap = (/[\r\n]$/.test(lastLine) ? "" : lineEnd) + (lastLine.trim() === "" ? "" : lineEnd);
  return document + gap + addition.replaceAll("\n", lineEnd);
}
