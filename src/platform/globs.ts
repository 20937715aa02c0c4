import picomatch from "picomatch";
import { lazy } from "./lazy.ts";

/** Matches relative POSIX paths, dot files included. Korean names match in either Unicode form. */
export function createGlobMatcher(
  globs: readonly string[],
  options: { ignoreCase?: boolean } = {},
): (relativePath: string) => boolean {
  const fold = (text: string) => (options.ignoreCase ? text.toLowerCase() : text);
  const matchers = globs.map((glob) => {
    const { start, end } = getLiteralEnds(fold(glob));
    const getMatcher = lazy(() =>
      picomatch(escapeRoutes(glob.normalize("NFC")), { dot: true, nocase: options.ignoreCase }),
    );
    // Compiling a glob is a good part of a hook call's time, and most paths are ruled out by their ends.
    return (file: string) => fold(file).startsWith(start) && fold(file).endsWith(end) && getMatcher()(file);
  });
  return (relativePath) => {
    const file = relativePath.normalize("NFC");
    return matchers.some((matches) => matches(file));
  };
}

/** `(tabs)` and `[...slug]` are folders of Expo Router and Next.js, not a group and a class of characters. */
function escapeRoutes(glob: string): string {
  const route = /(?<=^|\/)(?:\([^/|()]+\)|\[\[?\.{3}\w+\]\]?)/g;
  return glob.replace(route, (name) => name.replace(/[()[\].]/g, "\\$&"));
}

/** The plain letters that every match of a glob starts and ends with. */
function getLiteralEnds(glob: string): { start: string; end: string } {
  if (/[^\w\-./*]/.test(glob)) return { start: "", end: "" };
  const pieces = glob.split(/[*/]/);
  const [first = "", last = ""] = [pieces.at(0), pieces.at(-1)];
  return { start: first === "." ? "" : first, end: last };
}
