import path from "node:path";
import { findRepository, getWorktreeStatePath } from "../src/platform/git/repository.ts";
import { getHistoryFingerprint } from "../src/analysis/history/fingerprint.ts";
import { getInputFingerprint } from "../src/project/input-fingerprint.ts";

/**
 * `eslint --cache` lints a file again only when it or its config changes, and our rules read other files and git.
 * So the presets carry this in `settings`. ESLint serializes them only for the cache, so other runs pay nothing.
 */
export const cacheKey = {
  toJSON(): string {
    const repository = findRepository(process.cwd());
    if (!repository) return getInputFingerprint(path.resolve("node_modules/.cache/guardlint/cache-inputs"));
    const inputs = getInputFingerprint(getWorktreeStatePath(repository, "cache-inputs"));
    return `${inputs} ${getHistoryFingerprint(repository)}`;
  },
};
