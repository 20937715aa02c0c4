// Between expansion and the final argument, a word is a pattern: a backslash marks each special character that was
// quoted, so that only the others take part in brace expansion, field splitting and globbing.

/** Marks a pair of quotes, which makes an argument even when nothing stands between them. */
export const QUOTES = "\uFFFE";

export function quote(text: string): string {
  return text.replace(/[\\{},*?[\]()|!@+~ \t\n]/g, "\\$&");
}

/** The value of an unquoted expansion, which is still split at spaces and globbed. */
export function quoteExceptGlobs(text: string): string {
  return text.replace(/[\\{},()|!@+~]/g, "\\$&");
}

export function unquote(pattern: string): string {
  return pattern.replace(/\\(.)|\uFFFE/gs, "$1");
}

/** The position of each character of `wanted` that is not quoted. */
export function* findUnquoted(pattern: string, wanted: string): Generator<number> {
  for (let at = 0; at < pattern.length; at++) {
    if (pattern[at] === "\\") at++;
    else if (wanted.includes(pattern.charAt(at))) yield at;
  }
}

export function splitFields(pattern: string): string[] {
  const fields: string[] = [];
  let start = 0;
  for (const end of [...findUnquoted(pattern, " \t\n"), pattern.length]) {
    if (end > start) fields.push(pattern.slice(start, end));
    start = end + 1;
  }
  return fields;
}

export function isGlob(pattern: string): boolean {
  return !findUnquoted(pattern, "*?[(").next().done;
}

/** Whether `text` matches a pattern in which `*` and `?` also match a slash, as in `${name%.*}` and `find -path`. */
export function matchesWildcards(pattern: string, text: string): boolean {
  const tokens = pattern.replaceAll(QUOTES, "").match(/\\.|\[[!^]?.[^\]]{0,80}\]|./gs) ?? [];
  let token = 0;
  let retry: { token: number; at: number } | undefined;
  for (let at = 0; at < text.length;) {
    if (tokens[token] === "*") {
      retry = { token: ++token, at };
    } else if (matchesCharacter(tokens[token], text.charAt(at))) {
      token++;
      at++;
    } else if (retry) {
      token = retry.token;
      at = ++retry.at;
    } else {
      return false;
    }
  }
  return tokens.slice(token).every((rest) => rest === "*");
}

function matchesCharacter(token: string | undefined, character: string): boolean {
  if (token === undefined) return false;
  if (token.length <= 2) return token === "?" || token.at(-1) === character;
  const isNegated = token[1] === "!" || token[1] === "^";
  const ranges = unquote(token.slice(isNegated ? 2 : 1, -1)).match(/.-.|./gs) ?? [];
  return ranges.some((range) => character >= range.charAt(0) && character <= range.slice(-1)) !== isNegated;
}
