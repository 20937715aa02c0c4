import { removeFile, writeJson } from "../../platform/files/write.ts";
import { getWorktreeStatePath, type Repository } from "../../platform/git/repository.ts";
import { checkpointSchema, type Checkpoint } from "./checkpoint.ts";
import { readStateFile, STATE_VERSION } from "./state-file.ts";

function getFile(repository: Repository, ticket: string, task: string): string {
  const name = encodeURIComponent(task).replaceAll("*", "%2A");
  return getWorktreeStatePath(repository, "pick-ups", ticket, `${name}.json`);
}

/** The worktree as it was when a task was picked up. */
export function readPickUp(repository: Repository, ticket: string, task: string): Checkpoint | undefined {
  return readStateFile(getFile(repository, ticket, task), checkpointSchema);
}

export function setPickUp(
  repository: Repository,
  ticket: string,
  task: string,
  pickUp: Checkpoint | undefined,
): void {
  const file = getFile(repository, ticket, task);
  if (pickUp) writeJson(file, { version: STATE_VERSION, ...pickUp });
  else removeFile(file);
}
