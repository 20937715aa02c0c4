import path from "node:path";
import type { DeleteAction, WriteAction } from "../../../agents/actions.ts";
import { isInside, resolveLinks, toRelative } from "../../../platform/files/paths.ts";
import { readSource } from "../../../platform/files/read.ts";
import { tryGit } from "../../../platform/git/run.ts";
import type { FileChange } from "../../../lint/lint-changes.ts";
import { dependsOnGuardlint, getDroppedManifestHooks } from "../../../analysis/harness/manifest.ts";
import { isFixture } from "../../../analysis/harness/layout.ts";
import { getDroppedBans } from "../../../analysis/memory/bans.ts";
import { MEMORY_STORE } from "../../../project/paths/memory.ts";
import { describeDroppedHooks, describeUnbanning, REMOVING_GUARDLINT } from "./messages.ts";

/** Why a change to a file that agents may otherwise edit is a person's act: it removes guardlint, a git hook or a ban. */
export function describeLoosening(action: WriteAction | DeleteAction, root: string): string | undefined {
  const file = resolveLinks(action.path);
  const store = resolveLinks(path.join(root, MEMORY_STORE));
  if (file === store || (action.kind === "delete" && action.recursive && isInside(file, store))) {
    // The store has commands of its own, so a write that cannot be foreseen counts as dropping every ban.
    const after = getTextAfter(action, store);
    const isUnknownRestore = action.via === "git" && after === undefined;
    const bans = isUnknownRestore ? [] : getDroppedBans(readSource(store), after || undefined);
    return bans.length > 0 ? describeUnbanning(bans, { isCertain: after !== undefined }) : undefined;
  }

  const before = readSource(file);
  const isDependent = isOnlyDependent(file, before, root);
  const hasHooks = isOwnManifest(file, root) && getDroppedManifestHooks(before, "{}").length > 0;
  const after = isDependent || hasHooks ? getTextAfter(action, file) : undefined;
  if (after === undefined) return undefined;
  if (isDependent && !dependsOnGuardlint(after)) return REMOVING_GUARDLINT;
  const dropped = getDroppedManifestHooks(before, after);
  return dropped.length > 0 ? describeDroppedHooks(dropped) : undefined;
}

export function hasDroppedGitHooks({ file, text, before }: FileChange): boolean {
  const hasDropped = (old: { text: string }) => getDroppedManifestHooks(old.text, text).length > 0;
  return path.basename(file) === "package.json" && before.length > 0 && before.every(hasDropped);
}

/** Whether a change that has been made took guardlint out of the project's dependencies. */
export function hasDroppedGuardlint({ file, text, before }: FileChange, root: string): boolean {
  const didDepend = before.length > 0 && before.every((old) => isOnlyDependent(file, old.text, root));
  return didDepend && !dependsOnGuardlint(text ?? "");
}

/** Whether `file` is a manifest that brings guardlint in, with none at the root that would keep it. */
function isOnlyDependent(file: string, text: string | undefined, root: string): boolean {
  if (!isOwnManifest(file, root) || !dependsOnGuardlint(text ?? "")) return false;
  const rootManifest = path.join(root, "package.json");
  return file === rootManifest || !dependsOnGuardlint(readSource(rootManifest) ?? "");
}

function isOwnManifest(file: string, root: string): boolean {
  const folder = toRelative(root, path.dirname(file));
  return (
    path.basename(file) === "package.json" &&
    isInside(root, file) &&
    !folder.includes("node_modules") &&
    !isFixture(folder)
  );
}

/** Empty for a deleted file, and `undefined` where it cannot be known. */
function getTextAfter(action: WriteAction | DeleteAction, file: string): string | undefined {
  if (action.kind === "delete") return "";
  if (action.via !== "git" || action.movedFrom !== undefined) return action.text;
  const object = `${action.revision ?? ""}:./${path.basename(file)}`;
  return tryGit(path.dirname(file), ["cat-file", "blob", "--end-of-options", object]);
}
