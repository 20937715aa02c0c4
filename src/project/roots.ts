import path from "node:path";
import { getAncestors, toRelative } from "../platform/files/paths.ts";
import { getStats } from "../platform/files/read.ts";
import { projectFiles } from "./files.ts";

/**
 * The folders that a linted file's options resolve from, nearest first: each package that holds it, up to and
 * including the git root. Outside any project it is the file's own folder.
 */
export function getProjectRoots(file: string): readonly [string, ...string[]] {
  const start = path.dirname(path.resolve(file));
  const roots: string[] = [];
  for (const folder of getAncestors(start)) {
    const isGitRoot = getStats(path.join(folder, ".git")) !== undefined;
    if (isGitRoot || projectFiles.exists(path.join(folder, "package.json"))) roots.push(folder);
    if (isGitRoot) break;
  }
  const [nearest = start, ...outer] = roots;
  return [nearest, ...outer];
}

/** The first existing file that a path in a rule's options names. */
export function resolveFromProject(lintedFile: string, optionPath: string): string | undefined {
  return getProjectRoots(lintedFile)
    .map((root) => path.resolve(root, optionPath))
    .find(projectFiles.exists);
}

/** The linted file's path from each of its roots, to hold against the globs in a rule's options. */
export function getProjectRelativePaths(file: string): string[] {
  return getProjectRoots(file).map((root) => toRelative(root, path.resolve(file)));
}
