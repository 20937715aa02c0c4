import path from "node:path";
import { decodeText, readText } from "../files/read.ts";
import { findDefaultBranch } from "../git/default-branch.ts";
import type { Repository } from "../git/repository.ts";
import { git, gitBytes, splitNul, tryGit } from "../git/run.ts";
import { GuardlintError } from "../support/errors.ts";
import { hasConflictHunk } from "./conflict-hunks.ts";
import { createStore, parseStore, type Store } from "./format.ts";
import { MEMORY_STORE } from "./location.ts";
import { hasRepeatedIds, mergeStores, renumberRepeatedIds, type MergedStore } from "./merge.ts";
import { readStore } from "./store.ts";

/** The blob of each file in conflict, by git's stage: 1 the base, 2 ours, 3 theirs. */
export type UnmergedFiles = Map<string, Map<string, string>>;

export function listUnmergedFiles(repository: Repository): UnmergedFiles {
  const files: UnmergedFiles = new Map();
  for (const record of splitNul(git(repository.root, ["ls-files", "--unmerged", "-z"]))) {
    const [, blob = "", stage = "", file = ""] = /^\d+ (\w+) (\d)\t(.*)/s.exec(record) ?? [];
    files.set(file, (files.get(file) ?? new Map<string, string>()).set(stage, blob));
  }
  return files;
}

/** The store as it should be after a merge. `isChanged` says that the file does not hold that yet. */
export function reconcileStore(
  root: string,
  repository: Repository | undefined,
  unmerged: UnmergedFiles,
  defaultBranch: string | undefined,
): MergedStore & { isChanged: boolean } {
  const getPublished = () => (repository ? readPublishedStores(repository, defaultBranch) : []);
  const stages = unmerged.get(MEMORY_STORE);
  const text = readText(path.join(root, MEMORY_STORE));
  const onDisk = stages && hasConflictHunk(text ?? "") ? undefined : readStore(root);

  if (stages) {
    const readStage = (stage: string, side: string) => {
      const blob = stages.get(stage);
      const name = `${MEMORY_STORE} (${side})`;
      return blob === undefined
        ? undefined
        : parseStore(decodeText(gitBytes(root, ["cat-file", "blob", blob]), name), name);
    };
    const base = readStage("1", "the merge base") ?? createStore();
    // A side that deleted the file removes no entry: the other side was still using it.
    const [ours, theirs] = [readStage("2", "our side") ?? base, readStage("3", "their side") ?? base];
    const isResolvedByHand =
      onDisk && [ours, theirs].every((side) => JSON.stringify(side) !== JSON.stringify(onDisk));
    if (!isResolvedByHand) return { ...mergeStores(base, ours, theirs, getPublished()), isChanged: true };
  }

  if (!onDisk)
    throw new GuardlintError(`There is no ${MEMORY_STORE} in ${root}. Run \`guardlint memory init\`.`);
  return hasRepeatedIds(onDisk)
    ? { ...renumberRepeatedIds(onDisk, getPublished()), isChanged: true }
    : { store: onDisk, renumbered: [], isChanged: false };
}

function readPublishedStores(repository: Repository, defaultBranch: string | undefined): Store[] {
  const { remote, localTip } = findDefaultBranch(repository, defaultBranch);
  return [remote?.tip, localTip].flatMap((tip) => {
    const text = tip && tryGit(repository.root, ["cat-file", "blob", `${tip}:${MEMORY_STORE}`]);
    try {
      return text ? [parseStore(text.replace(/^\uFEFF/, ""))] : [];
    } catch {
      // It would only have decided which side keeps its ids.
      return [];
    }
  });
}
