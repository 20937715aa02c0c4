import path from "node:path";
import { resolveLinks } from "../files/paths.ts";
import { GuardlintError } from "../errors.ts";
import { findGitDir, readLine } from "./git-dir.ts";
import { tryGit } from "./run.ts";

/** Where refs are kept in a reftable, the HEAD file names this branch, and only git knows the real one. */
const REFTABLE_STUB = ".invalid";

/** One worktree. Its paths are absolute, with links resolved. */
export interface Repository {
  root: string;
  /** This worktree's own git directory. */
  gitDir: string;
  /** The git directory that all worktrees share. */
  commonDir: string;
  isLinkedWorktree: boolean;
  /** The main checkout: `root` itself, unless this is a linked worktree of a repository that has one. */
  mainRoot: string;
}

/** The worktree that holds `start`, which need not exist. Reads git's files (gitrepository-layout) and starts no process. */
export function findRepository(start: string): Repository | undefined {
  const found = findGitDir(start);
  if (!found) return undefined;
  const { root, gitDir } = found;
  const pointer = readLine(path.join(gitDir, "commondir"));
  const commonDir = pointer === undefined ? gitDir : resolveLinks(path.resolve(gitDir, pointer));
  const isLinkedWorktree = commonDir !== gitDir;
  const hasMainCheckout = isLinkedWorktree && path.basename(commonDir) === ".git";
  return {
    root,
    gitDir,
    commonDir,
    isLinkedWorktree,
    mainRoot: hasMainCheckout ? path.dirname(commonDir) : root,
  };
}

export function requireRepository(start: string = process.cwd()): Repository {
  const repository = findRepository(start);
  if (!repository) throw new GuardlintError(`${start} is not in a git repository. Run \`git init\` first.`);
  return repository;
}

/** The branch that is checked out, or `undefined` when HEAD is detached. */
export function getCurrentBranch(repository: Repository): string | undefined {
  const branch = readHeadBranch(repository);
  if (branch !== REFTABLE_STUB) return branch;
  return tryGit(repository.root, ["branch", "--show-current"]) || undefined;
}

/** The commit that is checked out. `undefined` before the first commit. */
export function readHeadCommit(repository: Repository): string | undefined {
  const branch = readHeadBranch(repository);
  if (branch === REFTABLE_STUB) return tryGit(repository.root, ["rev-parse", "--verify", "HEAD"]);
  if (branch === undefined) return readLine(path.join(repository.gitDir, "HEAD"));
  const ref = `refs/heads/${branch}`;
  const loose = readLine(path.join(repository.commonDir, ref));
  if (loose !== undefined) return loose;
  const packed = readLine(path.join(repository.commonDir, "packed-refs"))?.split("\n");
  return packed?.find((line) => line.endsWith(` ${ref}`))?.split(" ")[0];
}

/** A path in guardlint's uncommitted data that all worktrees share. */
export function getSharedStatePath(repository: Repository, ...parts: string[]): string {
  return path.join(repository.commonDir, "guardlint", ...parts);
}

/** A path in guardlint's uncommitted data for this worktree alone. */
export function getWorktreeStatePath(repository: Repository, ...parts: string[]): string {
  return path.join(repository.gitDir, "guardlint", ...parts);
}

function readHeadBranch({ gitDir }: Repository): string | undefined {
  return /^ref: refs\/heads\/(.+)/.exec(readLine(path.join(gitDir, "HEAD")) ?? "")?.[1];
}
