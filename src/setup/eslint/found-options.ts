import path from "node:path";
import { findExpoSchemes } from "../../analysis/expo/schemes.ts";
import { isInside } from "../../platform/files/paths.ts";
import { GuardlintError } from "../../platform/errors.ts";
import { createGlobMatcher } from "../../platform/globs.ts";
import { groupBy } from "../../platform/group-by.ts";
import { isTestFile } from "../../platform/test-files.ts";
import { findTokenFiles } from "../../analysis/tokens/location.ts";
import { getValueAt } from "../../project/edit/json.ts";
import { dependsOn, type Package } from "../../project/packages.ts";
import type { Survey } from "../survey.ts";
import type { Found } from "./render.ts";

/** `strings/ko.json` or `strings/en-US/common.json`: the folder, the language, and a file below it if any. */
const LANGUAGE_FILE = /^(.+)\/([a-z]{2})(?:[-_][A-Za-z]{2,4})?(\/[^/]+)?\.json$/;

/** A library whose colours are meant for its users. Those of `mailer` or `charts` are its own affair. */
const DESIGN_LIBRARY =
  /(?:^|[-_.])(?:ui|uikit|design|themes?|tokens|styles?|colou?rs?|palettes?|brand|components|tailwind|shared|common|core|config|constants|app)(?:[-_.]|$)/i;

/** An app config that cannot be read gives none. The rule itself reports it. */
export function getSchemes({ repository }: Survey, folder: string): string[] {
  try {
    return findExpoSchemes(path.join(repository.root, folder));
  } catch (error) {
    if (error instanceof GuardlintError) return [];
    throw error;
  }
}

export function getTokenFiles({ repository }: Survey, folder: string): string[] {
  return findTokenFiles(path.join(repository.root, folder)).map((file) => path.posix.join(folder, file));
}

/**
 * The rule options for the config in `folder`: its own scheme and tokens, and those of the design libraries that it uses.
 * An option holds for every file below it, so one app's are not written above its siblings. The rules find those alone.
 */
function findRuleOptions(survey: Survey, folder: string): Found["options"] {
  const below = survey.workspaces.filter(
    (found) => found.folder !== folder && isInside(folder, found.folder),
  );
  const governed = [...survey.packages.filter((found) => found.folder === folder), ...below];
  const isUsed = (library: Package) => {
    const name = String(getValueAt(library.manifest, ["name"]));
    const isForDesign = [name, library.folder].some((each) => DESIGN_LIBRARY.test(path.posix.basename(each)));
    return isForDesign && governed.some((user) => dependsOn(user, name));
  };
  const withTokens = survey.workspaces.filter(
    (found) => found.folder !== folder && getTokenFiles(survey, found.folder).length > 0,
  );
  const hasOwnTokensBelow = withTokens.some((found) => below.includes(found) && !isUsed(found));
  const tokenFolders = hasOwnTokensBelow
    ? []
    : [folder, ...withTokens.filter(isUsed).map((found) => found.folder)];
  const tokens = tokenFolders
    .flatMap((each) => getTokenFiles(survey, each))
    .map((file) => path.posix.relative(folder, file));
  const schemes = below.length === 0 ? getSchemes(survey, folder) : [];
  return {
    ...(tokens.length > 0 && { "guardlint/no-hex-color": { tokens } }),
    ...(schemes.length > 0 && { "guardlint/no-manual-deep-link": { schemes } }),
  };
}

/** Globs for folders with any other name than the preset's, known by holding English or Korean beside another language. */
export function findOtherLocales({ files }: Survey, presetGlobs: string[]): string[] {
  const isCovered = createGlobMatcher(presetGlobs);
  const matches = files
    .filter((file) => !isCovered(file) && !isTestFile(file))
    .map((file) => LANGUAGE_FILE.exec(file));
  const byFolder = groupBy(
    matches.filter((match) => match !== null),
    ([, folder = ""]) => folder,
  );
  return [...byFolder].flatMap(([folder, found]) => {
    const languages = new Set(found.map(([, , language]) => language));
    if (languages.size < 2 || !(languages.has("en") || languages.has("ko"))) return [];
    const escaped = folder.replace(/[!()*?[\]{}]/g, "\\$&");
    return `${escaped}/${found.some(([, , , below]) => below) ? "*/*" : "{??,??[-_]*}"}.json`;
  });
}

export function findForConfig(survey: Survey, folder: string, presetLocaleGlobs: string[]): Found {
  const locales = findOtherLocales(survey, presetLocaleGlobs).map((glob) =>
    path.posix.relative(folder, glob),
  );
  return {
    options: findRuleOptions(survey, folder),
    localeGlobs: locales.filter((glob) => !glob.startsWith("../")),
  };
}
