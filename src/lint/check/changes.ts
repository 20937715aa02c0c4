import path from "node:path";
import { isLink, toRelative } from "../../platform/files/paths.ts";
import { decodeSource, hasBom } from "../../platform/files/read.ts";
import { listDifferingPaths, listUncommittedPaths } from "../../platform/git/changed-paths.ts";
import type { Repository } from "../../platform/git/repository.ts";
import { getCommitTree, type Tree } from "../../platform/git/tree.ts";
import type { Base } from "../../analysis/history/base.ts";
import { isProjectPath } from "../candidates.ts";
import type { FileChange } from "../lint-changes.ts";
import type { State } from "./state.ts";
import { findUnseen } from "./unseen.ts";

/** Paths are absolute. */
export interface Changes {
  files: FileChange[];
  /** Every path, from the root, that may differ from the base, but for what a merge brings. */
  paths: string[];
  /** What has changed beyond the check's sight. */
  notes: string[];
}

/** What differs between the base and `state`, of the files that `isReviewed` wants. */
export async function readChanges(
  repository: Repository,
  state: State,
  base: Base,
  isReviewed: (file: string) => Promise<boolean>,
): Promise<Changes> {
  const { root } = repository;
  const baseTree = getCommitTree(root, base.commit);
  const sides = base.otherSides.map((commit) => getCommitTree(root, commit));
  const differing = state.tree
    ? listDifferingPaths(baseTree, state.tree)
    : listUncommittedPaths(root, base.commit);
  const unseen = findUnseen(repository, state.tree, differing);

  const paths: string[] = [];
  const seen = differing.filter((file) => !unseen.paths.has(file));
  for (const relative of seen) {
    if (isProjectPath(path.normalize(relative)) && (await isReviewed(path.join(root, relative))))
      paths.push(relative);
  }
  for (const tree of [baseTree, state.tree, ...sides]) tree?.preload(paths);

  const readVersion = (tree: Tree, relative: string) => {
    const bytes = tree.find(relative)?.kind === "file" ? tree.read(relative) : undefined;
    return bytes ? [{ file: path.join(root, relative), text: decodeSource(bytes) }] : [];
  };
  const hasGainedBom = (file: string) =>
    hasBom(state.scope.view.read(file)) && !hasBom(baseTree.read(toRelative(root, file)));
  const changes = paths
    .map((relative) => ({
      file: path.join(root, relative),
      text: readCurrent(root, state, relative),
      old: readVersion(baseTree, relative)[0],
      brought: sides.flatMap((tree) => readVersion(tree, relative)),
    }))
    // Text is read without its BOM, and some tools trip over a new one.
    .filter(({ file, text, old }) => text !== old?.text || hasGainedBom(file));

  const files = changes.map(({ file, text, old, brought }) => ({
    file,
    text,
    before: [old ?? [], brought].flat(),
  }));
  const isBrought = (relative: string) =>
    sides.some((tree) => readVersion(tree, relative)[0]?.text === readCurrent(root, state, relative));
  return { files, paths: seen.filter((relative) => !isBrought(relative)), notes: unseen.notes };
}

/** A link counts as no file: its target is judged where it lies. */
function readCurrent(root: string, { tree, scope }: State, relative: string): string | undefined {
  const file = path.join(root, relative);
  const isFile = tree ? tree.find(relative)?.kind === "file" : !isLink(file);
  const bytes = isFile ? scope.view.read(file) : undefined;
  return bytes && decodeSource(bytes);
}
