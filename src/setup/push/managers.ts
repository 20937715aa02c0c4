import type { Survey } from "../survey.ts";
import { husky } from "./husky.ts";
import { lefthook } from "./lefthook.ts";
import type { HookManager } from "./manager.ts";
import { plainHook } from "./plain.ts";

/** The first that is in use runs the pre-push steps. */
export const HOOK_MANAGERS: readonly HookManager[] = [lefthook, husky, plainHook];

export function findHookManager(survey: Survey): HookManager {
  return HOOK_MANAGERS.find((manager) => manager.isInUse(survey)) ?? plainHook;
}
