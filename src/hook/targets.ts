import path from "node:path";
import type { Action, ChmodAction, DeleteAction, WriteAction } from "../agents/actions.ts";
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

/** Whether git is putting back a version that it holds, which is how a stray change is undone. */
export function isRestoration({ action }: Target): boolean {
  return action.kind === "write" && action.via === "git" && action.movedFrom === undefined;
}

/** Whether the agent makes the change itself. A package.json script's writes are judged at the end of the turn. */
export function isAgentsOwn(target: Target): boolean {
  return target.action.script === undefined && !isRestoration(target);
}

/** What the actions change in working trees, by worktree. */
export function findTargets(actions: readonly Action[]): TargetGroup[] {
  const groups = new Map<string, TargetGroup>();
  for (const action of actions) {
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
