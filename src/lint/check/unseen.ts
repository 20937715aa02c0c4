import path from "node:path";
import { getStats } from "../../platform/files/read.ts";
import type { Repository } from "../../platform/git/repository.ts";
import { git, splitNul } from "../../platform/git/run.ts";
import { createIndexTree, type Tree } from "../../platform/git/tree.ts";

/** The changed paths whose new text is not this repository's to show. They are neither judged nor taken for deleted. */
export interface Unseen {
  paths: Set<string>;
  notes: string[];
}

/** `tree` is what is judged, or `undefined` for the working tree. */
export function findUnseen(repository: Repository, tree: Tree | undefined, differing: string[]): Unseen {
  const { root } = repository;
  const submodules = listSubmodules(root, tree);
  const findHolder = (file: string) => submodules.find((folder) => `${file}/`.startsWith(`${folder}/`));
  const changed = new Set([
    ...differing.flatMap((file) => findHolder(file) ?? []),
    ...(tree ? [] : listDirty(root, submodules)),
  ]);
  const notes = [...changed].map(
    (folder) => `${folder} is a submodule, so its changes were not checked. Run \`guardlint check\` in it.`,
  );

  const leftOut = tree ? new Set<string>() : listLeftOut(repository);
  const absent = differing.filter((file) => leftOut.has(file) && !getStats(path.join(root, file)));
  if (absent.length > 0)
    notes.push("Changed files outside the sparse checkout were not checked. --staged and a push see them.");
  return { paths: new Set([...differing.filter(findHolder), ...absent]), notes };
}

function listSubmodules(root: string, tree: Tree | undefined): string[] {
  if (!tree && !getStats(path.join(root, ".gitmodules"))) return [];
  const entries = (tree ?? createIndexTree(root)).entries();
  return entries.filter(({ kind }) => kind === "submodule").map((entry) => entry.path);
}

function listDirty(root: string, submodules: string[]): string[] {
  if (submodules.length === 0) return [];
  const pathspecs = submodules.map((folder) => `:(literal)${folder}`);
  return splitNul(
    git(root, ["diff-files", "-z", "--name-only", "--ignore-submodules=none", "--", ...pathspecs]),
  );
}

/** What a sparse checkout keeps off the disk. */
function listLeftOut({ root, gitDir }: Repository): Set<string> {
  if (!getStats(path.join(gitDir, "info/sparse-checkout"))) return new Set();
  const tagged = splitNul(git(root, ["ls-files", "-z", "-t"]));
  return new Set(tagged.filter((line) => line.startsWith("S ")).map((line) => line.slice(2)));
}
