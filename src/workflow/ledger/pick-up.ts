import * as v from "valibot";
import { removeFile, writeJson } from "../../platform/files/write.ts";
import { getWorktreeStatePath, type Repository } from "../../platform/git/repository.ts";
import { readStateFile, STATE_VERSION } from "./state-file.ts";

const pickUpSchema = v.object({
  /** Where the branch left the default branch, so that what a rebase brings later can be told apart. */
  base: v.optional(v.string()),
  /** Each file with its object id. */
  files: v.array(v.tuple([v.string(), v.string()])),
});

/** The worktree as it was when a task was picked up. */
export type PickUp = v.InferOutput<typeof pickUpSchema>;

function getFile(repository: Repository, ticket: string, task: string): string {
  const name = encodeURIComponent(task).replaceAll("*", "%2A");
  return getWorktreeStatePath(repository, "pick-ups", ticket, `${name}.json`);
}

export function readPickUp(repository: Repository, ticket: string, task: string): PickUp | undefined {
  return readStateFile(getFile(repository, ticket, task), pickUpSchema);
}

export function setPickUp(
  repository: Repository,
  ticket: string,
  task: string,
  pickUp: PickUp | undefined,
): void {
  const file = getFile(repository, ticket, task);
  if (pickUp) writeJson(file, { version: STATE_VERSION, ...pickUp });
  else removeFile(file);
}
