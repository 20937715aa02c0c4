import type { Comment } from "./script-comments.ts";

/** One line of a comment, without its marks and outer white space. */
export interface CommentLine {
  text: string;
  start: number;
  /** The white space between the comment's own marks and the text. */
  indent: number;
  /** Whether it goes on from the line before: `surely` in one comment or one run, `maybe` right under another. */
  follows: "surely" | "maybe" | "no";
}

const BLOCK_OPENER = /^(?:\/\*+!?|<!--|"""|''')/;
const LINE_OPENER = /^(?:\/+!?|#+|-+)/;

export function getCommentLines(text: string, comments: Comment[]): CommentLine[] {
  return comments.flatMap((comment, index) => {
    const source = text.slice(comment.start, comment.end);
    const isBlock = BLOCK_OPENER.test(source);
    const body = isBlock ? source.slice(0, findBlockEnd(source)) : source;
    return Array.from(body.matchAll(/.+|(?<=\n)(?=\r?\n)/g), ({ 0: line, index: offset }): CommentLine => {
      const marks =
        (offset > 0 ? /^\s*\*+(?!\S)/ : isBlock ? BLOCK_OPENER : LINE_OPENER).exec(line)?.[0] ?? "";
      const content = line.slice(marks.length).trimStart();
      return {
        text: content.trimEnd(),
        start: comment.start + offset + line.length - content.length,
        indent: marks === "" ? 0 : line.length - marks.length - content.length,
        follows: offset > 0 ? "surely" : getLink(text, comments[index - 1], comment),
      };
    });
  });
}

function findBlockEnd(source: string): number {
  let end =
    source.length - (["*/", "-->", '"""', "'''"].find((closer) => source.endsWith(closer))?.length ?? 0);
  while (end > 2 && source[end - 1] === "*") end--;
  return end;
}

function getLink(text: string, previous: Comment | undefined, comment: Comment): CommentLine["follows"] {
  // Braces are what separates two comments in JSX.
  if (!previous || !/^[ \t}]*\r?\n[ \t{]*$/.test(text.slice(previous.end, comment.start))) return "no";
  const style = getStyle(text, previous);
  if (style === "document" || style !== getStyle(text, comment)) return "maybe";
  // Under a comment that trails code, the next one usually speaks of the next line, unless the two are aligned.
  const before = getLineBefore(text, previous);
  return /^[\s{]*$/.test(before) || before.length === getLineBefore(text, comment).length
    ? "surely"
    : "maybe";
}

function getStyle(text: string, { start, end }: Comment): "line" | "block" | "document" {
  if (!BLOCK_OPENER.test(text.slice(start, start + 4))) return "line";
  return text[start + 2] === "*" || text.slice(start, end).includes("\n") ? "document" : "block";
}

function getLineBefore(text: string, { start }: Comment): string {
  return text.slice(text.lastIndexOf("\n", start) + 1, start);
}
