import type { Action } from "../../agents/actions.ts";
import { askGit } from "../../agents/shell/git/ask.ts";
import { findGitRepository, readGitAction, type GitCommand } from "../../agents/shell/git/command.ts";
import { getCurrentBranch, type Repository } from "../../platform/git/repository.ts";
import type { Guard, GuardContext } from "../guard.ts";

const HAND_OVER =
  "When the work is done, commit, push this worktree's own branch, and tell the person that it is ready to be merged.";

/** The subcommands that can move a branch which is not checked out here. */
const MOVING_SUBCOMMANDS = new Set(["push", "fetch", "branch", "update-ref"]);

/** Keeps a linked worktree to its own branch: integrating it is done from the main checkout, after a review. */
export const worktreeIntegrationGuard: Guard = {
  id: "worktree-integration",
  async judge(action, context) {
    const git = readGitAction(action);
    if (!git || !(isMerge(git) || MOVING_SUBCOMMANDS.has(git.subcommand))) return undefined;
    const repository = findGitRepository(git);
    if (!repository) return undefined;

    const message =
      repository.isLinkedWorktree && isMerge(git)
        ? await describeMerge(action, git, repository, context)
        : await describeMove(action, git, repository, context);
    return message === undefined || isBare(repository) ? undefined : { outcome: "blocked", message };
  },
};

/** A bare repository has no main checkout, so its worktrees are where work is integrated. */
function isBare({ root, commonDir }: Repository): boolean {
  return askGit(root, [`--git-dir=${commonDir}`, "config", "--type=bool", "core.bare"]) === "true";
}

async function describeMerge(
  action: Action,
  git: GitCommand,
  repository: Repository,
  { call, config }: GuardContext,
): Promise<string | undefined> {
  const { findDefaultBranch } = await import("../../platform/git/default-branch.ts");
  const { isCatchingUp } = await import("./worktree-integration/catching-up.ts");
  const defaultBranch = findDefaultBranch(repository, config.defaultBranch);
  if (isCatchingUp(action, git, { repository, defaultBranch, actions: call.actions })) return undefined;
  return `${repository.root} is a linked worktree, which merges no branch but ${defaultBranch.name}: a merge hides other branches' work in this one's history. To catch up, merge ${defaultBranch.name} by name, or rebase (\`git rebase <branch>\`). ${HAND_OVER}`;
}

async function describeMove(
  action: Action,
  git: GitCommand,
  repository: Repository,
  context: GuardContext,
): Promise<string | undefined> {
  const ownBranch = getBranchOfWorktree(context.repository, repository);
  if (!repository.isLinkedWorktree && ownBranch === undefined) return undefined;
  const { findDefaultBranchMove, listMoves } = await import("./support/branch-moves.ts");
  const moves = listMoves(action, git, context).filter(({ source, target }) => {
    // An agent in a worktree that steps over to the main checkout is held only to its own branch.
    if (!repository.isLinkedWorktree) return source === ownBranch;
    const isCatchingUp =
      source === target || source.endsWith(`/${target}`) || /@\{u(?:pstream)?\}$/.test(source);
    return git.subcommand === "push" || !isCatchingUp;
  });
  const move = findDefaultBranchMove(moves, context);
  const act = git.subcommand === "push" ? "pushes to" : "moves";
  return (
    move &&
    `This ${act} ${move.target} from a linked worktree, before anyone has reviewed the work. ${HAND_OVER}`
  );
}

/** `git pull` counts only where it is told to merge a named branch. Otherwise the person's settings decide. */
function isMerge({ subcommand, options }: GitCommand): boolean {
  if (subcommand === "merge") return !options.has("abort", "quit", "continue");
  const isToldToMerge =
    options.isNegated("rebase") || options.get("rebase") === "false" || options.isNegated("ff");
  return (
    subcommand === "pull" &&
    isToldToMerge &&
    options.operands.length > 1 &&
    !options.has("ff-only", "dry-run")
  );
}

/** The branch of the linked worktree that the agent works in, where `other` is a checkout of the same repository. */
function getBranchOfWorktree(own: Repository | undefined, other: Repository): string | undefined {
  return own?.isLinkedWorktree && own.commonDir === other.commonDir ? getCurrentBranch(own) : undefined;
}
