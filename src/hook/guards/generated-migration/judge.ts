import path from "node:path";
import type { Action, DeleteAction, WriteAction } from "../../../agents/actions.ts";
import { isGeneratedByDrizzle, JOURNAL } from "../../../analysis/migrations/drizzle/paths.ts";
import { isInside, isLink, resolveLinks, toRelative } from "../../../platform/files/paths.ts";
import { getStats } from "../../../platform/files/read.ts";
import { findDefaultBranch } from "../../../platform/git/default-branch.ts";
import { findRepository, getCurrentBranch, type Repository } from "../../../platform/git/repository.ts";
import { git, splitNul, tryGit } from "../../../platform/git/run.ts";
import { resolveBase } from "../../../analysis/history/base.ts";
import { quoteArgument } from "../../../platform/process/quote.ts";
import { isIgnoredByGit } from "../../../agents/shell/git/ask.ts";
import type { GuardContext, Verdict } from "../../guard.ts";

/** Judges a write or a deletion whose path has the shape of Drizzle's. */
export function judgeGeneratedFile(
  action: WriteAction | DeleteAction,
  context: GuardContext,
): Verdict | undefined {
  const file = resolveLinks(action.path);
  const repository = findRepository(file);
  const root = repository?.root ?? resolveLinks(context.call.cwd);
  if (!isInside(root, file) || toRelative(root, file).split("/").includes("node_modules")) return undefined;

  if (action.kind === "write") {
    const isRestored = action.via === "git" && action.movedFrom === undefined;
    const name = toRelative(root, file);
    if (isRestored || !hasDrizzleLayout(file) || isIgnoredByGit(root, name)) return undefined;
    const message = `${name} is written by drizzle-kit. A hand-made entry can make databases skip a migration without any error. Change the schema and run \`drizzle-kit generate\` (\`--custom\` for SQL of your own). ${describeRecipe(name, repository, context)}`;
    return { outcome: "blocked", path: file, message };
  }

  const isWholeFolderMoved = action.isMove && action.recursive && getStats(path.join(file, JOURNAL));
  if (
    !repository ||
    isLink(action.path) ||
    isWholeFolderMoved ||
    isRestoredLater(action, context.call.actions)
  )
    return undefined;
  const merged = findMerged(repository, file, context);
  if (merged === undefined) return undefined;
  const message = `${merged} is merged already, and drizzle-kit builds every later migration on it. Keep it, and undo its effect with a new migration (\`drizzle-kit generate\`). ${describeRecipe(merged, repository, context)}`;
  return { outcome: "blocked", path: path.join(root, merged), message };
}

/** `meta/user_snapshot.json` may be anyone's. It is Drizzle's with a number for a name, or beside a journal. */
function hasDrizzleLayout(file: string): boolean {
  const isNamedByDrizzle = /^(?:_journal|snapshot|\d+_snapshot)\.json$/i.test(path.basename(file));
  return isNamedByDrizzle || getStats(path.join(file, "../..", JOURNAL)) !== undefined;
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
function findMerged(repository: Repository, target: string, { env }: GuardContext): string | undefined {
  const { root } = repository;
  const { commit } = resolveBase(repository, {
    subject: { kind: "working-tree" },
    base: env.GUARDLINT_BASE || undefined,
  });
  if (commit === undefined) return undefined;
  const list = (...args: string[]) => splitNul(git(root, ["--literal-pathspecs", ...args, "--", target]));
  const conflicted = new Set(list("diff", "--name-only", "-z", "--diff-filter=U"));
  return list("ls-tree", "-r", "-z", "--name-only", commit).find((name) => {
    const isOwn = conflicted.has(name) && !name.endsWith(JOURNAL);
    return isGeneratedByDrizzle(name) && hasDrizzleLayout(path.join(root, name)) && !isOwn;
  });
}

/** What to do when two branches have both generated a migration. The commands are for the repository's root. */
function describeRecipe(name: string, repository: Repository | undefined, { config }: GuardContext): string {
  const source = quoteArgument(findUpstream(repository, config.defaultBranch));
  const intro = `If this branch and ${source} have both generated a migration, rebase on ${source}, and from the repository's root`;
  if (path.posix.basename(name) === "snapshot.json") {
    return `${intro} delete the folder of your own unmerged migration (\`git rm -rf <folder>\`), then run \`drizzle-kit generate\` again.`;
  }
  const meta = quoteArgument(path.posix.dirname(name));
  return `${intro} take its journal and snapshots with \`git restore --source=${source} --staged --worktree -- ${meta}\`, and delete your own unmerged migration with \`git rm -f <its .sql file>\` (keep a copy of any SQL that you wrote by hand). Then run \`drizzle-kit generate\` again, \`git add\` the result, and go on with \`git rebase --continue\`.`;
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
