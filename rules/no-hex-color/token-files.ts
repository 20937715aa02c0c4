import path from "node:path";
import { findCommittedTokenFiles } from "../../src/analysis/tokens/committed.ts";
import {
  canUseTokens,
  findNearestTokenFiles,
  findThemeFolder,
  hasTokenName,
  isConventionalTokenFile,
  isInThemePackage,
  isStylesheet,
} from "../../src/analysis/tokens/location.ts";
import { isInside } from "../../src/platform/files/paths.ts";
import { isForDevelopers } from "../../src/platform/test-files.ts";
import { projectFiles } from "../../src/project/files.ts";
import { getProjectRelativePaths, getProjectRoots } from "../../src/project/roots.ts";

/** A project's config files and dot folders. Tools run these before the app is built, often unable to import tokens. */
const TOOL_FILE =
  /^(?:[^/]+\.config(?:\.[\w-]+)?\.[cm]?[jt]s$|\.(?!\.\/))|(?:^|\/)tailwind\.(?:config|preset)\./;
/** So are Expo's config plugins, which write the colours of native resources. */
const EXPO_PLUGIN = /^(?:app\.plugin|(?:[\w-]+-)?plugins?\/(?:[^/]+\/)*with[A-Z-][^/]*)\.[cm]?[jt]s$/;

/**
 * The token files to send a file's colours to. `named` are those of the `tokens` option. One in an unusual folder
 * may be meant for its neighbours alone, so its tokens are only suggested.
 */
export function getTokenFiles(
  file: string,
  named: string[] | undefined,
): { files: string[]; isGuess: boolean } {
  const usual = named ?? findNearestTokenFiles(file);
  const isGuess = !named && usual.length === 0;
  const all = isGuess ? findOwnPackageTokens(file) : usual;
  return { files: isStylesheet(file) && all.some(isStylesheet) ? all.filter(isStylesheet) : all, isGuess };
}

function findOwnPackageTokens(file: string): string[] {
  const [root] = getProjectRoots(file);
  return findCommittedTokenFiles(file)
    .filter((found) => isInside(root, found) && canUseTokens(file, found))
    .filter((found) => projectFiles.exists(found) && getProjectRoots(found)[0] === root);
}

/** Whether colours belong in a file. */
export function isPlaceForColors(file: string, named: string[] | undefined): boolean {
  const paths = getProjectRelativePaths(file);
  const [nearest = ""] = paths;
  if (isForDevelopers(nearest) || TOOL_FILE.test(nearest) || EXPO_PLUGIN.test(nearest)) return true;
  if (
    named?.includes(file) ||
    isInThemePackage(file) ||
    paths.some((each) => isInThemeFolder(file, each, named))
  )
    return true;
  // The option replaces the conventions.
  if (paths.some(isConventionalTokenFile)) return !named;
  if (!hasTokenName(nearest)) return false;
  const isFirstTokenFile = /tokens\.\w+$/i.test(file) && getTokenFiles(file, named).files.length === 0;
  return (
    isFirstTokenFile || findCommittedTokenFiles(file).some((found) => found.normalize() === file.normalize())
  );
}

/** With the option, only a folder that holds one of its files counts. */
function isInThemeFolder(file: string, relativePath: string, named: string[] | undefined): boolean {
  const folder = findThemeFolder(relativePath);
  if (folder === undefined) return false;
  const absolute = path.join(file.slice(0, -relativePath.length), folder);
  return named?.some((tokenFile) => isInside(absolute, tokenFile)) ?? true;
}
