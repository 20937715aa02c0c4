import path from "node:path";
import { createGlobMatcher } from "../platform/globs.ts";
import { listSome } from "../platform/lists.ts";
import type { Client } from "../agents/client.ts";
import { findOtherLocales, getSchemes, getTokenFiles } from "./eslint/found-options.ts";
import { findHookManager } from "./push/managers.ts";
import type { Survey } from "./survey.ts";

const DRIZZLE_FILE = /(?:^|\/)(?:drizzle\.config\.\w+|meta\/_journal\.json)$/;

/** What the repository uses, as labelled lines for the person. */
export function describeProject(
  survey: Survey,
  clients: Client[],
  localeGlobs: string[],
): [string, string][] {
  const { files, home, packageManager, packages, workspaces } = survey;
  const folders = packages.map(({ folder }) => folder);
  const localeFolders = files
    .filter(createGlobMatcher([...localeGlobs, ...findOtherLocales(survey, localeGlobs)]))
    .map((file) => `${path.posix.dirname(file)}/`);
  const found: [string, string[]][] = [
    ["Package manager", [packageManager]],
    ["App folder", home.folder === "." ? [] : [home.folder]],
    ["Workspaces", workspaces.map(({ folder }) => folder)],
    ["Agents", clients.map(({ title }) => title)],
    ["Expo scheme", folders.flatMap((folder) => getSchemes(survey, folder))],
    ["Token files", folders.flatMap((folder) => getTokenFiles(survey, folder))],
    ["Locale files", localeFolders],
    ["Drizzle", files.filter((file) => DRIZZLE_FILE.test(file))],
    ["Git hooks", [findHookManager(survey).title]],
  ];
  return found.flatMap(([label, items]) =>
    items.length === 0 ? [] : [[label, listSome([...new Set(items)])]],
  );
}
