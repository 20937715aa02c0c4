import type { Action } from "../../agents/actions.ts";
import { PROBE_SESSION_ID } from "../../agents/probe.ts";
import { readGitAction, type GitCommand } from "../../agents/shell/git/command.ts";
import { getErrorMessage } from "../../platform/errors.ts";
import type { Guard, GuardContext, Verdict } from "../guard.ts";
import { mayLoseWork } from "./destructive-git/suspects.ts";

const id = "destructive-git";

/** Stops commands that destroy a whole tree's uncommitted work, or history. */
export const destructiveGitGuard: Guard = {
  id,
  async judge(action, context) {
    const git = readGitAction(action);
    if (git?.subcommand === "push") return toVerdict(await describePush(action, git, context));
    if (!git || !mayLoseWork(action)) return undefined;
    const { describeSweep } = await import("./destructive-git/sweeps.ts");
    return toVerdict(
      describeSweep(git, context.call.actions.slice(0, context.call.actions.indexOf(action)), action),
    );
  },
  brief: () =>
    "If a command of yours discards uncommitted work by mistake, `guardlint restore` brings it back.",
};

/** The same guard's second half: once no guard objects to a call, it keeps a copy of what the call would lose. */
export const keepCopiesGuard: Guard = {
  id,
  runsLast: true,
  on: {
    async "before-tool"(context) {
      if (!context.call.actions.some(mayLoseWork)) return [];
      const { keepCopies } = await import("./destructive-git/keep-copies.ts");
      try {
        keepCopies(context, { isDryRun: context.call.sessionId === PROBE_SESSION_ID });
        return [];
      } catch (error) {
        const reason = getErrorMessage(error).replace(/\.$/, "");
        const message = `This may destroy work that git cannot bring back, and no copy of it could be kept: ${reason}. Name only the files that have to go, or ask the person to do it.`;
        return [{ outcome: "blocked", message }];
      }
    },
  },
};

function toVerdict(message: string | undefined): Verdict | undefined {
  return message === undefined ? undefined : { outcome: "blocked", message };
}

async function describePush(
  action: Action,
  git: GitCommand,
  context: GuardContext,
): Promise<string | undefined> {
  const { has, operands } = git.options;
  if (has("dry-run")) return undefined;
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
