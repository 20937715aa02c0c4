import path from "node:path";
import { isKnown, type Action } from "../../agents/actions.ts";
import { resolveLinks } from "../../platform/files/paths.ts";
import { listFolder } from "../../platform/files/read.ts";
import { findGitRepository, readGitAction, type GitCommand } from "../../agents/shell/git/command.ts";
import { cleansNamedOutput, readRestoration, toPlainPath } from "../../agents/shell/git/pathspecs.ts";
import type { Guard, GuardContext } from "../guard.ts";

const DISCARDS = "throws away every uncommitted change, the person's too, and git cannot bring them back.";
const INSTEAD_OF_DISCARDING =
  "Restore the files that you changed by name (`git restore <file>`), or set the work aside with `git stash`.";

/** Stops git commands that destroy work which no commit, reflog or remote holds. */
export const destructiveGitGuard: Guard = {
  id: "destructive-git",
  async judge(action, context) {
    const git = readGitAction(action);
    if (!git || git.options.has("dry-run")) return undefined;
    const message = git.subcommand === "push" ? await describePush(action, git, context) : describeLoss(git);
    return message === undefined ? undefined : { outcome: "blocked", message };
  },
};

function describeLoss(git: GitCommand): string | undefined {
  const { subcommand, options, config } = git;
  if (subcommand === "reset" && options.findLast("soft", "mixed", "hard", "merge", "keep") === "hard") {
    return `\`git reset --hard\` ${DISCARDS} ${INSTEAD_OF_DISCARDING} To move the branch and keep them, use \`git reset --keep <commit>\`.`;
  }
  const isForced =
    options.has("force") || /^(?:false|no|off|0)$/i.test(config.get("clean.requireforce") ?? "");
  if (subcommand === "clean" && isForced && !options.has("interactive") && !cleansNamedOutput(git)) {
    return "`git clean -f` deletes untracked files, the person's too, and git cannot bring them back. List them with `git clean -n`, then remove the ones that you made by name.";
  }
  if (subcommand === "stash" && options.operands[0] === "clear") {
    return "`git stash clear` drops every stash, the person's and those of other worktrees too. Find yours with `git stash list`, and drop it alone with `git stash drop <stash>`.";
  }
  return discardsWholeTree(git)
    ? `This \`git ${subcommand}\` ${DISCARDS} ${INSTEAD_OF_DISCARDING}`
    : undefined;
}

function discardsWholeTree(git: GitCommand): boolean {
  const { has } = git.options;
  switch (git.subcommand) {
    case "switch":
      return has("force", "discard-changes");
    case "read-tree":
      return has("reset") && has("u");
    case "checkout-index":
      return has("all") && has("force") && !has("prefix", "temp");
    case "checkout":
    case "restore": {
      // `--patch` asks first, and `--ours` and `--theirs` are how conflicts are settled.
      if (has("patch", "ours", "theirs", "pathspec-from-file")) return false;
      const restoration = readRestoration(git);
      return restoration ? namesEverything(restoration.pathspecs, git) : has("force");
    }
    default:
      return false;
  }
}

/** The root, or all that is in it. In a sub-folder, `.` is a folder like any that is named. */
function namesEverything(pathspecs: string[], git: GitCommand): boolean {
  const root = findGitRepository(git)?.root;
  if (root === undefined || !isKnown(git.cwd)) return false;
  const folder = resolveLinks(git.cwd);
  const paths = pathspecs.flatMap((pathspec) => toPlainPath(pathspec, root) ?? []);
  const named = new Set(paths.map((name) => path.resolve(folder, name.replace(/(?<=^|\/)\*+$/, ""))));
  if ([...named].some((file) => resolveLinks(file) === root)) return true;
  // An unquoted `*` reaches git as the folder's names.
  const visible = listFolder(root).filter((name) => !name.startsWith("."));
  return visible.length > 1 && visible.every((name) => named.has(path.join(root, name)));
}

async function describePush(
  action: Action,
  git: GitCommand,
  context: GuardContext,
): Promise<string | undefined> {
  const { has, operands } = git.options;
  if (has("force", "mirror") || operands.slice(1).some((refspec) => refspec.startsWith("+"))) {
    return "A force push overwrites the remote branch, along with any commit that someone else has pushed to it. Rebase on it and push again. To replace your own feature branch after a rebase, use `git push --force-with-lease`.";
  }
  const isLease = has("force-with-lease");
  if (!isLease && !has("delete") && !operands.some((refspec) => refspec.startsWith(":"))) return undefined;

  const { findDefaultBranchMove, listMoves } = await import("./support/branch-moves.ts");
  const moves = listMoves(action, git, context).filter(({ source }) => isLease || source === "");
  const move = findDefaultBranchMove(moves, context);
  if (!move) return undefined;
  return `This push ${move.source === "" ? "deletes" : "rewrites"} ${move.target} on the remote, which everyone else builds on. Push to a feature branch instead. To undo a commit on ${move.target}, add one with \`git revert\`.`;
}
