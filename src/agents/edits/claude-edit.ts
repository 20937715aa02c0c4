import type { Replacement } from "./replacement.ts";

/** The file after Claude Code's `Edit`, or `undefined` when the edit fails. `before` is absent for a new file. */
export function applyClaudeEdit(before: string | undefined, edit: Replacement): string | undefined {
  if (edit.search === "") return before?.trim() ? undefined : edit.replacement;
  if (before === undefined) return undefined;
  const after = replace(before.replaceAll("\r\n", "\n"), edit);
  return after !== undefined && isMostlyCrlf(before) ? after.replaceAll(/\r?\n/g, "\r\n") : after;
}

function replace(text: string, { search, replacement, replacesAll }: Replacement): string | undefined {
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

function isMostlyCrlf(text: string): boolean {
  const crlfCount = text.split("\r\n").length - 1;
  return crlfCount > text.split("\n").length - 1 - crlfCount;
}
