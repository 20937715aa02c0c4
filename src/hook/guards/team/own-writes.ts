// Whether a change to a file that a rule covers is what the rule forbids.
import path from "node:path";
import type { Action } from "../../../agents/actions.ts";
import { askGit } from "../../../agents/shell/git/ask.ts";
import { isInside } from "../../../platform/files/paths.ts";
import { getLinkStats, readSource } from "../../../platform/files/read.ts";
import type { Repository } from "../../../platform/git/repository.ts";
import type { Target } from "../../targets.ts";
import { isByHand, isPassedOver } from "../support/by-hand.ts";

export function isEdit({ action, file }: Target, { root }: Repository, actions: readonly Action[]): boolean {
  if (action.kind !== "write") return getLinkStats(path.join(root, file)) !== undefined;
  const text = readSource(path.join(root, file));
  if (text !== undefined && isPassedOver(action, text, actions)) return false;
  // A command that runs the generator may also tidy its output.
  return actions.every(
    (each) =>
      each.kind !== "write" ||
      each.path !== action.path ||
      (each !== action && (each.onlyFormats ?? each.via === "git")) ||
      isByHand(each, actions, () => true),
  );
}

export function isCreation(
  { action, file }: Target,
  { root }: Repository,
  actions: readonly Action[],
): boolean {
  if (
    action.kind !== "write" ||
    getLinkStats(path.join(root, file)) ||
    file.split("/").includes("node_modules")
  )
    return false;
  const last = actions
    .slice(actions.indexOf(action))
    .findLast(
      (each) => (each.kind === "write" || each.kind === "delete") && isInside(each.path, action.path),
    );
  // Neither one that the command removes again, nor one that is written anew after its deletion.
  return last?.kind !== "delete" && askGit(root, ["cat-file", "-e", `HEAD:${file}`]) === undefined;
}
