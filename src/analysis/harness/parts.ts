import path from "node:path";
import { toRelative } from "../../platform/files/paths.ts";
import { listCalledScripts, listHookCommands } from "./hook-commands.ts";
import { listSpecifiers, resolveLocalImport, SCRIPT_FILE } from "./imports.ts";
import type { Layout } from "./layout.ts";

export const ESLINT_CONFIG = /^eslint\.config\.[cm]?[jt]s$/;

const MAX_PARTS = 500;
/** A lint config may read these, but they belong to other tools, and ordinary work changes them. */
const OTHER_TOOLS =
  /^(?:package(?:-lock)?\.json|[jt]sconfig.*\.json|app\.json|\.prettierrc.*|(?:app|astro|babel|jest|metro|next|nuxt|playwright|postcss|prettier|svelte|tailwind|vite|vitest|webpack)\.config\..*)$/;
const APP_FOLDER = /(?:^|\/)(?:src|app|components|pages)\//;
const ABOUT_LINTING = /lint|\brules\b|\bignores\b/i;

/** The ESLint configs in a folder. */
export function listEslintConfigs(folder: string, layout: Layout): string[] {
  return layout.list(folder).flatMap((name) => (ESLINT_CONFIG.test(name) ? path.join(folder, name) : []));
}

/** The project's own modules that an ESLint config loads, at any depth. */
export function listConfigModules(config: string, layout: Layout): string[] {
  return followReferences([config], [], layout).slice(1);
}

/** The scripts that the hooks in a client's settings file run, and what those load. `folder` is the one it governs. */
export function listHookScripts(settingsFile: string, folder: string, layout: Layout): string[] {
  const folders = [...new Set([folder, layout.root, path.dirname(settingsFile)])];
  const commands = new Set(
    listHookCommands(settingsFile, layout.read(settingsFile)).map(({ command }) => command),
  );
  const called = [...commands].flatMap((command) => listCalledScripts(command, folders, layout));
  return followReferences(called.filter(isOwn), folders, layout);
}

function followReferences(entries: string[], folders: string[], layout: Layout): string[] {
  const files = new Set(entries);
  for (const file of files) {
    for (const next of files.size < MAX_PARTS ? listReferences(file, folders, layout) : [])
      if (isOwn(next) && !hasOtherJob(next, layout)) files.add(next);
  }
  return [...files];
}

function listReferences(file: string, folders: string[], layout: Layout): string[] {
  const text = layout.read(file) ?? "";
  const folder = path.dirname(file);
  if (SCRIPT_FILE.test(file) || /^#!.*\bnode\b/.test(text))
    return listSpecifiers(text).flatMap((specifier) => resolveLocalImport(file, specifier, layout));
  if (/\.(?:ba|z)?sh$/.test(file) || /^#!.*sh\b/.test(text))
    return listCalledScripts(text, [folder, ...folders], layout);
  const modules = file.endsWith(".py") ? [...text.matchAll(/^[ \t]*(?:from|import) +([\w.]+)/gm)] : [];
  return modules.map(([, name = ""]) => `${path.join(folder, ...name.split("."))}.py`).filter(layout.isFile);
}

function isOwn(file: string): boolean {
  return !file.split(path.sep).includes("node_modules");
}

/** Another tool's config, or the application's own code, such as design tokens that a rule's options are made from. */
function hasOtherJob(file: string, { root, read }: Layout): boolean {
  if (OTHER_TOOLS.test(path.basename(file))) return true;
  const relative = toRelative(root, file);
  return APP_FOLDER.test(relative) && !/lint|hook/i.test(relative) && !ABOUT_LINTING.test(read(file) ?? "");
}
