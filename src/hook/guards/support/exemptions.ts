import path from "node:path";
import { isInside, resolveLinks, toRelative } from "../../../platform/files/paths.ts";
import { getStats } from "../../../platform/files/read.ts";
import { findStoppedOperation } from "../../../platform/git/operation.ts";
import type { Repository } from "../../../platform/git/repository.ts";
import { splitNul, tryGit } from "../../../platform/git/run.ts";
import { lazy } from "../../../platform/lazy.ts";
import type { Checkpoint } from "../../../workflow/ledger/checkpoint.ts";
import { hasScratchName, withoutScratch } from "../../../workflow/ledger/scratch.ts";
import type { Target } from "../../targets.ts";

// Everything here starts git, so a guard asks only when it is about to block, or a whole folder is at stake.

/** The files that a target changes: itself, or those in its folder that git does not ignore. */
export function listAffectedFiles({ root }: Repository, { action, absolute, file }: Target): string[] {
  if (!action.recursive) return [file];
  const source = action.kind === "write" ? (action.movedFrom ?? action.copiedFrom) : absolute;
  // What an archive or a formatter will write below a folder is for `verify` to see.
  if (source === undefined) return [];
  const folder = action.kind === "write" ? resolveLinks(source) : source;
  if (!getStats(folder)?.isDirectory() || !isInside(root, folder)) return [file];
  const prefix = toRelative(root, folder);
  const listed = listFiles(root, ["--cached", "--others", "--exclude-standard"], [prefix || "."]);
  return listed.map((below) => path.posix.join(file, below.slice(prefix.length)));
}

/** The paths in a conflict, including those resolved since the merge or rebase stopped. */
export function listConflicts(repository: Repository): Set<string> {
  const isStopped = findStoppedOperation(repository) !== undefined;
  const entries = listFiles(repository.root, ["--unmerged", ...(isStopped ? ["--resolve-undo"] : [])], []);
  return new Set(entries.map((entry) => entry.slice(entry.indexOf("\t") + 1)));
}

/**
 * The files that targets change, less the removal of strays: untracked files that `getGiven` does not hold. `verify`
 * and the end of a turn ask for that removal, so it must pass.
 */
export function listChangedFiles(
  repository: Repository,
  targets: readonly Target[],
  getGiven: () => Checkpoint | undefined,
): string[] {
  const getKnown = lazy(() => ({
    tracked: new Set(listFiles(repository.root, ["--cached"], [])),
    given: new Map(getGiven()?.files),
  }));
  // `git add -A` may have taken saved output along.
  const isStray = (file: string) =>
    !getKnown().given.has(file) && (!getKnown().tracked.has(file) || hasScratchName(file));
  const files = targets.flatMap((target) =>
    listAffectedFiles(repository, target).filter((file) => target.action.kind !== "delete" || !isStray(file)),
  );
  return [...new Set(files)];
}

/** Leaves out what is in a conflict, saved output, and what git ignores, such as builds and installed packages. */
export function withoutExempt(repository: Repository, files: readonly string[]): string[] {
  if (files.length === 0) return [];
  // With a slash too, or `dist/` would not match a folder that is absent. With `./`, no name is taken for magic.
  const absent = files.filter((file) => !getStats(path.join(repository.root, file)));
  const input = [...files, ...absent.map((file) => `${file}/`)].map((file) => `./${file}\0`).join("");
  const ignored = splitNul(tryGit(repository.root, ["check-ignore", "-z", "--stdin"], { input }));
  const exempt = new Set([
    ...ignored.map((file) => file.replace(/^\.\/|\/$/g, "")),
    ...listConflicts(repository),
  ]);
  const left = files.filter((file) => !exempt.has(file) && !file.split("/").includes("node_modules"));
  return withoutScratch(repository.root, left);
}

function listFiles(root: string, options: readonly string[], paths: readonly string[]): string[] {
  return splitNul(tryGit(root, ["--literal-pathspecs", "ls-files", "-z", ...options, "--", ...paths]));
}
