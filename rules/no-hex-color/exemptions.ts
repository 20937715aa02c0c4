import path from "node:path";
import { isInside } from "../../src/platform/files/paths.ts";
import { getProjectRelativePaths } from "../../src/project/roots.ts";
import { isForDevelopers } from "../../src/platform/test-files.ts";
import {
  findThemeFolder,
  isConventionalTokenFile,
  isInThemePackage,
} from "../../src/analysis/tokens/location.ts";

/** A project's config files and dot folders. Tools run these before the app is built, often unable to import tokens. */
const TOOL_FILE =
  /^(?:[^/]+\.config(?:\.[\w-]+)?\.[cm]?[jt]s$|\.(?!\.\/))|(?:^|\/)tailwind\.(?:config|preset)\./;
/** So are Expo's config plugins, which write the colours of native resources. */
const EXPO_PLUGIN = /^(?:app\.plugin|(?:[\w-]+-)?plugins?\/(?:[^/]+\/)*with[A-Z-][^/]*)\.[cm]?[jt]s$/;

/** Whether a file's path alone says that colours belong in it. `named` are the files of the `tokens` option. */
export function isExemptFile(file: string, named: string[] | undefined): boolean {
  const paths = getProjectRelativePaths(file);
  const [nearest = ""] = paths;
  if (isForDevelopers(nearest) || TOOL_FILE.test(nearest) || EXPO_PLUGIN.test(nearest)) return true;
  if (named ? named.includes(file) : paths.some(isConventionalTokenFile)) return true;
  if (isInThemePackage(file)) return true;
  return paths.some((relativePath) => {
    const folder = findThemeFolder(relativePath);
    if (folder === undefined) return false;
    // The option replaces the conventions, so then only a folder that holds one of its files counts.
    const absolute = path.join(file.slice(0, -relativePath.length), folder);
    return named?.some((tokenFile) => isInside(absolute, tokenFile)) ?? true;
  });
}
