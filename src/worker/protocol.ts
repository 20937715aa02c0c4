import { lstatSync, mkdirSync } from "node:fs";
import path from "node:path";
import { getStamp } from "../files/read.ts";
import type { Review, ReviewRequest } from "../lint/service.ts";
import { getShortHash } from "../support/short-hash.ts";

/** macOS allows 103 bytes in a socket's path, and Linux 107. Node cuts a longer one short without a word. */
const MAX_TEMPORARY_FOLDER_BYTES = 55;

/**
 * One connection carries one request, as a line of JSON. The worker sends a line end at once, to show that it is
 * alive, and then its answer.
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
  const user = process.getuid?.();
  if (user === undefined)
    return `\\\\.\\pipe\\guardlint-${getShortHash(process.env.USERPROFILE ?? "")}-${name}`;

  const preferred = process.env.TMPDIR ?? "";
  const fits = path.isAbsolute(preferred) && Buffer.byteLength(preferred) <= MAX_TEMPORARY_FOLDER_BYTES;
  const folder = path.join(fits ? preferred : "/tmp", `guardlint-${user}`);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const stats = lstatSync(folder);
  if (!stats.isDirectory() || stats.uid !== user || (stats.mode & 0o077) !== 0)
    throw new Error(`${folder} is open to other users.`);
  return path.join(folder, `${name}.sock`);
}
