// Which module an import names: by what is written, or by the project's file that it leads to.
import { isBuiltin } from "node:module";
import path from "node:path";
import { isInside, toRelative } from "../../platform/files/paths.ts";
import { createMemo } from "../../platform/memo.ts";
import { locateImport } from "../../project/typescript/locate-import.ts";
import { readGlobList } from "./globs.ts";
import type { Source } from "./source.ts";

const pathsBySpecifier = createMemo<string[]>();

/** A glob never matches `.` or `..`, so stand-ins take their place on both sides. */
function maskDots(text: string): string {
  return text.replace(/(?<=^|\/)\.\.?(?=\/|$)/g, (dots) => "․".repeat(dots.length));
}

/** What else people mean by `node:*`, `*.css`, `src/db/` and `./src/db/**`. */
function listSpellings(written: string): string[] {
  const glob = written.replace(/\/$/, "/**");
  if (/^\w+:\*$/.test(glob)) return [glob, `${glob}/**`];
  if (/^\*\.[^/]+$/.test(glob)) return [`**/${glob}`];
  return /^\.\/[\w@-]+\//.test(glob) ? [glob, glob.slice("./".length)] : [glob];
}

/** A list of globs takes in a module by any of its names, and an exception takes it out by any that is its own. */
export function matchesModule(globs: readonly string[], source: Source, specifier: string): boolean {
  const { includes, excludes } = readGlobList(globs, (glob) => listSpellings(glob).map(maskDots));
  const written = maskDots(specifier);
  if (excludes(written)) return false;
  const twin = specifier.startsWith("node:") ? specifier.slice("node:".length) : `node:${specifier}`;
  if (isBuiltin(specifier)) return includes(written) || (isBuiltin(twin) && includes(twin));
  // Resolving is the costly part, and a bare name such as `moment` is no path.
  const paths = globs.some((glob) => /[/*.]/.test(glob)) ? getProjectPaths(source, specifier) : [];
  return [written, ...paths].some(includes) && !paths.some(excludes);
}

/** Whether two specifiers lead to the same file of the project. */
export function isSameModule(source: Source, a: string, b: string): boolean {
  const [file] = getProjectPaths(source, a);
  return file !== undefined && file === getProjectPaths(source, b)[0];
}

/** From the git root: the file, the same without its extension, and for an index its folder. */
function getProjectPaths(source: Source, specifier: string): string[] {
  return pathsBySpecifier(source, specifier, () => {
    const file = locateImport(source.file, specifier);
    if (file === undefined || !isInside(source.root, file)) return [];
    const relative = toRelative(source.root, file);
    const bare = relative.replace(/\.[cm]?[jt]sx?$/, "");
    // A file that is not there yet may get any extension.
    const guesses =
      bare === relative && path.extname(bare) === "" ? [`${bare}.ts`, `${bare}.tsx`, `${bare}.js`] : [];
    return [relative, bare, bare.replace(/\/index$/, ""), ...guesses];
  });
}
