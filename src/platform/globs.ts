import picomatch from "picomatch";
import { lazy } from "./lazy.ts";

/** Matches relative POSIX paths, dot files included. Korean names match in either Unicode form. */
export function createGlobMatcher(
  globs: readonly string[],
  options: { ignoreCase?: boolean } = {},
): (relativePath: string) => boolean {
  const getMatcher = lazy(() =>
    picomatch(
      globs.map((glob) => escapeRoutes(glob.normalize("NFC"))),
      { dot: true, nocase: options.ignoreCase },
    ),
  );
  return (relativePath) => getMatcher()(relativePath.normalize("NFC"));
}

/** A path or glob that was typed the Windows way, as git spells it. In `app/\[id\]/**` the backslashes stay escapes. */
export function withForwardSlashes(glob: string): string {
  const mayEscape = /\/|\\[)\]}]/.test(glob);
  return glob.replace(mayEscape ? /\\+(?![\\()[\]{}+!@_.])/g : /\\+/g, "/");
}

/** `(tabs)` and `[...slug]` are folders of Expo Router and Next.js, not a group and a class of characters. */
export function escapeRoutes(glob: string): string {
  const route = /(?<=^|\/)(?:\([^/|()]+\)|\[\[?\.{3}\w+\]\]?)/g;
  return glob.replace(route, (name) => name.replace(/[()[\].]/g, "\\$&"));
}
