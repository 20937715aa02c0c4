import path from "node:path";
import { getAncestors } from "../platform/files/paths.ts";
import { getStats } from "../platform/files/read.ts";

/** In ESLint's order of precedence. */
export const ESLINT_CONFIG_NAMES = ["js", "mjs", "cjs", "ts", "mts", "cts"].map(
  (extension) => `eslint.config.${extension}`,
);

/** The ESLint config that governs a folder, which need not exist: the nearest one, as ESLint 10 finds it. */
export function findEslintConfig(folder: string): string | undefined {
  for (const ancestor of getAncestors(folder)) {
    const found = ESLINT_CONFIG_NAMES.map((name) => path.join(ancestor, name)).find(getStats);
    if (found !== undefined) return found;
  }
  return undefined;
}
