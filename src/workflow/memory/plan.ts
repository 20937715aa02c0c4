import { decodeSource } from "../../platform/files/read.ts";
import { writeFile } from "../../platform/files/write.ts";
import { getErrorMessage, GuardlintError } from "../../platform/errors.ts";
import { emptyBlock, placeBlock } from "./block.ts";
import { hasConflictHunk } from "../../analysis/memory/conflict-hunks.ts";
import { isGenerated } from "./generated.ts";
import type { GitIndex } from "./git-index.ts";
import { getCodexWarnings, getPreamble, importsAnotherTarget, readTarget, type Target } from "./targets.ts";

export interface FileResult {
  /** From the root, with links followed. */
  path: string;
  /** `stale` is what a check says in place of `created` and `updated`. */
  status: "created" | "updated" | "unchanged" | "stale" | "skipped";
  /** What a person has to mend. */
  problem?: string;
}

interface TargetPlan {
  result: FileResult;
  /** Absent when there is nothing to write. */
  write?: { file: string; bytes: Buffer };
  warnings: string[];
}

/** Works out every target before any is written, so that none sees a file that this same run made. */
export function planTargets(
  root: string,
  targets: readonly Target[],
  block: string,
  { unmerged, links }: Pick<GitIndex, "unmerged" | "links">,
): TargetPlan[] {
  function plan(target: Target): TargetPlan {
    const { path } = target;
    const current = readTarget(target);
    if (current && links.has(path) && !current.includes("\n")) {
      throw new GuardlintError(
        "it is a symbolic link that git checked out as text. Turn on `core.symlinks`, and check it out again.",
      );
    }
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
    const warnings = getCodexWarnings(root, target, blockEnd, targets);
    if (status === "updated" && isGenerated(decodeSource(start))) {
      warnings.push(
        `${path} says that it is generated, so its generator may drop the memory block. Name the generator's source in \`memory.targets\` in its place.`,
      );
    }
    return {
      result: { path, status, problem },
      write: status === "unchanged" ? undefined : { file: target.file, bytes },
      warnings,
    };
  }

  return targets.map((target) => {
    try {
      return plan(target);
    } catch (error) {
      return {
        result: { path: target.path, status: "skipped", problem: getErrorMessage(error) },
        warnings: [],
      };
    }
  });
}

export function applyPlan({ result, write }: TargetPlan): FileResult {
  try {
    if (write) writeFile(write.file, write.bytes);
    return result;
  } catch (error) {
    return { path: result.path, status: "skipped", problem: getErrorMessage(error) };
  }
}
