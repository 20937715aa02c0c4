import path from "node:path";
import { decodeText, readText } from "../../platform/files/read.ts";
import { findDefaultBranch } from "../../platform/git/default-branch.ts";
import type { Repository } from "../../platform/git/repository.ts";
import { gitBytes, tryGit } from "../../platform/git/run.ts";
import { hasConflictHunk } from "../../analysis/memory/conflict-hunks.ts";
import { createStore, parseStore, type Store } from "../../analysis/memory/format.ts";
import type { Stages } from "./git-index.ts";
import { MEMORY_STORE } from "../../project/paths/memory.ts";
import { hasRepeatedIds, mergeStores, renumberRepeatedIds, type MergedStore } from "./merge.ts";
import { describeMissingStore, readStore } from "./store.ts";

/** The store as it should be after a merge. `isChanged` says that the file does not hold that yet. */
export function reconcileStore(
  root: string,
  repository: Repository | undefined,
  stages: Stages | undefined,
  defaultBranch: string | undefined,
): MergedStore & { isChanged: boolean } {
  const getPublished = () => (repository ? readPublishedStores(repository, defaultBranch) : []);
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

  if (!onDisk) throw describeMissingStore(root);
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
