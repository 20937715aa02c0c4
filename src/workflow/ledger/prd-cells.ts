import type { TableCell } from "../../platform/markdown/tables.ts";
import { lazy, loadPackage } from "../../platform/lazy.ts";

const CODE_SPAN = /(?<![`\\])(`+)(?!`).*?(?<!`)\1(?!`)/g;
const CODE_TAG = /<code>([^<]*)<\/code>/gi;
const LINE_BREAK = /<br\b[^>]*>/i;
const BULLET = /^(?:[-*•]|\d+[.)])\s+/;
/** What people put in a cell to say that it has no value. */
const NO_VALUE = /^(?:[\p{Pd}.?…]*|n\/?a|none|tbd|todo|manual|수동(?: ?확인)?|없음|해당 ?없음|미정)$/iu;

const getEntities = lazy(() => loadPackage("entities/decode") as typeof import("entities/decode"));

interface Line {
  codeSpans: string[];
  /** As a reader sees it. */
  text: string;
  /** As it was typed, so that a glob's asterisks and underscores survive. */
  typed: string;
}

/** A cell's commands: its code spans, or the whole of a line that has none. */
export function readCommands(cell: TableCell | undefined): string[] {
  return readValues(cell, ({ typed, text }) => [NO_VALUE.test(text.trim()) ? "" : typed]);
}

/** A cell's paths. Outside code spans, commas separate them too, and a remark in parentheses may follow. */
export function readPaths(cell: TableCell | undefined): string[] {
  return readValues(cell, ({ typed }) =>
    typed.split(/,(?![^{}]*\})/).flatMap((piece) => {
      const words = piece
        .replace(/\s\([^()]*\)\s*$/, "")
        .replace(/^\s*\[([^[\]]+)\]\([^()]*\)\s*$/, "$1")
        .trim()
        .split(/\s+/);
      return words.every((word) => /\/.*(?:\.\w+|[/*])$/.test(word)) ? words : words.join(" ");
    }),
  );
}

/** A cell's ids. One that is not known as a whole, such as `T1 T2`, is split at its spaces. */
export function readIds(cell: TableCell | undefined, isKnown: (id: string) => boolean): string[] {
  const ids = (cell?.text ?? "")
    .normalize("NFC")
    .split(/[,;\n·、&]|\sand\s/)
    .map((id) => id.trim())
    .filter((id) => !NO_VALUE.test(id.replace(/^\((.*)\)$/, "$1")))
    .flatMap((id) => (isKnown(id) ? id : id.replace(/\([^()]*\)/g, " ").split(/[\s/+]+/)));
  return [...new Set(ids.filter((id) => !NO_VALUE.test(id)))];
}

/** Whether a code span was left open, as happens when a pipe inside it ends the cell. */
export function hasOpenCodeSpan(cell: TableCell | undefined): boolean {
  return cell?.parts.some((part) => part.kind === "text" && part.text.includes("`")) ?? false;
}

function readValues(cell: TableCell | undefined, readPlain: (line: Line) => string[]): string[] {
  const values = (cell ? toLines(cell) : [])
    .flatMap((line) => (line.codeSpans.length > 0 ? line.codeSpans : readPlain(line)))
    // Left as it is, the shell would take it for `&` and a comment, and the action would always pass.
    .map((value) => value.replace(/&(?:#124|#x7c|vert);/gi, "|"))
    .map((value) => value.replaceAll("\u00a0", " ").trim())
    .filter((value) => value === "." || !NO_VALUE.test(value.normalize("NFC")));
  return [...new Set(values)];
}

function toLines({ source, parts }: TableCell): Line[] {
  const { decodeHTMLStrict } = getEntities();
  const lines = source
    .replace(CODE_SPAN, "")
    .split(LINE_BREAK)
    .map((typed): Line => ({
      codeSpans: [...typed.matchAll(CODE_TAG)].map(([, code = ""]) => decodeHTMLStrict(code)),
      text: "",
      typed: decodeHTMLStrict(typed).trim().replace(BULLET, ""),
    }));
  let at = 0;
  for (const { kind, text } of parts) {
    const line = lines[at];
    if (kind === "break") at += 1;
    else if (kind === "code") line?.codeSpans.push(text);
    else if (line) line.text += text;
  }
  return lines;
}
