import path from "node:path";

/** A header lies within this many characters of the start. */
export const HEADER_LENGTH = 6000;

/** What may stand before a header: a shebang, a declaration, a directive, or the tag that opens a component's script. */
const PREAMBLE = /\s+|#!.*|<\?(?:xml.*|php)|<!doctype.*|<script\b[^>]*>|---\r?\n|(["'])use [\w ]+\1;?/iy;
const FRONT_MATTER = /^---\r?\n[^]*?\n---\r?\n/;

const MARKUP_COMMENT = /<!--[^]*?(?:-->|$)|\{\/\*[^]*?\*\/\}|\[\/\/\]:.*/y;
const CODE_COMMENT = /\/\*[^]*?(?:\*\/|$)|<!--[^]*?(?:-->|$)|"""[^]*?"""|(?:\/\/|#|--|;).*/y;

/** The comments that come before anything else in a file, with their markers. */
export function listOpeningComments(file: string, text: string): string[] {
  const isMarkdown = /^\.(?:md[xc]?|markdown)$/i.test(path.extname(file));
  const comment = isMarkdown ? MARKUP_COMMENT : CODE_COMMENT;
  const start = text.slice(0, HEADER_LENGTH).replace(/^\uFEFF/, "");
  const head = isMarkdown ? start.replace(FRONT_MATTER, "") : start;
  const comments: string[] = [];
  for (let at = 0; ;) {
    PREAMBLE.lastIndex = comment.lastIndex = at;
    const skipped = PREAMBLE.exec(head)?.[0];
    const found = skipped ?? comment.exec(head)?.[0];
    if (found === undefined) return comments;
    if (skipped === undefined) comments.push(found);
    at += found.length;
  }
}
