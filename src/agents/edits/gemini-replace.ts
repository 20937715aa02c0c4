// The behaviour of https://github.com/google-gemini/gemini-cli/blob/main/packages/core/src/tools/edit.ts
import { findSequence } from "./find-sequence.ts";
import { splitLines, toCrlf, toLf } from "./lines.ts";
import type { Replacement } from "./replacement.ts";

interface Match {
  start: number;
  end: number;
  replacement: string;
}

type Stage = (text: string, search: string, replacement: string) => Match[];

/** From the strictest to the loosest. The first that finds anything decides. A guess past typos is not repeated. */
const STAGES: Stage[] = [matchExactly, matchTrimmedLines, matchTokens];

/** The file after Gemini CLI's `replace`, or `undefined` when it fails or guesses. `before` is absent for a new file. */
export function applyGeminiReplace(before: string | undefined, edit: Replacement): string | undefined {
  if (before === undefined) return edit.search === "" ? withLineEndsOf(before, edit.replacement) : undefined;
  const [text, search, replacement] = [toLf(before), toLf(edit.search), toLf(edit.replacement)];
  if (search === "" || search === replacement) return undefined;

  for (const stage of STAGES) {
    const matches = stage(text, search, replacement);
    if (matches.length === 0) continue;
    if (matches.length > 1 && !edit.replacesAll) return undefined;
    const pieces = matches.map(
      (match, index) => text.slice(matches[index - 1]?.end ?? 0, match.start) + match.replacement,
    );
    const after = pieces.join("") + text.slice(matches.at(-1)?.end);
    return withLineEndsOf(before, text.endsWith("\n") ? withLineEnd(after) : after.replace(/\n$/, ""));
  }
  return undefined;
}

/** One CRLF in the old file makes every line end CRLF. A new or empty file gets the system's. */
export function withLineEndsOf(before: string | undefined, text: string): string {
  const usesCrlf = before ? before.includes("\r\n") : process.platform === "win32";
  return usesCrlf ? toCrlf(text) : text;
}

function matchExactly(text: string, search: string, replacement: string): Match[] {
  const matches: Match[] = [];
  for (let start = text.indexOf(search); start !== -1; start = text.indexOf(search, start + search.length))
    matches.push({ start, end: start + search.length, replacement });
  return matches;
}

function matchTrimmedLines(text: string, search: string, replacement: string): Match[] {
  const lines = splitLines(text);
  const trimmed = lines.map((line) => line.trim());
  const pattern = search.split("\n").map((line) => line.trim());
  const matches: Match[] = [];
  let offset = 0;
  const offsets = lines.map((line) => (offset += line.length) - line.length);
  for (
    let at = findSequence(trimmed, pattern, 0);
    at !== -1;
    at = findSequence(trimmed, pattern, at + pattern.length)
  ) {
    const start = offsets[at] ?? 0;
    const found = lines.slice(at, at + pattern.length).join("");
    const block = indentLike(found, replacement);
    const keepsLineEnd = replacement !== "" && found.endsWith("\n");
    matches.push({
      start,
      end: start + found.length,
      replacement: keepsLineEnd ? withLineEnd(block) : block,
    });
  }
  return matches;
}

/** The same tokens from the start of a line on, with any white space between them. */
function matchTokens(text: string, search: string, replacement: string): Match[] {
  const tokens = search.match(/[():[\]{}<>=]|[^():[\]{}<>=\s]+/g);
  if (!tokens) return [];
  const pattern = tokens.map((token) => token.replaceAll(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("\\s*");
  return [...text.matchAll(new RegExp(`^[ \\t]*${pattern}`, "gm"))].map(({ 0: found, index }) => ({
    start: index,
    end: index + found.length,
    replacement: indentLike(found, replacement),
  }));
}

/** Shifts `block` so that its first line is indented as the first line of `found`. */
function indentLike(found: string, block: string): string {
  const [from, to] = [getIndent(block), getIndent(found)];
  const shift = (line: string) => to + (line.startsWith(from) ? line.slice(from.length) : line.trimStart());
  return block
    .split("\n")
    .map((line) => (line.trim() === "" ? "" : shift(line)))
    .join("\n");
}

function getIndent(text: string): string {
  return /^[ \t]*/.exec(text)?.[0] ?? "";
}

function withLineEnd(text: string): string {
  return text.endsWith("\n") ? text : `${text}\n`;
}
