import type { Comment } from "./comments.ts";

/** One line of a comment, without its slashes, stars and outer white space. */
export interface CommentLine {
  text: string;
  start: number;
  /** The white space between the comment's own marks and the text. */
  indent: number;
  /** Whether it goes on from the line before: `surely` in one comment or one run, `maybe` right under another. */
  follows: "surely" | "maybe" | "no";
}

export function getCommentLines(text: string, comments: Comment[]): CommentLine[] {
  return comments.flatMap((comment, index) => {
    const isBlock = text[comment.start + 1] === "*";
    const source = text.slice(comment.start, comment.end);
    const body = isBlock ? source.slice(0, findBlockEnd(source)) : source;
    return Array.from(body.matchAll(/.+|(?<=\n)(?=\r?\n)/g), ({ 0: line, index: offset }): CommentLine => {
      const marks = (offset > 0 ? /^\s*\*+(?!\S)/ : isBlock ? /^\/\*+!?/ : /^\/+!?/).exec(line)?.[0] ?? "";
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
  let end = source.endsWith("*/") ? source.length - 2 : source.length;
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
  if (text[start + 1] === "/") return "line";
  return text[start + 2] === "*" || text.slice(start, end).includes("\n") ? "document" : "block";
}

function getLineBefore(text: string, { start }: Comment): string {
  return text.slice(text.lastIndexOf("\n", start) + 1, start);
}
