import * as v from "valibot";
import { getStats } from "../../platform/files/read.ts";
import { removeFile, writeJson } from "../../platform/files/write.ts";
import { getWorktreeStatePath, type Repository } from "../../platform/git/repository.ts";
import { readStateFile, STATE_VERSION } from "./state-file.ts";

const activeSchema = v.object({ ticket: v.string(), task: v.optional(v.string()) });

/** What a worktree is working on. Between tasks there is only a ticket. */
export type Active = v.InferOutput<typeof activeSchema>;

const getActiveFile = (repository: Repository) => getWorktreeStatePath(repository, "active-task.json");

export function readActive(repository: Repository): Active | undefined {
  return readStateFile(getActiveFile(repository), activeSchema);
}

/** Unlike `readActive`, it does not throw over a damaged file. */
export function hasActive(repository: Repository): boolean {
  return getStats(getActiveFile(repository)) !== undefined;
}

export function setActive(repository: Repository, active: Active | undefined): void {
  if (active) writeJson(getActiveFile(repository), { version: STATE_VERSION, ...active });
  else removeFile(getActiveFile(repository));
}
