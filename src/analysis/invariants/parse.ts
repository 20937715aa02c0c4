import { createHash } from "node:crypto";
import { getCommentLines, type CommentLine } from "./comment-lines.ts";
import { findComments } from "./comments.ts";

/** Every invariant holds this, so a text without it needs no parsing. */
export const MARKER = "INVARIANT(";

export interface Invariant {
  ticket: string;
  /** The words after the colon, continuation lines included, on one line. */
  text: string;
  /** The same for the same ticket and words, however they are wrapped. */
  key: string;
  range: [start: number, end: number];
  /** Each key that it could have, were it to end at another of the comment's lines. `key` is one of them. */
  readings: string[];
}

/** After a word or a quote, the marker is being talked about, not made. */
const DECLARATION = /(?:^|(?<=^@\w+ )|(?<![\p{L}\p{N}_`"']\s{0,8}))INVARIANT\(([^()]{1,200})\) ?:/gu;

/** A JSDoc tag (and no `@scope/package`), a tool's directive, a labelled note or a rule of dashes. */
const OTHER_MATTER =
  /^(?:@[a-z][\w-]*(?![\w/-])|(?:eslint|oxlint)-(?:disable|enable)|(?:prettier|biome)-ignore|(?:istanbul|[cv]8) ignore|#(?:end)?region|(?:stylelint|tflint)-|(?:go|swiftlint|pylint|checkov):|type: ignore|(?:noqa|nolint|shellcheck|hadolint|yamllint)\b|\+goose|> statement-breakpoint|(?:TODO|FIXME|HACK|XXX)\b|[-=*#_~/─━]{3,}$)/;

/** A line that starts like this changes the meaning of the one above. */
const QUALIFIER =
  /^\(?(?:(?:[Uu]nless|[Ee]xcept|[Bb]ut|[Hh]owever)\b|(?:단|다만|하지만|그러나|또는|예외)(?:[\s,:]|$))/;

/** Lower-case words, and no code that was commented out. */
const REST_OF_SENTENCE = /^\(?[a-z]+(?:[ ,.)][^;={]*)?$/;

/** The `INVARIANT(<ticket>): …` comments of a file, which need not parse. */
export function findInvariants(source: string, fileName: string): Invariant[] {
  if (!source.includes(MARKER)) return [];
  // Each of these is one character, like the line feed, so offsets stay true.
  const text = source.replace(/\r(?!\n)|[\u2028\u2029]/g, "\n");
  const drafts: { ticket: string; start: number; lines: CommentLine[] }[] = [];
  let open: CommentLine[] | undefined;

  for (const line of getCommentLines(text, findComments(text, fileName))) {
    const matches = [...line.text.matchAll(DECLARATION)];
    const cut = (from: number, to: number | undefined) => {
      const part = line.text.slice(from, to);
      return { ...line, text: part.trim(), start: line.start + from + part.length - part.trimStart().length };
    };
    if (line.follows === "no" || matches.length > 0) open = undefined;
    open?.push(line);
    matches.forEach((match, index) => {
      open = [cut(match.index + match[0].length, matches[index + 1]?.index)];
      drafts.push({ ticket: (match[1] ?? "").trim(), start: line.start + match.index, lines: open });
    });
  }
  return drafts.map(({ ticket, start, lines }) => createInvariant(ticket.normalize(), start, lines));
}

/** Without parsing: every ticket that the text could have an invariant for. */
export function findTickets(text: string): string[] {
  return Array.from(text.matchAll(/INVARIANT\(([^()]{1,200})\)/g), ([, ticket = ""]) =>
    ticket.trim().normalize(),
  );
}

/** Whether `candidate` says what `original` did. A separate comment that was added right below it does not count. */
export function isIntact(original: Invariant, candidate: Invariant): boolean {
  return candidate.readings.includes(original.key);
}

export function quoteInvariant({ ticket, text }: Pick<Invariant, "ticket" | "text">): string {
  return `${MARKER}${ticket}): ${text}`.trimEnd();
}

function createInvariant(ticket: string, start: number, lines: CommentLine[]): Invariant {
  const end = lines.findIndex((line, index) => index > 0 && !isContinuation(line));
  const own = end === -1 ? lines : lines.slice(0, end);
  const last = own.at(-1);
  const keys = getGrowingKeys(ticket, lines);
  const readings = keys.filter((_, index) => {
    const [line, next] = [lines[index], lines[index + 1]];
    return line === last || !line || !next || !isAddition(line, next);
  });
  return {
    ticket,
    text: own
      .map((line) => line.text)
      .join(" ")
      .replace(/\s+/g, " ")
      .trim()
      .normalize(),
    key: keys[own.length - 1] ?? "",
    range: [start, last ? last.start + last.text.length : start],
    readings: [...new Set(readings)],
  };
}

/** The key up to the end of each line. It is a digest, so that a long comment takes no more room than its lines. */
function getGrowingKeys(ticket: string, lines: CommentLine[]): string[] {
  const hash = createHash("sha1").update(compact(`${ticket})`));
  let lastCharacter = "";
  return lines.map((line) => {
    const added = compact(`${lastCharacter} ${line.text}`).slice(lastCharacter.length);
    lastCharacter = added.at(-1) ?? lastCharacter;
    return hash.update(added).copy().digest("base64");
  });
}

function isContinuation(line: CommentLine): boolean {
  return line.follows === "surely" && line.text !== "" && !OTHER_MATTER.test(line.text);
}

/** Whether `next` cannot be read as a comment of its own. */
function isAddition(line: CommentLine, next: CommentLine): boolean {
  if (next.follows !== "surely" || OTHER_MATTER.test(next.text)) return false;
  const endsSentence = /[.!?。]$/.test(line.text);
  return (
    next.indent > Math.max(line.indent, 1) ||
    QUALIFIER.test(next.text.normalize()) ||
    (!endsSentence && REST_OF_SENTENCE.test(next.text))
  );
}

/** Korean wraps inside words, so white space counts only where it parts Latin words or numbers. */
function compact(text: string): string {
  return text
    .normalize()
    .replace(/\s+/g, " ")
    .replace(/(?<![a-z\d]) | (?![a-z\d])/gi, "");
}
