import path from "node:path";
import type { ChmodAction, DeleteAction, WriteAction } from "../agents/actions.ts";
import type { HookCall } from "../agents/call.ts";
import { isInside, resolveLinks, toRelative } from "../platform/files/paths.ts";
import { findRepository, type Repository } from "../platform/git/repository.ts";

/** A path that a call changes, in the worktree where the change lands. */
export interface Target {
  action: WriteAction | DeleteAction | ChmodAction;
  absolute: string;
  /** From the root of the worktree. */
  file: string;
}

export interface TargetGroup {
  repository: Repository;
  targets: Target[];
}

const groupsByCall = new WeakMap<HookCall, TargetGroup[]>();

/** What a call changes in working trees, by worktree. Three guards ask, and the disk is read once. */
export function getTargetGroups(call: HookCall): TargetGroup[] {
  const groups = groupsByCall.get(call) ?? groupTargets(call);
  groupsByCall.set(call, groups);
  return groups;
}

/** Whether git is putting back a version that it holds, which is how a stray change is undone. */
export function isRestoration({ action }: Target): boolean {
  return action.kind === "write" && action.via === "git" && action.movedFrom === undefined;
}

function groupTargets(call: HookCall): TargetGroup[] {
  const groups = new Map<string, TargetGroup>();
  for (const action of call.actions) {
    if (action.kind !== "write" && action.kind !== "delete" && action.kind !== "chmod") continue;
    // Deleting a link leaves what it points to.
    const absolute =
      action.kind === "delete"
        ? path.join(resolveLinks(path.dirname(action.path)), path.basename(action.path))
        : resolveLinks(action.path);
    const repository = findRepository(path.dirname(absolute));
    if (!repository || isInside(repository.commonDir, absolute)) continue;
    const group = groups.get(repository.root) ?? { repository, targets: [] };
    groups.set(repository.root, group);
    group.targets.push({ action, absolute, file: toRelative(repository.root, absolute) });
  }
  return [...groups.values()];
}
