import path from "node:path";
import { loadConfig } from "../../project/config/load.ts";
import { getStats, readBytes } from "../../platform/files/read.ts";
import { findRepository } from "../../platform/git/repository.ts";
import { git } from "../../platform/git/run.ts";
import { hasBlock } from "./block.ts";
import { findTargetsInUse } from "./clients.ts";
import { readGitIndex } from "./git-index.ts";
import { MEMORY_STORE } from "../../project/paths/memory.ts";
import type { Renumbering } from "./merge.ts";
import { applyPlan, planTargets, type FileResult } from "./plan.ts";
import { reconcileStore } from "./reconcile.ts";
import { renderBlock } from "./render.ts";
import { describeMissingStore, withStoreLock, writeStore } from "./store.ts";
import { groupTargets } from "./targets.ts";

export interface SyncReport {
  files: FileResult[];
  renumbered: Renumbering[];
  /** The files whose merge conflict was resolved and staged. */
  resolved: string[];
  warnings: string[];
}

/** What `syncMemory` would change. It writes nothing, not even a lock. */
export function checkMemory(root: string): SyncReport {
  if (!usesMemory(root)) return { files: [], renumbered: [], resolved: [], warnings: [] };
  const { plans, merged, warnings } = planSync(root);
  const files = plans.map(({ result, write }): FileResult =>
    write ? { ...result, status: "stale" } : result,
  );
  if (merged.isChanged) files.unshift({ path: MEMORY_STORE, status: "stale" });
  return { files, renumbered: [], resolved: [], warnings };
}

/** Resolves a conflict in the store, then writes its entries into each target. */
export async function syncMemory(root: string): Promise<SyncReport> {
  // The lock would leave the folder behind.
  if (!getStats(path.dirname(path.join(root, MEMORY_STORE)))) throw describeMissingStore(root);
  return withStoreLock(root, () => {
    const { plans, merged, index, warnings } = planSync(root);
    if (merged.isChanged) writeStore(root, merged.store);
    const files = plans.map(applyPlan);
    if (merged.isChanged) files.unshift({ path: MEMORY_STORE, status: "updated" });

    const written = files
      .filter((file) => file.status === "updated" && !file.problem)
      .map((file) => file.path);
    // The store holds nothing but what was just merged.
    const staged = written.filter(
      (file) => index.stageable.has(file) || (file === MEMORY_STORE && index.unmerged.has(file)),
    );
    if (staged.length > 0) git(root, ["update-index", "--add", "--", ...staged]);
    const resolved = staged.filter((file) => index.unmerged.has(file));
    for (const file of written.filter((file) => index.unmerged.has(file) && !staged.includes(file))) {
      warnings.push(
        `${file} is resolved, but not staged, since it was edited after the merge. Look, then \`git add\` it.`,
      );
    }
    return { files, renumbered: merged.renumbered, resolved, warnings };
  });
}

/** A block without its store means that the store was lost or never committed. */
function usesMemory(root: string): boolean {
  if (getStats(path.join(root, MEMORY_STORE))) return true;
  return groupTargets(root, loadConfig(root).memory.targets ?? findTargetsInUse(root)).some(({ file }) => {
    const bytes = readBytes(file);
    return bytes !== undefined && hasBlock(bytes);
  });
}

function planSync(root: string) {
  const { memory, defaultBranch } = loadConfig(root);
  const repository = findRepository(root);
  const targets = groupTargets(root, memory.targets ?? findTargetsInUse(root));
  const inside = targets
    .map((target) => target.path)
    .filter((file) => !file.startsWith("../") && !path.isAbsolute(file));
  const index = readGitIndex(root, repository ? [MEMORY_STORE, ...inside] : []);
  const merged = reconcileStore(root, repository, index.unmerged.get(MEMORY_STORE), defaultBranch);
  const plans = planTargets(root, targets, renderBlock(merged.store.entries, memory.glossary), index);
  return { plans, merged, index, warnings: plans.flatMap(({ warnings }) => warnings) };
}
