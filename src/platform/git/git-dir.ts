import path from "node:path";
import { getAncestors, resolveLinks } from "../files/paths.ts";
import { getStats, readBytes } from "../files/read.ts";

/** The root of the worktree that holds `start`, which need not exist, and that worktree's own git directory. */
export function findGitDir(start: string): { root: string; gitDir: string } | undefined {
  for (const root of getAncestors(resolveLinks(path.resolve(start)))) {
    const gitDir = followDotGit(root);
    if (gitDir !== undefined && isGitDir(gitDir)) return { root, gitDir };
  }
  return undefined;
}

export function isGitDir(folder: string): boolean {
  return getStats(path.join(folder, "HEAD")) !== undefined;
}

/** One of git's own small files. */
export function readLine(file: string): string | undefined {
  return readBytes(file)?.toString().trim();
}

function followDotGit(folder: string): string | undefined {
  const dotGit = path.join(folder, ".git");
  const stats = getStats(dotGit);
  if (!stats) return undefined;
  const target = stats.isDirectory() ? dotGit : /^gitdir: (.+)/.exec(readLine(dotGit) ?? "")?.[1];
  return target === undefined ? undefined : resolveLinks(path.resolve(folder, target));
}
