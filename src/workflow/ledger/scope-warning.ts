import { expand } from "brace-expansion";
import { isTestFile } from "../../platform/test-files.ts";
import { createPathMatcher, isExclusion, normalizePattern } from "./patterns.ts";
import type { PlannedTask } from "./prd.ts";

/** A scope that leaves no room for tests, or for anything, would stop the task when only a person can change it. */
export function findScopeWarning(
  { id, scope_paths }: PlannedTask,
  testFiles: readonly string[],
): string | undefined {
  if (scope_paths.length === 0) return `${id} has an empty scope, so it may change no file.`;
  const paths = scope_paths
    .filter((entry) => !isExclusion(entry))
    .map(normalizePattern)
    .flatMap((pattern) => expand(pattern));
  const namesTests = (entry: string) =>
    isTestFile(`${entry}/`) || isTestFile(entry) || /\.(?:test|spec)\./.test(entry);
  const namesSource = (entry: string) =>
    /\.[cm]?[jt]sx?$/.test(entry) || !/\.\w+$|^(?:docs|assets|public|\.github)(?:\/|$)/.test(entry);
  const hasTests = paths.some(namesTests) || testFiles.some(createPathMatcher(scope_paths));
  return paths.some(namesSource) && !hasTests
    ? `${id} has source paths in its scope, but no test paths.`
    : undefined;
}
