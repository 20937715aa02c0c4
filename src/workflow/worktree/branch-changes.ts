import path from "node:path";
import { decodeSource } from "../../platform/files/read.ts";
import { findMergeBase } from "../../platform/git/objects.ts";
import type { Repository } from "../../platform/git/repository.ts";
import { getCommitTree } from "../../platform/git/tree.ts";
import { listChanges, readCommitContent, readWorkingContent } from "../ledger/content.ts";
import { parseManifest } from "../../project/manifest.ts";
import { ATTRIBUTES_FILE, OUTCOMES_FILE } from "../../project/paths/ledger.ts";
import { findBranchBase } from "../ledger/checkpoint.ts";
import { listWorktrees } from "../ledger/worktrees.ts";

export interface ScriptChange {
  file: string;
  script: string;
  before: string | null;
  after: string | null;
}

export interface Overlap {
  worktree: string;
  branch: string | null;
  files: string[];
}

/** A changed script can make a verification action pass without the work being done. */
export function findScriptChanges(
  root: string,
  commits: { base: string | undefined; head: string },
  changed: readonly string[],
): ScriptChange[] {
  return changed
    .filter((file) => path.posix.basename(file) === "package.json")
    .flatMap((file) => {
      const [before = {}, after = {}] = [commits.base, commits.head].map((commit) => {
        const bytes = getCommitTree(root, commit).read(file);
        return parseManifest(bytes && decodeSource(bytes))?.scripts;
      });
      return Object.keys({ ...before, ...after })
        .filter((script) => before[script] !== after[script])
        .map((script) => ({ file, script, before: before[script] ?? null, after: after[script] ?? null }));
    });
}

/** The files of `changed` that other linked worktrees have changed too, committed or not. */
export function findOverlaps(own: Repository, changed: readonly string[]): Overlap[] {
  // These two merge by themselves.
  const wanted = new Set(changed.filter((file) => file !== OUTCOMES_FILE && file !== ATTRIBUTES_FILE));
  return listWorktrees(own)
    .filter(({ repository }) => repository.isLinkedWorktree && repository.root !== own.root)
    .map(({ repository, branch }) => {
      const base = readCommitContent(repository.root, findBranchBase(repository).commit);
      const files = listChanges(base, readWorkingContent(repository.root)).filter((file) => wanted.has(file));
      return { worktree: repository.root, branch: branch ?? null, files };
    })
    .filter(({ files }) => files.length > 0);
}

export function canFastForward(root: string, target: string | undefined, head: string): boolean {
  return target !== undefined && findMergeBase(root, target, head) === target;
}
