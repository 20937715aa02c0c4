import path from "node:path";
import { isKnown, type ExecAction } from "../../actions.ts";
import { getStats } from "../../../platform/files/read.ts";
import { askGit } from "./ask.ts";
import { findGitRepository, readGitAction, type GitCommand } from "./command.ts";

export interface Restoration {
  /** The commit that the files come from. Without it, the index. */
  revision: string | undefined;
  pathspecs: string[];
}

/** The files that `git checkout` or `git restore` overwrites in the working tree. Nothing for a switch of branch. */
export function readRestoration({ subcommand, options, cwd }: GitCommand): Restoration | undefined {
  const { has, get, operands, separator } = options;
  if (subcommand === "restore") {
    return has("staged") && !has("worktree") ? undefined : { revision: get("source"), pathspecs: operands };
  }
  if (subcommand !== "checkout" || has("b", "B", "orphan", "detach")) return undefined;

  const [first = ""] = operands;
  const start = separator ?? (has("ours", "theirs") || isPath(cwd, first) ? 0 : 1);
  const pathspecs = operands.slice(start);
  return pathspecs.length > 0 ? { revision: start > 0 ? first : undefined, pathspecs } : undefined;
}

/** Without `--`, git takes the first operand for a commit if it names one, even where a folder has that name too. */
function isPath(cwd: string, name: string): boolean {
  if (/^(?:\.{1,2}(?:\/|$)|:)|\*/.test(name)) return true;
  if (name === "" || !isKnown(cwd + name) || name.includes("\0")) return false;
  const stats = getStats(path.resolve(cwd, name));
  if (!stats?.isDirectory()) return stats !== undefined;
  return (
    askGit(cwd, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`]) === undefined
  );
}

/** A pathspec as a path or glob from the command's folder. An exclusion or other magic names nothing certain. */
export function toPlainPath(pathspec: string, root: string | undefined): string | undefined {
  if (!pathspec.startsWith(":")) return pathspec;
  const fromTop = /^:(?:\/(?![!^])|\(top\))(.*)/s.exec(pathspec)?.[1];
  return fromTop === undefined || root === undefined ? undefined : path.join(root, fromTop);
}

/** The commit in `git show <commit>:<file>`. Redirected into that same file, it restores it. */
export function findShownRevision(action: ExecAction, file: string): string | undefined {
  const git = readGitAction(action);
  const [object = "", ...others] = git?.subcommand === "show" ? git.args : [];
  const [, revision, name] = /^(:\d|[^:]*):(.+)$/.exec(object) ?? [];
  if (!git || name === undefined || others.length > 0) return undefined;
  const folder = /^\.\.?\//.test(name) ? git.cwd : findGitRepository(git)?.root;
  return folder !== undefined && path.resolve(folder, name) === file ? revision : undefined;
}
