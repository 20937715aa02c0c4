import { git, splitNul } from "./run.ts";
import type { Tree } from "./tree.ts";

/** What may differ between a commit and the working tree, untracked and deleted files included. */
export function listUncommittedPaths(root: string, commit: string | undefined): string[] {
  const tracked =
    commit === undefined
      ? ["ls-files", "-z"]
      : ["diff-index", "-z", "--name-only", "--ignore-submodules", commit, "--"];
  const untracked = ["ls-files", "-z", "--others", "--exclude-standard"];
  return [...new Set([tracked, untracked].flatMap((args) => splitNul(git(root, args))))].sort();
}

export function listDifferingPaths(a: Tree, b: Tree): string[] {
  const onlyIn = (tree: Tree, other: Tree) =>
    tree.entries().filter(({ path, oid }) => other.find(path)?.oid !== oid);
  return [...new Set([...onlyIn(a, b), ...onlyIn(b, a)].map(({ path }) => path))].sort();
}
