import type { Repository } from "../../platform/git/repository.ts";
import type { Fault } from "../fault.ts";
import { surveyRepository } from "../survey.ts";
import { findHookManager, findPushFault } from "./managers.ts";

/** Runs the hook manager's installer where this worktree lacks its hooks. Returns what still keeps pre-push from running. */
export async function activateGitHooks(repository: Repository): Promise<Fault | undefined> {
  const survey = await surveyRepository(repository.root);
  const manager = findHookManager(survey);
  if (manager.findFault(survey)) manager.activate?.(survey);
  return findPushFault(survey);
}
