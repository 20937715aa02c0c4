import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { getAncestors } from "./paths.ts";
import { getStats } from "./read.ts";
import { lazy } from "../lazy.ts";

/** The folder of the guardlint that is running, from source or from any of its bundles. */
export const getPackageRoot = lazy(() => {
  const here = path.dirname(fileURLToPath(import.meta.url));
  return [...getAncestors(here)].find((folder) => getStats(path.join(folder, "package.json"))) ?? here;
});

export function getPackageUrl(): URL {
  return pathToFileURL(getPackageRoot() + path.sep);
}
