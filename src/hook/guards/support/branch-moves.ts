import type { Action } from "../../../agents/actions.ts";
import { findDefaultBranch } from "../../../platform/git/default-branch.ts";
import type { Repository } from "../../../platform/git/repository.ts";
import { findBranchAt, readBranchMoves, type BranchMove } from "../../../agents/shell/git/branches.ts";
import { findGitRepository, type GitCommand } from "../../../agents/shell/git/command.ts";
import type { GuardContext } from "../../guard.ts";

interface Move extends BranchMove {
  repository: Repository;
}

/** The branches that an action moves, given what the same command has checked out before it. */
export function listMoves(action: Action, git: GitCommand, { call }: GuardContext): Move[] {
  const repository = findGitRepository(git);
  if (!repository) return [];
  const current = findBranchAt(action, call.actions, repository);
  return readBranchMoves(git, repository, current).map((move) => ({ ...move, repository }));
}

/** The first of these that moves the default branch, with that branch as its `target`. It asks git for the name. */
export function findDefaultBranchMove<T extends Move>(moves: T[], { config }: GuardContext): T | undefined {
  if (!moves[0]) return undefined;
  const name = config.defaultBranch ?? findDefaultBranch(moves[0].repository, undefined).name;
  const move = moves.find(({ target }) => target === name || target === "*");
  return move && { ...move, target: name };
}
