import path from "node:path";
import type { Action, DeleteAction, WriteAction } from "../../../agents/actions.ts";
import type { GeneratedFiles } from "../../../analysis/migrations/tool.ts";
import { MIGRATION_TOOLS } from "../../../analysis/migrations/tools.ts";
import { isInside, isLink, resolveLinks, toRelative } from "../../../platform/files/paths.ts";
import { getStats, listFolder } from "../../../platform/files/read.ts";
import { findDefaultBranch } from "../../../platform/git/default-branch.ts";
import { findRepository, getCurrentBranch, type Repository } from "../../../platform/git/repository.ts";
import { git, splitNul, tryGit } from "../../../platform/git/run.ts";
import { resolveBase } from "../../../analysis/history/base.ts";
import { isIgnoredByGit } from "../../../agents/shell/git/ask.ts";
import type { GuardContext, Verdict } from "../../guard.ts";

type Change = WriteAction | DeleteAction;

export function judgeChange(change: Change, context: GuardContext): Verdict | undefined {
  for (const { generated } of MIGRATION_TOOLS) {
    const verdict = generated && judgeForTool(generated, narrowToMarker(generated, change), context);
    if (verdict) return verdict;
  }
  return undefined;
}

/** A folder that is copied or moved over one with a marker writes that marker. */
function narrowToMarker({ marker }: GeneratedFiles, change: Change): Change {
  if (change.kind !== "write" || !change.recursive) return change;
  const folders = [change.copiedFrom ?? change.movedFrom, change.path];
  const isInBoth = (name: string) => folders.every((folder) => folder && getStats(path.join(folder, name)));
  const name = [marker, path.basename(marker)].find(isInBoth);
  return name === undefined ? change : { ...change, path: path.join(change.path, name) };
}

/** A folder of migrations, or one inside it. Deleting a whole app is no edit of its migrations. */
function isFolderDeletion(generated: GeneratedFiles, change: Change): boolean {
  if (change.kind !== "delete" || !change.recursive) return false;
  return [path.basename(change.path), ...listFolder(change.path)].some(generated.isTypicalName);
}

function judgeForTool(generated: GeneratedFiles, action: Change, context: GuardContext): Verdict | undefined {
  const file = resolveLinks(action.path);
  if (!generated.includes(file) && !isFolderDeletion(generated, action)) return undefined;
  const repository = findRepository(file);
  const root = repository?.root ?? resolveLinks(context.call.cwd);
  if (!isInside(root, file) || toRelative(root, file).split("/").includes("node_modules")) return undefined;

  if (action.kind === "write") {
    const isRestored = action.via === "git" && action.movedFrom === undefined;
    const name = toRelative(root, file);
    if (isRestored || isIgnoredByGit(root, name)) return undefined;
    const message = generated.describeWrite(name, findUpstream(repository, context.config.defaultBranch));
    return { outcome: "blocked", path: file, message };
  }

  const isWholeFolderMoved = action.isMove && action.recursive && getStats(path.join(file, generated.marker));
  if (
    !repository ||
    isLink(action.path) ||
    isWholeFolderMoved ||
    isRestoredLater(action, context.call.actions)
  )
    return undefined;
  const merged = findMerged(generated, repository, file, context);
  if (merged === undefined) return undefined;
  const message = generated.describeLoss(merged, findUpstream(repository, context.config.defaultBranch));
  return { outcome: "blocked", path: path.join(root, merged), message };
}

function isRestoredLater(action: DeleteAction, actions: readonly Action[]): boolean {
  return actions
    .slice(actions.indexOf(action))
    .some(
      (later) =>
        later.kind === "write" &&
        later.via === "git" &&
        !later.movedFrom &&
        isInside(later.path, action.path),
    );
}

/** A generated file at or below `target` that the base holds. A snapshot in conflict is half this branch's own. */
function findMerged(
  generated: GeneratedFiles,
  repository: Repository,
  target: string,
  { env }: GuardContext,
): string | undefined {
  const { root } = repository;
  const { commit } = resolveBase(repository, {
    subject: { kind: "working-tree" },
    base: env.GUARDLINT_BASE || undefined,
  });
  if (commit === undefined) return undefined;
  const list = (...args: string[]) => splitNul(git(root, ["--literal-pathspecs", ...args, "--", target]));
  const conflicted = new Set(list("diff", "--name-only", "-z", "--diff-filter=U"));
  return list("ls-tree", "-r", "-z", "--name-only", commit).find((name) => {
    const isOwn = conflicted.has(name) && !name.endsWith(generated.marker);
    return generated.includes(path.join(root, name)) && !isOwn;
  });
}

/** The tip of the default branch that the work is, or will be, rebased on. */
function findUpstream(repository: Repository | undefined, configured: string | undefined): string {
  try {
    if (!repository) return configured ?? "main";
    const { name, localTip, remote } = findDefaultBranch(repository, configured);
    if (!remote || remote.tip === localTip) return name;
    const isLocalAhead =
      localTip !== undefined &&
      getCurrentBranch(repository) !== name &&
      tryGit(repository.root, ["merge-base", "--is-ancestor", remote.tip, localTip]) !== undefined;
    return isLocalAhead ? name : remote.ref;
  } catch {
    // The block stands without git.
    return configured ?? "main";
  }
}
