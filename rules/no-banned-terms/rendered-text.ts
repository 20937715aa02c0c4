import { countStartingBy, rewrite, type Rewritten, type Span } from "../../src/analysis/glossary/rewrite.ts";
import { lazy, loadPackage } from "../../src/platform/lazy.ts";

/** A stretch of source that holds text, with its escapes decoded. */
export interface Piece {
  offset: number;
  decoded: Rewritten;
  /** Spells new text so that it may stand in this place. */
  escape: (text: string) => string;
}

/** Text as the app shows it, put together from one or more places in the source. */
export interface RenderedText {
  text: string;
  getSources(spans: Span[]): (Span & Pick<Piece, "escape">)[];
}

const getEntities = lazy(() => loadPackage("entities/decode") as typeof import("entities/decode"));

const ESCAPE = /\\(?:u\{[\da-f]+\}|u[\da-f]{4}|x[\da-f]{2}|\r\n|[^])/gi;
const CONTROL_ESCAPES: Record<string, string> = {
  n: "\n",
  r: "\r",
  t: "\t",
  f: "\f",
  v: "\v",
  b: "\b",
  0: "\0",
};
const ENTITY = /&#?\w{1,32};/g;
const ENTITY_OR_EDGE = /&#?\w{1,32};|^[ \t\r\n]+|(?<![ \t\r\n])[ \t\r\n]+$/g;

/** The inside of a JavaScript or JSON string or a template, whose delimiter is `quote`. */
export function readString(source: string, start: number, end: number, quote: string): Piece {
  return {
    offset: start,
    decoded: rewrite(source.slice(start, end), ESCAPE, decodeEscape),
    escape(text) {
      const escaped = JSON.stringify(text).slice(1, -1);
      if (quote === '"') return escaped;
      return escaped.replaceAll('\\"', '"').replace(quote === "`" ? /`|\$\{/g : /'/g, "\\$&");
    },
  };
}

export function readJsxString(source: string, start: number, end: number, quote: string): Piece {
  return {
    offset: start,
    decoded: rewrite(source.slice(start, end), ENTITY, decodeEntity),
    escape: (text) => escapeAmpersands(text).replaceAll(quote, quote === '"' ? "&quot;" : "&apos;"),
  };
}

/** JSX drops the white space at either end of a text where that has a line break in it. */
export function readJsxText(source: string, start: number, end: number): Piece {
  return {
    offset: start,
    decoded: rewrite(source.slice(start, end), ENTITY_OR_EDGE, (found) => {
      if (found.startsWith("&")) return decodeEntity(found);
      return /[\r\n]/.test(found) ? "" : found;
    }),
    escape: (text) =>
      escapeAmpersands(text)
        .replaceAll("<", "&lt;")
        .replaceAll(">", "&gt;")
        .replace(/[{}]/g, (brace) => `&#${brace.charCodeAt(0)};`),
  };
}

/** Joins pieces. A plain string among them is text that has no place in the source. */
export function render(parts: readonly (Piece | string)[]): RenderedText {
  const placed: (Span & { piece: Piece })[] = [];
  let text = "";
  for (const part of parts) {
    const start = text.length;
    text += typeof part === "string" ? part : part.decoded.text;
    if (typeof part !== "string") placed.push({ start, end: text.length, piece: part });
  }

  const getSources = (span: Span) =>
    placed
      .slice(Math.max(0, countStartingBy(placed, span.start) - 1), countStartingBy(placed, span.end - 1))
      .flatMap(({ start, end, piece: { decoded, offset, escape } }) =>
        decoded
          .getSources({ start: Math.max(span.start, start) - start, end: Math.min(span.end, end) - start })
          .map((source) => ({ start: offset + source.start, end: offset + source.end, escape })),
      );
  return { text, getSources: (spans) => spans.flatMap(getSources) };
}

function decodeEscape(escape: string): string {
  const body = escape.slice(1);
  if (/^[\r\n\u2028\u2029]/.test(body)) return "";
  if (body.length === 1) return CONTROL_ESCAPES[body] ?? body;
  const codePoint = Number.parseInt(body.replace(/^[ux]\{?/i, ""), 16);
  // A tagged template may hold an escape that stands for nothing.
  return codePoint <= 0x10ffff ? String.fromCodePoint(codePoint) : escape;
}

function decodeEntity(entity: string): string {
  return getEntities().decodeHTMLStrict(entity);
}

function escapeAmpersands(text: string): string {
  return text.replace(/&(?=#?\w+;)/g, "&amp;");
}
