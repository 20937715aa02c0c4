import { splitLines, toCrlf, toLf } from "./lines.ts";
import type { Replacement } from "./replacement.ts";

/** The file after Claude Code's `Edit`, or `undefined` when the edit fails. `before` is absent for a new file. */
export function applyClaudeEdit(before: string | undefined, edit: Replacement): string | undefined {
  if (before === undefined) return edit.search === "" ? edit.replacement : undefined;
  const after = replace(toLf(before), edit);
  return after !== undefined && before.includes("\r\n") ? restoreLineEnds(before, after) : after;
}

function replace(text: string, { search, replacement, replacesAll }: Replacement): string | undefined {
  if (search === "") return text.trim() === "" ? replacement : undefined;
  const start = text.includes(search) ? text.indexOf(search) : straighten(text).indexOf(straighten(search));
  if (start === -1) return undefined;
  const found = text.slice(start, start + search.length);
  if (!replacesAll && text.includes(found, start + found.length)) return undefined;
  const takesLineEnd = replacement === "" && !found.endsWith("\n") && text.includes(`${found}\n`);
  const inserted = found === search ? replacement : curlLike(found, replacement);
  return text.split(takesLineEnd ? `${found}\n` : found).join(inserted);
}

function straighten(text: string): string {
  return text.replaceAll(/[‘’]/g, "'").replaceAll(/[“”]/g, '"');
}

/** Where only the kind of quotes differed, the new text takes the curly ones of the text that it replaces. */
function curlLike(found: string, replacement: string): string {
  const curl = (text: string, quote: string, opening: string, closing: string) =>
    found.includes(opening) || found.includes(closing)
      ? text.replaceAll(quote, (_, at: number) =>
          /^[\s([{—–]?$/.test(text.charAt(at - 1)) ? opening : closing,
        )
      : text;
  return curl(curl(replacement, '"', "“", "”"), "'", "‘", "’");
}

/** Lines above and below the change keep their ends. New ones get CRLF where the file and the old ones mostly had it. */
function restoreLineEnds(before: string, after: string): string {
  const [oldLines, newLines] = [splitLines(before), splitLines(after)];
  const isKept = (index: number) => toLf(oldLines.at(index) ?? "") === newLines.at(index);
  const shared = Math.min(oldLines.length, newLines.length);
  let [head, tail] = [0, 0];
  while (head < shared && isKept(head)) head += 1;
  while (head + tail < shared && isKept(-1 - tail)) tail += 1;

  const replaced = oldLines.slice(head, oldLines.length - tail).filter((line) => line.endsWith("\n"));
  const inserted = newLines.slice(head, newLines.length - tail).join("");
  const usesCrlf = isMostlyCrlf(oldLines) && (replaced.length === 0 || isMostlyCrlf(replaced));
  const [above, below] = [oldLines.slice(0, head), oldLines.slice(oldLines.length - tail)];
  return above.join("") + (usesCrlf ? toCrlf(inserted) : inserted) + below.join("");
}

function isMostlyCrlf(lines: readonly string[]): boolean {
  const ended = lines.filter((line) => line.endsWith("\n"));
  return ended.filter((line) => line.endsWith("\r\n")).length * 2 > ended.length;
}
