import type { Repository } from "../../platform/git/repository.ts";
import type { Fault } from "../fault.ts";
import { surveyRepository } from "../survey.ts";
import { findHookManager } from "./managers.ts";

/** Runs husky's or lefthook's installer where this worktree lacks their hooks. Returns what still keeps pre-push from running. */
export function activateGitHooks(repository: Repository): Fault | undefined {
  const survey = surveyRepository(repository.root);
  const manager = findHookManager(survey);
  if (manager.findFault(survey)) manager.activate?.(survey);
  return manager.findFault(survey);
}
