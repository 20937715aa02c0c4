import type { Fault } from "../fault.ts";
import type { Survey } from "../survey.ts";
import { husky } from "./husky.ts";
import { lefthook } from "./lefthook.ts";
import type { HookManager } from "./manager.ts";
import { plainHook } from "./plain.ts";
import { simpleGitHooks } from "./simple-git-hooks.ts";

/** The first that is in use runs the pre-push steps. */
export const HOOK_MANAGERS: readonly HookManager[] = [lefthook, simpleGitHooks, husky, plainHook];

export function findHookManager(survey: Survey): HookManager {
  return HOOK_MANAGERS.find((manager) => manager.isInUse(survey)) ?? plainHook;
}

/** The `check` step that a push from this worktree would run, as arguments for `sh`. Or why it would run none. */
export function findCheckStep(survey: Survey): string[] | Fault {
  const manager = findHookManager(survey);
  return manager.findFault(survey) ?? manager.getCheckProbe(survey);
}

export function findPushFault(survey: Survey): Fault | undefined {
  const step = findCheckStep(survey);
  return Array.isArray(step) ? undefined : step;
}
