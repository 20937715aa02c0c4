import * as v from "valibot";
import { resolveBase, type Base } from "../../analysis/history/base.ts";
import type { Repository } from "../../platform/git/repository.ts";
import { listChanges, readCommitContent, readWorkingContent, type Content } from "./content.ts";
import { withoutScratch } from "./scratch.ts";

export const checkpointSchema = v.object({
  /** Where the branch left the default branch, so that what a rebase brings later can be told apart. */
  base: v.optional(v.string()),
  /** Each file with its object id. */
  files: v.array(v.tuple([v.string(), v.string()])),
});

/** The worktree as it was at some moment. */
export type Checkpoint = v.InferOutput<typeof checkpointSchema>;

/** Where this branch left the default branch. `GUARDLINT_BASE` has no say in a gate. */
export function findBranchBase(repository: Repository): Base {
  return resolveBase(repository, { subject: { kind: "working-tree" }, base: undefined });
}

export function takeCheckpoint(repository: Repository): Checkpoint {
  return { base: findBranchBase(repository).commit, files: [...readWorkingContent(repository.root)] };
}

/** A commit as a checkpoint. Default: the one where the branch left the default branch. */
export function toCheckpoint(repository: Repository, commit = findBranchBase(repository).commit): Checkpoint {
  return { base: commit, files: [...readCommitContent(repository.root, commit)] };
}

/** The wanted files that have changed, committed or not. Saved output and what a rebase brought do not count. */
export function listChangesSince(
  repository: Repository,
  checkpoint: Checkpoint,
  now: Content,
  isWanted: (file: string) => boolean,
): string[] {
  const { root } = repository;
  const before = new Map(checkpoint.files);
  const files = withoutScratch(root, listChanges(before, now).filter(isWanted));
  if (files.length === 0 || !checkpoint.base) return files;
  const { commit, source } = findBranchBase(repository);
  if (source !== "merge-base" || !commit || commit === checkpoint.base) return files;
  const [oldBase, newBase] = [readCommitContent(root, checkpoint.base), readCommitContent(root, commit)];
  return files.filter((file) => {
    const wasMerged = ![oldBase.get(file), newBase.get(file)].includes(before.get(file));
    return oldBase.get(file) === newBase.get(file) || (now.get(file) !== newBase.get(file) && !wasMerged);
  });
}
