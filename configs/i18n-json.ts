import { createRequire } from "node:module";
import path from "node:path";
import type { ESLint } from "eslint";
import { hasErrorCode } from "../src/platform/errors.ts";
import { memoize } from "../src/platform/lazy.ts";

export const I18N_JSON_RULE = /^i18n-json\//;

const findProcessor = memoize((folder) => {
  try {
    const load = createRequire(path.resolve(folder, "package.json"));
    return (load("eslint-plugin-i18n-json") as ESLint.Plugin).processors?.[".json"];
  } catch (error) {
    if (hasErrorCode(error, "MODULE_NOT_FOUND")) return undefined;
    throw error;
  }
});

/** By file that is being linted, the script that stands for it. */
export const i18nJsonScripts = new Map<string, string>();

/**
 * eslint-plugin-i18n-json's rules read a script that its processor makes of a locale file. A file has one processor,
 * so ours would turn them off without a word, unless it makes that script too.
 */
export function openI18nJsonScript(text: string, filename: string): string[] {
  if (!filename.endsWith(".json")) return [];
  const [script] = findProcessor(path.dirname(filename))?.preprocess?.(text, filename) ?? [];
  if (typeof script !== "string") return [];
  i18nJsonScripts.set(filename, script);
  return [script];
}
