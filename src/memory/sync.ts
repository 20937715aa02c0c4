import { loadConfig } from "../config/load.ts";
import { writeFile } from "../files/write.ts";
import { findRepository } from "../git/repository.ts";
import { git, splitNul } from "../git/run.ts";
import { getErrorMessage } from "../support/errors.ts";
import { MEMORY_STORE } from "./location.ts";
import type { Renumbering } from "./merge.ts";
import { planTargets, type FileResult, type TargetPlan } from "./plan.ts";
import { listUnmergedFiles, reconcileStore, type UnmergedFiles } from "./reconcile.ts";
import { renderBlock } from "./render.ts";
import { withStoreLock, writeStore } from "./store.ts";

export interface SyncReport {
  files: FileResult[];
  renumbered: Renumbering[];
  /** The files whose merge conflict was resolved and staged. */
  resolved: string[];
  warnings: string[];
}

/** What `syncMemory` would change. It writes nothing, not even a lock. */
export function checkMemory(root: string): SyncReport {
  const { plans, merged, warnings } = planSync(root);
  const files = plans.map(({ result, write }): FileResult =>
    write ? { ...result, status: "stale" } : result,
  );
  if (merged.isChanged) files.unshift({ path: MEMORY_STORE, status: "stale" });
  return { files, renumbered: [], resolved: [], warnings };
}

/** Resolves a conflict in the store, then writes its entries into each target. */
export function syncMemory(root: string): Promise<SyncReport> {
  return withStoreLock(root, () => {
    const { plans, merged, unmerged, warnings } = planSync(root);
    const stageable = listStageableFiles(root, unmerged, [
      MEMORY_STORE,
      ...plans.map(({ result }) => result.path),
    ]);
    if (merged.isChanged) writeStore(root, merged.store);
    const files = plans.map(applyPlan);
    if (merged.isChanged) files.unshift({ path: MEMORY_STORE, status: "updated" });

    const staged = files
      .filter(({ path, status, problem }) => status === "updated" && !problem && stageable.has(path))
      .map(({ path }) => path);
    if (staged.length > 0) git(root, ["update-index", "--add", "--", ...staged]);
    return {
      files,
      renumbered: merged.renumbered,
      resolved: staged.filter((path) => unmerged.has(path)),
      warnings,
    };
  });
}

function planSync(root: string) {
  const { memory, defaultBranch } = loadConfig(root);
  const repository = findRepository(root);
  const unmerged = repository ? listUnmergedFiles(repository) : (new Map() as UnmergedFiles);
  const merged = reconcileStore(root, repository, unmerged, defaultBranch);
  const plans = planTargets(
    root,
    memory.targets,
    renderBlock(merged.store.entries, memory.glossary),
    unmerged,
  );
  return { plans, merged, unmerged, warnings: plans.flatMap(({ warnings }) => warnings) };
}

function applyPlan({ result, write }: TargetPlan): FileResult {
  try {
    if (write) writeFile(write.file, write.bytes);
    return result;
  } catch (error) {
    return { path: result.path, status: "skipped", problem: getErrorMessage(error) };
  }
}

/**
 * Only during a conflict: the files in it, and the tracked ones with no unstaged edit of the user's. A rebase does not
 * go on while one of those is rewritten and unstaged.
 */
function listStageableFiles(root: string, unmerged: UnmergedFiles, paths: string[]): Set<string> {
  if (!paths.some((path) => unmerged.has(path))) return new Set();
  const inside = paths.filter((path) => !path.startsWith("../"));
  const list = (flag: string) =>
    splitNul(git(root, ["--literal-pathspecs", "ls-files", "-z", flag, "--", ...inside]));
  const edited = new Set(list("--modified"));
  return new Set(list("--cached").filter((path) => unmerged.has(path) || !edited.has(path)));
}
