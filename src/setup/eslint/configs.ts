import { spawnSync } from "node:child_process";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { isInside, toRelative } from "../../platform/files/paths.ts";
import { getStats, readSource } from "../../platform/files/read.ts";
import { tryGit } from "../../platform/git/run.ts";
import { ESLINT_CONFIG_NAMES, findEslintConfig } from "../../lint/eslint-config.ts";
import { isTestFile } from "../../platform/test-files.ts";
import { getValueAt, readLooseJson } from "../../project/edit/json.ts";
import { copyFile, removeCopy, type Installation } from "../installation.ts";
import { findInstalled } from "../../project/packages.ts";
import { keepFormatted } from "../prettier.ts";
import { addOnce } from "../record.ts";
import { canImport, getAddCommand, type Survey } from "../survey.ts";
import {
  ADDING_METHODS,
  addPreset,
  importsGuardlint,
  removePreset,
  type AddingMethod,
} from "./edit-config.ts";
import { findForConfig } from "./found-options.ts";
import { renderLinesToAdd, renderNewConfig } from "./render.ts";
import { getProperty, getString, parseConfig } from "./syntax.ts";

const PURPOSE = "ESLint: guardlint's rules";
const OUTPUT_FOLDERS = [".expo", ".next", ".turbo", "android", "build", "coverage", "dist", "ios", "out"];
const LEGACY_CONFIG = /^\.eslintrc(?:\.(?:c?js|json|ya?ml))?$/;

/** Whether the project's ESLint is known to be older than `major.minor`. */
export function isEslintOlderThan({ repository, home }: Survey, major: number, minor: number): boolean {
  const folder = findInstalled(path.join(repository.root, home.folder), "eslint");
  const version =
    folder && getValueAt(readLooseJson(readSource(path.join(folder, "package.json"))), ["version"]);
  const [ownMajor = NaN, ownMinor = NaN] = String(version).split(".").map(Number);
  return ownMajor < major || (ownMajor === major && ownMinor < minor);
}

function findConfig({ repository }: Survey, folder: string): string | undefined {
  const file = findEslintConfig(path.join(repository.root, folder));
  return file !== undefined && isInside(repository.root, file)
    ? toRelative(repository.root, file)
    : undefined;
}

/** The configs that govern the repository's packages. */
export function listEslintConfigs(survey: Survey): string[] {
  return [...new Set(survey.packages.flatMap(({ folder }) => findConfig(survey, folder) ?? []))];
}

/** Configs in folders that are no workspace, which may be installed and run apart. Each replaces the one above it. */
export function listOtherEslintConfigs(survey: Survey): string[] {
  const known = listEslintConfigs(survey);
  return survey.files.filter(
    (file) =>
      ESLINT_CONFIG_NAMES.includes(path.posix.basename(file)) &&
      !known.includes(file) &&
      !isTestFile(file) &&
      readSource(path.join(survey.repository.root, file))?.includes("guardlint") === false,
  );
}

/** The `glossary` option that a config already gives, from the repository's root. */
export function findConfiguredGlossary(survey: Survey): string | undefined {
  const { root } = survey.repository;
  for (const file of listEslintConfigs(survey)) {
    try {
      const { nodes } = parseConfig(file, readSource(path.join(root, file)) ?? "");
      const [named] = nodes.flatMap((node) => getString(getProperty(node, "glossary")) ?? []);
      if (named === undefined) continue;
      const places = [path.posix.dirname(file), "."].map((folder) => path.posix.join(folder, named));
      return places.find((place) => getStats(path.join(root, place))) ?? places[0];
    } catch {
      // `extendConfig` names a config that does not parse.
    }
  }
  return undefined;
}

/** ESLint does not read `.gitignore`, and would lint what the build and Yarn generate. */
function getIgnoredOutput({ repository }: Survey, folder: string): string[] {
  const input = OUTPUT_FOLDERS.map((name) => `${name}/\nnested/${name}/\n`).join("");
  const output = tryGit(path.join(repository.root, folder), ["check-ignore", "--stdin"], { input });
  const ignored = output?.split("\n") ?? [];
  const yarnFiles = getStats(path.join(repository.root, folder, ".pnp.cjs")) ? [".pnp.*", ".yarn/"] : [];
  const folders = OUTPUT_FOLDERS.flatMap((name) => {
    if (ignored.includes(`nested/${name}/`)) return `**/${name}/`;
    return ignored.includes(`${name}/`) ? `${name}/` : [];
  });
  return [...yarnFiles, ...folders];
}

/** Runs the config, in a process that exits 0 if its export has the method. */
function findAddingMethod(file: string): AddingMethod | undefined {
  const script =
    "import(process.argv[1]).then((config) => process.exit(config.default[process.argv[2]] ? 0 : 1))";
  const options = { cwd: path.dirname(file), stdio: "ignore", timeout: 60_000 } as const;
  const args = ["-e", script, pathToFileURL(file).href];
  return ADDING_METHODS.find(
    (method) => spawnSync(process.execPath, [...args, method], options).status === 0,
  );
}

function createConfig(installation: Installation, localeGlobs: string[]): void {
  const { survey, plan, record } = installation;
  const { folder } = survey.home;
  const file = path.posix.join(folder, "eslint.config.mjs");
  const text = renderNewConfig(findForConfig(survey, folder, localeGlobs), getIgnoredOutput(survey, folder));
  copyFile(installation, file, PURPOSE, keepFormatted(survey, file, text));
  addOnce(record.eslintConfigs, file);
  const legacy = survey.files.find(
    (each) => path.posix.dirname(each) === folder && LEGACY_CONFIG.test(path.posix.basename(each)),
  );
  if (legacy)
    plan.todos.push(`ESLint 9 and later do not read ${legacy}. Move the rules that you want into ${file}.`);
}

function extendConfig({ survey, plan, record }: Installation, file: string, localeGlobs: string[]): void {
  const folder = path.posix.dirname(file);
  const found = findForConfig(survey, folder, localeGlobs);
  const askFor = (request: string, text: string) => {
    plan.todos.push(`${request}\n${renderLinesToAdd(found, text).replace(/^/gm, "    ")}`);
  };
  const wasRead = plan.edit(file, PURPOSE, (text = "") => {
    if (importsGuardlint(parseConfig(file, text))) return text;
    if (!isInside(survey.home.folder, folder) && !canImport(survey, folder, "guardlint")) {
      plan.todos.push(`${file} cannot import guardlint. Install it in that folder too, and run init again.`);
      return text;
    }
    const edited = addPreset(file, text, found, () =>
      findAddingMethod(path.join(survey.repository.root, file)),
    );
    if (edited === undefined) askFor(`${file} is too unusual to edit safely. Add these lines to it:`, text);
    else addOnce(record.eslintConfigs, file);
    return edited === undefined ? text : keepFormatted(survey, file, edited, text);
  });
  if (!wasRead) askFor(`Repair ${file} and run init again, or add these lines to it:`, plan.read(file) ?? "");
}

/** `localeGlobs` are the files that the preset reads as locale files. */
export function installEslintConfigs(installation: Installation, localeGlobs: string[]): void {
  const { survey, plan } = installation;
  if (isEslintOlderThan(survey, 9, 24)) {
    // A flat config would take over from the project's .eslintrc.
    plan.todos.push(
      `guardlint needs ESLint 9.24 or later. Run ${getAddCommand(survey, ["eslint@latest"])}, then init again.`,
    );
    return;
  }
  if (findConfig(survey, survey.home.folder) === undefined) createConfig(installation, localeGlobs);
  for (const file of listEslintConfigs(survey)) extendConfig(installation, file, localeGlobs);
  for (const file of listOtherEslintConfigs(survey)) {
    plan.todos.push(
      `${file} belongs to no workspace, and was not changed. Add the preset to it to guard that folder.`,
    );
  }
}

export function uninstallEslintConfigs(installation: Installation): void {
  const { survey, plan, record } = installation;
  for (const file of record.eslintConfigs) {
    if (removeCopy(installation, file, PURPOSE)) continue;
    plan.edit(file, PURPOSE, (text = "") => {
      const restored = removePreset(file, text);
      if (restored === undefined)
        plan.todos.push(`${file} sets guardlint's rules itself, so it was kept. Remove them there.`);
      return restored === undefined ? text : keepFormatted(survey, file, restored, text);
    });
  }
  record.eslintConfigs = [];
}
