import { resolveLinks, toRelative } from "../files/paths.ts";
import { decodeSource } from "../files/read.ts";
import { getErrorMessage } from "../support/errors.ts";
import { emptyBlock, placeBlock } from "./block.ts";
import { hasConflictHunk } from "./conflict-hunks.ts";
import type { UnmergedFiles } from "./reconcile.ts";
import {
  getCodexWarnings,
  getPreamble,
  groupTargets,
  importsAnotherTarget,
  readTarget,
  type Target,
} from "./targets.ts";

export interface FileResult {
  /** From the root, with links followed. */
  path: string;
  /** `stale` is what a check says in place of `created` and `updated`. */
  status: "created" | "updated" | "unchanged" | "stale" | "skipped";
  /** What a person has to mend. */
  problem?: string;
}

export interface TargetPlan {
  result: FileResult;
  /** Absent when there is nothing to write. */
  write?: { file: string; bytes: Buffer };
  warnings: string[];
}

/** Works out every target before any is written, so that none sees a file that this same run made. */
export function planTargets(
  root: string,
  names: readonly string[],
  block: string,
  unmerged: UnmergedFiles,
): TargetPlan[] {
  const targets = groupTargets(root, names);

  function plan(target: Target, path: string): TargetPlan {
    const current = readTarget(target);
    const start = current ?? getPreamble(target);
    const options = { isUnmerged: unmerged.has(path) };
    const { bytes, blockEnd } = importsAnotherTarget(target, decodeSource(start), targets)
      ? { bytes: emptyBlock(start, options), blockEnd: 0 }
      : placeBlock(start, block, options);

    const status = current ? (current.equals(bytes) ? "unchanged" : "updated") : "created";
    const isStillUnmerged = options.isUnmerged && hasConflictHunk(decodeSource(bytes));
    const problem = isStillUnmerged
      ? "it has a merge conflict outside the block. Resolve that by hand."
      : undefined;
    return {
      result: { path, status, problem },
      write: status === "unchanged" ? undefined : { file: target.file, bytes },
      warnings: getCodexWarnings(root, target, blockEnd, targets),
    };
  }

  return targets.map((target) => {
    const path = toRelative(resolveLinks(root), target.file);
    try {
      return plan(target, path);
    } catch (error) {
      return { result: { path, status: "skipped", problem: getErrorMessage(error) }, warnings: [] };
    }
  });
}
