import path from "node:path";
import picomatch from "picomatch";
import { toRelative } from "../../platform/files/paths.ts";
import { isForDevelopers } from "../../platform/test-files.ts";
import { splitWords } from "../../platform/words.ts";
import { createDerivedCache, projectFiles } from "../../project/files.ts";
import { getProjectRoots } from "../../project/roots.ts";
import { createGlobMatcher, withForwardSlashes } from "../../platform/globs.ts";

const MAX_DEPTH = 4;
/** A link to a folder above itself must not be followed for ever. */
const MAX_GLOB_DEPTH = 10;
const THEME_FOLDER = "themes?|tokens|design-tokens|colou?rs?|palettes?";
const STYLE_FOLDER = `${THEME_FOLDER}|styles?|constants|design|design-system`;
const FOLDER = `${STYLE_FOLDER}|src|app|lib|shared|common|core|config|components|ui|utils|assets|css|scss|sass|less|abstracts`;
const STYLESHEET = "(?:s?css|less)";
const NAME = "(?:design-|color-)?tokens|colou?rs|palettes?|themes?";

const CONVENTIONAL_FOLDER = new RegExp(`^(?:${FOLDER})$`, "i");
const CONVENTIONAL_FILE = new RegExp(
  `^(?:(?:${FOLDER})/){0,${MAX_DEPTH - 1}}(?:${[
    `(?:(?:${FOLDER})/)?(?:(?:${NAME})\\.(?:[cm]?[jt]s|json)|_?(?:${NAME}|variables|vars)\\.${STYLESHEET}|[^/]+\\.tokens(?:\\.json)?)`,
    // Elsewhere, `theme.tsx` is as likely a settings screen.
    `(?:${STYLE_FOLDER})/(?:${NAME})\\.[jt]sx`,
    `(?:${THEME_FOLDER})/_?(?:index|light|dark)\\.(?:[cm]?[jt]s|json|${STYLESHEET})`,
  ].join("|")})$`,
  "i",
);

/** A capital or JSX marks a component. */
const PLAIN_SCRIPT = String.raw`(?:[^/A-Z][^/]*/)*[^/A-Z][^/]*\.[cm]?[jt]s$`;
/** `theme-kit` or `design-tokens`, but not `auth-tokens`. */
const THEME_PACKAGE = /(?:^|-)(?:themes?|palettes?)(?:-|$)|^(?:design-|colou?r-)?tokens$|^colou?rs$/;
const THEME_SCRIPT = new RegExp(
  `^((?:(?:${FOLDER})/){0,${MAX_DEPTH - 1}}?(?:${THEME_FOLDER}))/${PLAIN_SCRIPT}`,
);

/** Where Next.js, NativeWind and Vite apps keep theirs. */
const GLOBAL_STYLESHEETS = [
  "app/globals.css",
  "src/app/globals.css",
  "styles/globals.css",
  "src/styles/globals.css",
  "global.css",
  "src/global.css",
  "src/index.css",
];

const cached = createDerivedCache<string[]>();

/** Whether a POSIX path, relative to its project, is where design tokens usually live. */
export function isConventionalTokenFile(relativePath: string): boolean {
  return CONVENTIONAL_FILE.test(relativePath);
}

/** `tokens.ts`, `mailColors.ts` or `theme/index.ts` in any folder, but no component, hook or test. */
export function hasTokenName(relativePath: string): boolean {
  const { name, dir, ext } = path.posix.parse(relativePath);
  if (!/^\.(?:[cm]?[jt]s|json|s?css|less)$/.test(ext) || isForDevelopers(relativePath)) return false;
  const words = splitWords(name === "index" ? path.posix.basename(dir) : name);
  const ending = isStylesheet(ext)
    ? /^(?:tokens|colou?rs|palettes?|themes?|variables|vars)$/
    : /^(?:tokens|colou?rs|palettes?|themes?)$/;
  return ending.test(words.at(-1) ?? "") && !/^(?:use|get|with)$/.test(words[0] ?? "");
}

/** The theme folder in which a script defines a theme or a part of one. Both paths are relative to the project. */
export function findThemeFolder(relativePath: string): string | undefined {
  return THEME_SCRIPT.exec(relativePath)?.[1];
}

/** Whether a file is a script, and no component, in a workspace whose folder is named for the themes that it holds. */
export function isInThemePackage(file: string): boolean {
  const [root, outer] = getProjectRoots(file);
  if (outer === undefined || !THEME_PACKAGE.test(path.basename(root))) return false;
  return new RegExp(`^${PLAIN_SCRIPT}`).test(toRelative(root, file));
}

/** The files at conventional token paths in a project, as sorted POSIX paths relative to `root`. */
export function findTokenFiles(root: string): string[] {
  const search = (prefix: string, depth: number): string[] =>
    projectFiles.list(path.join(root, prefix)).flatMap((name) => {
      if (isConventionalTokenFile(prefix + name)) return prefix + name;
      return depth < MAX_DEPTH && CONVENTIONAL_FOLDER.test(name)
        ? search(`${prefix}${name}/`, depth + 1)
        : [];
    });
  return search("", 0).sort();
}

export function isStylesheet(file: string): boolean {
  return /\.(?:s?css|less)$/i.test(file);
}

/** The variables of SCSS and of Less exist only in their own language. */
export function canUseTokens(lintedFile: string, tokenFile: string): boolean {
  const language = /\.(?:scss|less)$/i.exec(tokenFile)?.[0];
  return language === undefined || lintedFile.endsWith(language);
}

/**
 * The conventional token files of the nearest project around a linted file that has any, as absolute paths.
 * The custom properties of a global stylesheet count for stylesheets, and for scripts that have nothing else.
 */
export function findNearestTokenFiles(lintedFile: string): string[] {
  for (const root of getProjectRoots(lintedFile)) {
    const toAbsolute = (file: string) => path.join(root, file);
    const conventional = cached(root, () => findTokenFiles(root).map(toAbsolute));
    const files = conventional.filter((file) => canUseTokens(lintedFile, file));
    const wantsStylesheets = files.length === 0 || isStylesheet(lintedFile);
    const all = wantsStylesheets
      ? [...files, ...GLOBAL_STYLESHEETS.map(toAbsolute).filter(projectFiles.exists)]
      : files;
    if (all.length > 0) return all;
  }
  return [];
}

/** The files that a path, folder or glob in the `tokens` option names, from the nearest project that has any. */
export function findNamedTokenFiles(lintedFile: string, entry: string): string[] {
  for (const root of getProjectRoots(lintedFile)) {
    const files = cached(`${root}\n${entry}`, () => expand(root, withForwardSlashes(entry)));
    if (files.length > 0) return files;
  }
  return [];
}

function expand(root: string, entry: string): string[] {
  // A path may hold a glob's characters, as `app/(tabs)/theme.ts` does.
  const exact = path.resolve(root, entry);
  if (projectFiles.exists(exact)) return listFiles(exact);
  const { base, glob, isGlob } = picomatch.scan(entry);
  if (!isGlob) return [];
  const folder = path.resolve(root, base);
  const isMatch = createGlobMatcher([glob]);
  return listFiles(folder).filter((file) => file !== folder && isMatch(toRelative(folder, file)));
}

/** `start` itself when it is no folder. */
function listFiles(start: string, depth = 0): string[] {
  const names = depth < MAX_GLOB_DEPTH ? projectFiles.list(start) : [];
  if (names.length === 0) return path.extname(start) === "" ? [] : [start];
  return names
    .filter((name) => name !== "node_modules" && !name.startsWith("."))
    .sort()
    .flatMap((name) => listFiles(path.join(start, name), depth + 1));
}
