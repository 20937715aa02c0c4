import path from "node:path";
import { isLink } from "../../platform/files/paths.ts";
import { decodeSource } from "../../platform/files/read.ts";
import { listDifferingPaths, listUncommittedPaths } from "../../platform/git/changed-paths.ts";
import type { Repository } from "../../platform/git/repository.ts";
import { getCommitTree, type Tree } from "../../platform/git/tree.ts";
import type { Base } from "../../analysis/history/base.ts";
import { followRenames } from "../follow-renames.ts";
import type { FileChange } from "../lint-changes.ts";
import type { State } from "./state.ts";
import { findUnseen } from "./unseen.ts";

/** Paths are absolute. */
export interface Changes {
  /** A renamed file is one change, with its old path in `before`. */
  files: FileChange[];
  /** Every path that is gone, a renamed file's old one included. */
  gone: string[];
  /** What has changed beyond the check's sight. */
  notes: string[];
}

/** What differs between the base and `state`, of the files that `isLinted` wants. */
export async function readChanges(
  repository: Repository,
  state: State,
  base: Base,
  isLinted: (file: string) => Promise<boolean>,
): Promise<Changes> {
  const { root } = repository;
  const baseTree = getCommitTree(root, base.commit);
  const sides = base.otherSides.map((commit) => getCommitTree(root, commit));
  const differing = state.tree
    ? listDifferingPaths(baseTree, state.tree)
    : listUncommittedPaths(root, base.commit);
  const unseen = findUnseen(repository, state.tree, differing);

  const paths: string[] = [];
  for (const relative of differing.filter((file) => !unseen.paths.has(file))) {
    // Packages have ESLint configs of their own, which asking about their files would run.
    if (!/(?:^|\/)node_modules\//.test(relative) && (await isLinted(path.join(root, relative))))
      paths.push(relative);
  }
  for (const tree of [baseTree, state.tree, ...sides]) tree?.preload(paths);

  const readVersion = (tree: Tree, relative: string) => {
    const bytes = tree.find(relative)?.kind === "file" ? tree.read(relative) : undefined;
    return bytes ? [{ file: path.join(root, relative), text: decodeSource(bytes) }] : [];
  };
  const changes = paths
    .map((relative) => ({
      file: path.join(root, relative),
      text: readCurrent(root, state, relative),
      old: readVersion(baseTree, relative)[0],
      brought: sides.flatMap((tree) => readVersion(tree, relative)),
    }))
    .filter(({ text, old }) => text !== old?.text);

  const gone = changes.flatMap(({ file, text }) => (text === undefined ? file : []));
  const files = followRenames(
    changes.map(({ file, text, old, brought }) => ({ file, text, before: [old ?? [], brought].flat() })),
  );
  return { files, gone, notes: unseen.notes };
}

/** A link counts as no file: its target is judged where it lies. */
function readCurrent(root: string, { tree, scope }: State, relative: string): string | undefined {
  const file = path.join(root, relative);
  const isFile = tree ? tree.find(relative)?.kind === "file" : !isLink(file);
  const bytes = isFile ? scope.view.read(file) : undefined;
  return bytes && decodeSource(bytes);
}
