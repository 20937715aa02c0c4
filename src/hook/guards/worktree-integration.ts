import { getCurrentBranch, type Repository } from "../../platform/git/repository.ts";
import { findGitRepository, readGitAction, type GitCommand } from "../../agents/shell/git/command.ts";
import type { Guard } from "../guard.ts";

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

    if (repository.isLinkedWorktree && isMerge(git)) {
      const message = `${repository.root} is a linked worktree, where nothing is merged: a merge hides other branches' work in this one's history. To catch up, rebase instead (\`git rebase <branch>\`). ${HAND_OVER}`;
      return { outcome: "blocked", message };
    }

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
    if (!move) return undefined;
    const act = git.subcommand === "push" ? "pushes to" : "moves";
    const message = `This ${act} ${move.target} from a linked worktree, before anyone has reviewed the work. ${HAND_OVER}`;
    return { outcome: "blocked", message };
  },
};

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
