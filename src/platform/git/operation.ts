import path from "node:path";
import { getStats } from "../files/read.ts";
import type { Repository } from "./repository.ts";

/** What git keeps in a worktree's directory while an operation waits to be continued. */
const MARKERS = {
  "rebase-merge": "rebase",
  "rebase-apply/applying": "am",
  "rebase-apply": "rebase",
  MERGE_HEAD: "merge",
  CHERRY_PICK_HEAD: "cherry-pick",
  REVERT_HEAD: "revert",
};

/** The git command that has stopped halfway in this worktree, if any. */
export function findStoppedOperation({ gitDir }: Repository): string | undefined {
  return Object.entries(MARKERS).find(([marker]) => getStats(path.join(gitDir, marker)))?.[1];
}
