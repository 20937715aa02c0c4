import path from "node:path";
import { isKnown } from "../../agents/actions.ts";
import { getStats } from "../../files/read.ts";
import type { GitCommand } from "./command.ts";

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

  // Without `--`, git takes the first operand for a commit if it names one. We take it for a path if one exists.
  const [first = ""] = operands;
  const isPath = /^(?:\.{1,2}(?:\/|$)|:)|\*/.test(first) || has("ours", "theirs") || exists(cwd, first);
  const start = separator ?? (isPath ? 0 : 1);
  const pathspecs = operands.slice(start);
  return pathspecs.length > 0 ? { revision: start > 0 ? first : undefined, pathspecs } : undefined;
}

function exists(cwd: string, name: string): boolean {
  return (
    name !== "" &&
    isKnown(cwd + name) &&
    !name.includes("\0") &&
    getStats(path.resolve(cwd, name)) !== undefined
  );
}

/** A pathspec as a path or glob from the command's folder. An exclusion or other magic names nothing certain. */
export function toPlainPath(pathspec: string, root: string | undefined): string | undefined {
  if (!pathspec.startsWith(":")) return pathspec;
  const fromTop = /^:(?:\/(?![!^])|\(top\))(.*)/s.exec(pathspec)?.[1];
  return fromTop === undefined || root === undefined ? undefined : path.join(root, fromTop);
}
