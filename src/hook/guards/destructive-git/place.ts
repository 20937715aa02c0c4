import path from "node:path";
import { isKnown, type Action } from "../../../agents/actions.ts";
import { findGitRepository, readGitAction, type GitCommand } from "../../../agents/shell/git/command.ts";
import { isInside, resolveLinks } from "../../../platform/files/paths.ts";
import { getStats, listFolder } from "../../../platform/files/read.ts";
import { findRepository, type Repository } from "../../../platform/git/repository.ts";
import { listLinkedWorktrees } from "../../../platform/git/unsaved.ts";

/** The worktree that a git command works on. `new` is one that the same command line makes, which holds nobody's work. */
export function findPlace(git: GitCommand, earlier: readonly Action[]): Repository | "new" | undefined {
  const { cwd, gitDir, workTree } = git;
  if (git.subcommand === "worktree" && isKnown(cwd)) {
    // A bare repository has no worktree of its own to be found by.
    return (
      findGitRepository(git) ?? findRepository(path.resolve(cwd, git.options.operands[1] ?? "")) ?? "new"
    );
  }
  if (!isKnown(cwd + (gitDir ?? "") + (workTree ?? ""))) return undefined;
  const repository = findRepository(cwd);
  if (gitDir !== undefined || workTree !== undefined) {
    const resolve = (folder: string) => resolveLinks(path.resolve(cwd, folder));
    const isOwnGitDir = gitDir === undefined || resolve(gitDir) === repository?.gitDir;
    return isOwnGitDir && resolve(workTree ?? ".") === repository?.root ? repository : undefined;
  }
  if (listFolder(cwd).length > 0) return repository;
  // A move or a link may bring a repository there.
  const isMovedThere = (action: Action) =>
    action.kind === "write" &&
    action.copiedFrom === undefined &&
    action.text === undefined &&
    isInside(action.path, cwd);
  if (earlier.some(isMovedThere)) return undefined;
  return earlier.some(makesRepository) || (!repository && !getStats(cwd)) ? "new" : repository;
}

export function makesRepository(action: Action): boolean {
  const git = readGitAction(action);
  if (git?.subcommand === "worktree") return git.options.operands[0] === "add";
  if (action.kind === "exec" && action.program === "gh") return action.args[1] === "clone";
  return git?.subcommand === "init" || git?.subcommand === "clone";
}

/** The worktree in `git worktree remove <name>`, which is a path or the end of one. An unknown name may be any. */
export function findRemovedWorktrees({ cwd, options }: GitCommand, repository: Repository): Repository[] {
  const name = options.operands[1] ?? "";
  const worktrees = listLinkedWorktrees(repository);
  if (!isKnown(name + cwd)) return worktrees;
  const [only, ...others] = worktrees.filter(({ root }) => root.endsWith(path.sep + name));
  if (only && others.length === 0) return [only];
  return worktrees.filter(({ root }) => root === resolveLinks(path.resolve(cwd, name)));
}
