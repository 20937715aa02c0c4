import type { Action } from "../../agents/actions.ts";
import { findDefaultBranch } from "../../git/default-branch.ts";
import type { Repository } from "../../git/repository.ts";
import { findBranchAt, readBranchMoves, type BranchMove } from "../../shell/git/branches.ts";
import { findGitRepository, type GitCommand } from "../../shell/git/command.ts";
import type { GuardContext } from "../guard.ts";

interface DefaultBranchMove extends BranchMove {
  repository: Repository;
  defaultBranch: string;
}

/** The first move of the default branch that `isWanted` accepts. Git is asked for that branch's name only then. */
export function findDefaultBranchMove(
  action: Action,
  git: GitCommand,
  { call, config }: GuardContext,
  isWanted: (move: BranchMove, repository: Repository) => boolean,
): DefaultBranchMove | undefined {
  const repository = findGitRepository(git);
  if (!repository) return undefined;
  const moves = readBranchMoves(git, repository, findBranchAt(action, call.actions, repository));
  const wanted = moves.filter((move) => isWanted(move, repository));
  if (wanted.length === 0) return undefined;
  const defaultBranch = config.defaultBranch ?? findDefaultBranch(repository, undefined).name;
  const move = wanted.find(({ target }) => target === defaultBranch || target === "*");
  return move && { ...move, repository, defaultBranch };
}
