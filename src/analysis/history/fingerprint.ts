import { createHash } from "node:crypto";
import path from "node:path";
import { APPROVALS_FOLDER } from "./approvals.ts";
import { listFolder } from "../../platform/files/read.ts";
import type { Repository } from "../../platform/git/repository.ts";
import { getErrorMessage } from "../../platform/errors.ts";
import { getBase } from "./base-cache.ts";

/**
 * Changes when the base, a tip of the default branch or the approvals do, and not with each commit on a branch.
 * After the first call it costs a dozen stats.
 */
export function getHistoryFingerprint(repository: Repository): string {
  const approvals = listFolder(path.join(repository.root, APPROVALS_FOLDER)).sort();
  return createHash("sha1")
    .update(JSON.stringify([describeBase(repository), approvals]))
    .digest("hex");
}

function describeBase(repository: Repository): unknown {
  try {
    const { commit, targets, otherSides } = getBase(repository);
    return [commit, targets, otherSides];
  } catch (error) {
    // The rules report this, and loading a config must not.
    return getErrorMessage(error);
  }
}
