import { GuardlintError } from "../platform/errors.ts";
import { splice } from "../project/edit/list.ts";

const BEGIN = "# guardlint:begin";
const END = "# guardlint:end";

/** Where our lines are in a shell script or a TOML file, markers and last line end included. */
export function findBlock(text: string): { start: number; end: number } | undefined {
  const begin = new RegExp(`^${BEGIN}\\b`, "m").exec(text);
  if (!begin) return undefined;
  const end = new RegExp(`^${END}\\b.*\\r?\\n?`, "m").exec(text.slice(begin.index));
  if (!end) throw new GuardlintError(`it has "${BEGIN}" but no "${END}"`);
  return { start: begin.index, end: begin.index + end.index + end[0].length };
}

/** Replaces the block, or inserts it at `offset`, which is at the start of a line or the end of the text. */
export function putBlock(text: string, lines: string[], offset: number): string {
  const block = `${[BEGIN, ...lines, END].join("\n")}\n`;
  const found = findBlock(text);
  if (found) return splice(text, found.start, found.end, block);
  return splice(text, offset, offset, offset === 0 || text[offset - 1] === "\n" ? block : `\n${block}`);
}

export function removeBlock(text: string): string {
  const found = findBlock(text);
  return found ? splice(text, found.start, found.end) : text;
}
