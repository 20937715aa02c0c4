import { isKnown, UNKNOWN } from "../../actions.ts";
import type { Effects } from "../effects.ts";
import { LIMITS } from "../limits.ts";
import { findUnquoted, isGlob, matchesWildcards, QUOTES, unquote } from "./pattern.ts";

/** The paths that a pattern matches, spelled as the shell would pass them. With no match it stays as written. */
export function expandGlob(pattern: string, cwd: string, effects: Effects): string[] {
  if (!isGlob(pattern) || !isKnown(pattern)) return [unquote(pattern)];
  if (pattern.length > LIMITS.pathLength) return [UNKNOWN];
  // Whether `!(a|b)` is a pattern at all depends on the shell's settings.
  if (!findUnquoted(pattern, "(").next().done) return [UNKNOWN];

  const segments = pattern.replaceAll(QUOTES, "").split("/");
  let matches = [""];
  for (const [index, segment] of segments.entries()) {
    const slash = index < segments.length - 1 ? "/" : "";
    matches = matches.flatMap((prefix) => {
      if (!isGlob(segment)) return prefix + unquote(segment) + slash;
      const folder = effects.resolve(cwd, prefix || ".");
      const names = folder === undefined ? undefined : effects.listNames(folder);
      if (!names) return UNKNOWN + slash;
      return names
        .filter(
          (name) => (!name.startsWith(".") || segment.startsWith(".")) && matchesWildcards(segment, name),
        )
        .map((name) => prefix + name + slash);
    });
  }
  const endsInName = !isGlob(segments.at(-1) ?? "");
  const existing = matches.filter((match) => {
    if (!isKnown(match)) return true;
    const type = endsInName ? effects.getType(effects.resolve(cwd, match)) : "file";
    return match.endsWith("/") ? type === "folder" : type !== undefined;
  });
  return existing.length > 0 ? existing : [unquote(pattern)];
}

/** zsh, and bash with `globstar`, take `**` to any depth. One word with an unknown middle stands for what they would add. */
export function getDeepMatches(pattern: string): string[] {
  const segments = pattern.replaceAll(QUOTES, "").split("/");
  const deep = segments.slice(0, -1).indexOf("**");
  if (deep === -1) return [];
  const folders = segments.slice(0, Math.min(deep, segments.findIndex(isGlob)));
  return [unquote([...folders, UNKNOWN, ...segments.slice(deep + 1)].join("/"))];
}
