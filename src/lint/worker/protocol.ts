import path from "node:path";
import { getPrivateFolder } from "../../platform/files/private-folder.ts";
import { getStamp } from "../../platform/files/read.ts";
import type { Review, ReviewRequest } from "../service.ts";
import { getShortHash } from "../../platform/short-hash.ts";

/**
 * One connection carries one request, as a line of JSON. The worker sends a line end at once, to show that it is
 * alive, another when it begins on the request, and then its answer.
 */
export interface WorkerRequest {
  /** The caller's `getBuildStamp`. A worker of another install, or from before an upgrade, must not answer. */
  build: string;
  env: Record<string, string | undefined>;
  review: ReviewRequest;
}

/** `outdated` means that the worker has given up its address, so that a new one can start. */
export type WorkerAnswer = { review: Review } | { outdated: true };

/** The variables that change a verdict. The worker takes them from each caller. */
export function isCallerVariable(name: string): boolean {
  return /^(?:PATH$|GIT_|GUARDLINT_)/i.test(name);
}

export function getBuildStamp(workerFile: string): string {
  return `${process.version} ${workerFile} ${getStamp(workerFile) ?? ""}`;
}

/** Where a worktree's worker listens. Throws when that place is not this user's alone. */
export function getWorkerAddress(root: string): string {
  const name = getShortHash(root);
  return process.platform === "win32"
    ? `\\\\.\\pipe\\guardlint-${getShortHash(process.env.USERPROFILE ?? "")}-${name}`
    : path.join(getPrivateFolder(), `${name}.sock`);
}
