// For analyses that take paths from the repository's root, so that they read a commit as well as the disk.
import path from "node:path";
import { getAncestors } from "../platform/files/paths.ts";

export type ReadFile = (file: string) => string | undefined;

/** Nearest first, down to `.`. */
export function listFoldersAbove(file: string): string[] {
  return [...getAncestors(path.posix.dirname(file))];
}

/** Installed packages and tests' sample projects are not the project's own setup. */
export function isSample(file: string): boolean {
  return /(?:^|\/)(?:node_modules|\.git|(?:__|test-)?fixtures?(?:__)?|__testfixtures__|testdata)\//.test(
    file,
  );
}
