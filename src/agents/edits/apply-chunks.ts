import { findSequence } from "./find-sequence.ts";
import { splitLines } from "./lines.ts";
import type { Chunk } from "./parse-patch.ts";

/** How Codex compares lines, from the strictest to the loosest. */
const COMPARISONS: ((line: string) => string)[] = [
  (line) => line,
  (line) => line.trimEnd(),
  trim,
  (line) =>
    trim(line)
      .replaceAll(/[\u2010-\u2015\u2212]/g, "-")
      .replaceAll(/[\u2018-\u201b]/g, "'")
      .replaceAll(/[\u201c-\u201f]/g, '"')
      .replaceAll(/[\u00a0\u2002-\u200a\u202f\u205f\u3000]/g, " "),
];

/** The file after an `Update File` section, or `undefined` when a chunk matches nowhere. */
export function applyChunks(before: string, chunks: readonly Chunk[]): string | undefined {
  const lineEnd = /\r?\n/.exec(before)?.[0] ?? "\n";
  const lines = splitLines(before);
  const find = createFinder(lines.map((line) => line.replace(/\r?\n$/, "")));
  const output: string[] = [];
  const appended: string[] = [];
  let copied = 0;
  let position = 0;

  const copyUpTo = (end: number) => {
    for (const line of lines.slice(copied, end)) output.push(line.endsWith("\n") ? line : line + lineEnd);
    copied = end;
  };

  for (const chunk of chunks) {
    if (chunk.anchor !== undefined) {
      position = find([chunk.anchor], position, false) + 1;
      if (position === 0) return undefined;
    }
    if (chunk.lines.every(({ sign }) => sign === "+")) {
      // With nothing to match, the lines go to the end of the file, even after an anchor.
      for (const { text } of chunk.lines) appended.push(text + lineEnd);
      continue;
    }
    const locate = (changes: Chunk["lines"]) => {
      const pattern = changes.filter(({ sign }) => sign !== "+").map(({ text }) => text);
      return { changes, start: find(pattern, position, chunk.isAtEnd) };
    };
    const whole = locate(chunk.lines);
    const { changes, start } = whole.start === -1 ? locate(withoutLastBlank(chunk.lines)) : whole;
    if (start === -1) return undefined;
    copyUpTo(start);
    let isReplacing = false;
    for (const { sign, text } of changes) {
      // Plain additions at the end of the file keep the order of their chunks.
      if (sign === "+") (copied === lines.length && !isReplacing ? appended : output).push(text + lineEnd);
      else if (sign === "-") copied += 1;
      else copyUpTo(copied + 1);
      if (sign !== "+") isReplacing = sign === "-";
    }
    position = copied;
  }
  copyUpTo(lines.length);
  return output.join("") + appended.join("");
}

/** Each comparison's view of the file is made once, however many chunks need it. */
function createFinder(lines: readonly string[]) {
  const views: string[][] = [];
  return (pattern: readonly string[], from: number, isAtEnd: boolean): number => {
    if (pattern.length === 0) return from;
    const first = isAtEnd ? Math.max(from, lines.length - pattern.length) : from;
    for (const [index, compare] of COMPARISONS.entries()) {
      const start = findSequence((views[index] ??= lines.map(compare)), pattern.map(compare), first);
      if (start !== -1) return start;
    }
    return -1;
  };
}

/** A chunk's last empty line may stand for the file's last line end, which is no line of its own. */
function withoutLastBlank(changes: Chunk["lines"]): Chunk["lines"] {
  const lastOld = changes.findLast(({ sign }) => sign !== "+");
  const lastNew = changes.findLast(({ sign }) => sign !== "-");
  if (lastOld?.text !== "") return changes;
  return changes.flatMap((change) => {
    const isOld = change.sign !== "+" && change !== lastOld;
    const isNew = change.sign !== "-" && (change !== lastNew || change.text !== "");
    if (isOld && isNew) return change;
    return isOld || isNew ? { sign: isOld ? "-" : "+", text: change.text } : [];
  });
}

/** JavaScript counts a BOM as white space, and Rust does not. */
function trim(line: string): string {
  return line.startsWith("\ufeff") ? line.trimEnd() : line.trim();
}
