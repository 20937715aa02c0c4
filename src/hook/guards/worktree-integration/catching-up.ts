import { isKnown, type Action } from "../../../agents/actions.ts";
import { askGit } from "../../../agents/shell/git/ask.ts";
import { findBranchAt } from "../../../agents/shell/git/branches.ts";
import { readGitAction, type GitCommand } from "../../../agents/shell/git/command.ts";
import type { DefaultBranch } from "../../../platform/git/default-branch.ts";
import type { Repository } from "../../../platform/git/repository.ts";

interface Setting {
  repository: Repository;
  defaultBranch: DefaultBranch;
  actions: readonly Action[];
}

/** Whether a merge or a pull brings in nothing but the default branch, or the remote's copy of the branch itself. */
export function isCatchingUp(
  action: Action,
  git: GitCommand,
  { repository, defaultBranch, actions }: Setting,
): boolean {
  const ask = (...args: string[]) => askGit(repository.root, args) || undefined;
  const own = [defaultBranch.name, findBranchAt(action, actions, repository)];
  const isOwnOnRemote = (refspec: string) =>
    refspec === "HEAD" || own.includes(refspec.replace(/^\+?(?:refs\/heads\/)?|:.*/g, ""));
  const { operands } = git.options;
  if (git.subcommand === "pull") return operands.slice(1).every(isOwnOnRemote);

  function isOwn(revision: string): boolean {
    if (!isKnown(revision)) return false;
    const name = revision.replace(/^-$/, "@{-1}").replace(/(?:[~^]\d*)+$/, "");
    if (name === "FETCH_HEAD") {
      const earlier = actions.slice(0, actions.indexOf(action)).map(readGitAction);
      const refspecs = earlier.findLast((each) => each?.subcommand === "fetch")?.options.operands.slice(1);
      if (refspecs?.length) return refspecs.every(isOwnOnRemote);
    }
    const full = ask("rev-parse", "--verify", "--quiet", "--symbolic-full-name", "--end-of-options", name);
    // A remote's branch may not have been fetched yet.
    const ref = full ?? (name.startsWith("refs/") ? name : `refs/remotes/${name}`);
    const branch = /^refs\/(?:heads|remotes\/[^/]+)\/(.+)/.exec(ref)?.[1];
    if (branch !== undefined) return branch === "HEAD" || own.includes(branch);
    // A commit or a tag, which may be one of the default branch's.
    return [defaultBranch.localTip, defaultBranch.remote?.tip].some(
      (tip) =>
        tip &&
        askGit(repository.root, ["merge-base", "--is-ancestor", "--end-of-options", name, tip]) !== undefined,
    );
  }
  return (operands.length > 0 ? operands : ["@{upstream}"]).every(isOwn);
}
