import type { Action } from "../agents/actions.ts";
import type { Repository } from "../platform/git/repository.ts";
import { readGitAction } from "../agents/shell/git/command.ts";

/** The revisions that a command copies into the worktree without leaving a trace in the history. */
export async function listRestoredRevisions(
  actions: readonly Action[],
  { root }: Repository,
): Promise<string[]> {
  const revisions: string[] = [];
  for (const action of actions) {
    if (action.kind === "write" && action.via === "git") revisions.push(action.revision ?? "HEAD");
    const git = readGitAction(action);
    if (!git) continue;
    const { subcommand, args, options } = git;
    const [verb, entry = "0"] = options.operands;
    if (subcommand === "cherry-pick" || (subcommand === "merge" && args.includes("--squash"))) {
      revisions.push(...options.operands);
    } else if (subcommand === "stash" && (verb === "pop" || verb === "apply")) {
      // Its name is gone after a pop. Its third parent holds the untracked files.
      const { findCommit } = await import("../platform/git/objects.ts");
      const stash = findCommit(root, /^\d+$/.test(entry) ? `stash@{${entry}}` : entry)?.oid;
      if (stash) revisions.push(stash, `${stash}^3`);
    }
  }
  return revisions;
}
