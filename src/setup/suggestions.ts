import path from "node:path";
import { findThemeFolder, isInThemePackage } from "../analysis/tokens/location.ts";
import { readSource } from "../platform/files/read.ts";
import { findDefaultBranch } from "../platform/git/default-branch.ts";
import { getCurrentBranch } from "../platform/git/repository.ts";
import { createGlobMatcher } from "../platform/globs.ts";
import { listSome } from "../platform/lists.ts";
import { isTestFile } from "../platform/test-files.ts";
import { CONFIG_FILE, loadConfigOrDefaults } from "../project/config/load.ts";
import type { Config } from "../project/config/schema.ts";
import { listEslintConfigs } from "./eslint/configs.ts";
import { getTokenFiles } from "./eslint/found-options.ts";
import type { Survey } from "./survey.ts";

/** The settings of other checks, which an agent could loosen to get past them. */
const OTHER_CHECKS = [
  "**/biome.{json,jsonc}",
  "**/.oxlintrc.{json,jsonc}",
  "**/{.stylelintrc*,stylelint.config.*}",
  "{.commitlintrc*,commitlint.config.*}",
  "{.lintstagedrc*,lint-staged.config.*}",
  ".claude/hooks/**",
  ".github/workflows/**",
  ".gitlab-ci.yml",
];
const TOKEN_FILE = /(?:^|\/)(?:(?:design-)?tokens|colou?rs|palette|theme)\.[cm]?[jt]s$/i;
const HEX_STRING = /["'`]#[\da-f]{3,8}["'`]/gi;
const MIN_TOKENS = 3;

/** Settings that this repository seems to need, and that only a person can decide on. */
export function listSuggestions(survey: Survey): string[] {
  const { config } = loadConfigOrDefaults(survey.repository.root);
  const eslintConfigs = listEslintConfigs(survey)
    .map((file) => readSource(path.join(survey.repository.root, file)))
    .join("\n");
  return [
    suggestDefaultBranch(survey, config),
    suggestTokenFiles(survey, eslintConfigs),
    suggestProtect(survey, config),
    suggestExtraRules(eslintConfigs, config),
  ].filter((line) => line !== undefined);
}

function suggestDefaultBranch({ repository }: Survey, { defaultBranch }: Config): string | undefined {
  const { name, localTip, remote } = findDefaultBranch(repository, defaultBranch);
  const current = getCurrentBranch(repository);
  if (localTip !== undefined || remote || current === name) return undefined;
  return `There is no branch "${name}" to compare work with. Set "defaultBranch" in ${CONFIG_FILE} to the one that work is merged into${current ? `, such as "${current}"` : ""}.`;
}

function suggestTokenFiles(survey: Survey, eslintConfigs: string): string | undefined {
  const { repository, files, packages } = survey;
  const known = packages.flatMap(({ folder }) => getTokenFiles(survey, folder));
  const others = files.filter((file) => {
    if (!TOKEN_FILE.test(file) || isTestFile(file) || known.includes(file)) return false;
    const absolute = path.join(repository.root, file);
    const inPackages = packages.map(({ folder }) => path.posix.relative(folder, file));
    if (
      isInThemePackage(absolute) ||
      inPackages.some((each) => findThemeFolder(each) ?? eslintConfigs.includes(each))
    )
      return false;
    return (readSource(absolute)?.match(HEX_STRING)?.length ?? 0) >= MIN_TOKENS;
  });
  if (others.length === 0) return undefined;
  return `If colours are meant to be defined in ${listSome(others)}, add that to the \`tokens\` option of guardlint/no-hex-color.`;
}

function suggestProtect({ files }: Survey, { protect }: Config): string | undefined {
  const isProtected = createGlobMatcher(protect.flatMap((glob) => [glob, path.posix.join(glob, "**")]));
  const open = files.filter((file) => !isProtected(file) && !isTestFile(file));
  const globs = OTHER_CHECKS.flatMap((glob) => {
    const found = open.filter(createGlobMatcher([glob]));
    return found.length > 0 && glob.endsWith("/**") ? glob : found;
  });
  if (globs.length === 0) return undefined;
  return `To keep agents from changing the project's other checks, add to "protect" in ${CONFIG_FILE}: ${JSON.stringify(globs)}`;
}

function suggestExtraRules(eslintConfigs: string, { lint }: Config): string | undefined {
  const bans = new Set(eslintConfigs.match(/(?<=["'])(?:@[\w-]+\/)?no-restricted-[a-z-]+(?=["'])/g));
  const unlisted = [...bans].filter((rule) => !lint.extraRules.includes(rule));
  if (unlisted.length === 0) return undefined;
  return `To hold agents to your own ESLint rules before they write, add to "lint.extraRules" in ${CONFIG_FILE}: ${JSON.stringify(unlisted)}`;
}
