import path from "node:path";
import { createGlobMatcher } from "../../platform/globs.ts";

const WILDCARD = /[*?]|\{[^{}]*,/;
/** What a glob is meant to keep (`@(a|b)`, `?(x)`, `.[jt]s`), or else a character that routes use in their names. */
const KEPT_OR_LITERAL = /([@?]\([^()]*\)|\.\[\w+\])|[()[\]+!]/g;

/** A path, folder or glob as people type it, in the form that git spells paths. The root is `**`. */
export function normalizePattern(pattern: string): string {
  // Before a bracket, a backslash is an escape, unless the whole path is written the Windows way.
  const isWindowsPath = !pattern.includes("/") && !/\\[)\]]/.test(pattern);
  const unescaped = isWindowsPath ? pattern : pattern.replace(/\\(?=[()[\]*_+])/g, "");
  const cleaned = path.posix.normalize(unescaped.normalize("NFC").replaceAll("\\", "/"));
  const relative = cleaned.replace(/^\/|\/$/g, "");
  return relative === "." || relative === "" ? "**" : relative;
}

export function isGlob(pattern: string): boolean {
  return WILDCARD.test(pattern);
}

export function isExclusion(pattern: string): boolean {
  return pattern.startsWith("!");
}

/** Whether `file` is `folder` or lies below it. The root is "". */
export function isAtOrBelow(folder: string, file: string): boolean {
  return folder === "" || file === folder || file.startsWith(`${folder}/`);
}

/**
 * Matches paths against files, folders and globs, less those that start with `!`. Unlike in a plain glob, brackets
 * and parentheses stand for themselves, as in Expo Router's `app/(tabs)/[id].tsx`.
 */
export function createPathMatcher(patterns: readonly string[]): (file: string) => boolean {
  const isIncluded = matchAny(patterns.filter((pattern) => !isExclusion(pattern)));
  const isExcluded = matchAny(patterns.filter(isExclusion).map((pattern) => pattern.slice(1)));
  return (file) => {
    const normalized = file.normalize("NFC");
    return isIncluded(normalized) && !isExcluded(normalized);
  };
}

/** The part of a pattern before its first wildcard: every match is there, or below. */
export function getFixedPart(pattern: string): string {
  const segments = normalizePattern(pattern).split("/");
  const firstWild = segments.findIndex((segment) => /[*?{]/.test(segment));
  return (firstWild < 0 ? segments : segments.slice(0, firstWild)).join("/");
}

function matchAny(typed: readonly string[]): (file: string) => boolean {
  // `src/**` says no more than `src`, and compiling it would cost a hook call a millisecond.
  const patterns = typed
    .map(normalizePattern)
    .map((pattern) => pattern.replace(/^([^*?{]+)\/\*\*(?:\/\*)?$/, "$1"));
  const globs = patterns
    .filter(isGlob)
    .map((glob) => glob.replace(KEPT_OR_LITERAL, (match, kept?: string) => kept ?? `\\${match}`));
  const matchesGlob = createGlobMatcher(globs);
  return (file) =>
    patterns.some((pattern) => isAtOrBelow(pattern, file)) || (file !== "" && matchesGlob(file));
}
