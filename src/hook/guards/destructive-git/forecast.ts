import path from "node:path";
import { isKnown, type Action } from "../../../agents/actions.ts";
import { findGitRepository, readGitAction, type GitCommand } from "../../../agents/shell/git/command.ts";
import { namesEverything, type Discard } from "../../../agents/shell/git/discards.ts";
import { isInside, resolveLinks } from "../../../platform/files/paths.ts";
import { listIndex } from "../../../platform/git/objects.ts";
import type { Repository } from "../../../platform/git/repository.ts";
import { splitNul, tryGit } from "../../../platform/git/run.ts";
import type { Unsaved } from "../../../platform/git/unsaved.ts";
import { findTargets, isRestoration } from "../../targets.ts";

/** Where a file's unsaved content may be. Where a step's effect is in doubt, more than one holds. */
export interface Pending {
  file: string;
  isUntracked?: boolean;
  isUnstaged?: boolean;
  isStaged?: boolean;
}

export interface Forecast {
  pending: Pending[];
  /** The files that the command line has put in stashes of its own, the newest last. */
  stashed: Pending[][];
  /** The files that it has committed. */
  committed: Pending[];
  /** It has popped an older stash, whose content is now only in the tree. */
  hasPopped: boolean;
}

export function toPending({ staged, ...rest }: Unsaved): Pending {
  return { ...rest, isStaged: staged !== undefined };
}

export function isInReach({ isUntracked, isUnstaged, isStaged }: Pending, reach: Discard["reach"]): boolean {
  // Unstaging loses nothing that the file itself still holds.
  const byReach = {
    untracked: isUntracked,
    unstaged: isUnstaged,
    tracked: isUnstaged || isStaged,
    staged: isUnstaged && isStaged,
  };
  return byReach[reach] === true;
}

/** The git commands among these actions that work on this repository, or may. */
export function listGitCommands(actions: readonly Action[], { commonDir }: Repository): GitCommand[] {
  return actions
    .flatMap((action) => readGitAction(action) ?? [])
    .filter((git) => (findGitRepository(git)?.commonDir ?? commonDir) === commonDir);
}

/** The files that earlier parts of a command line write in a worktree, ignored ones aside. */
export function listWritten(earlier: readonly Action[], { root }: Repository): Pending[] {
  const files = findTargets(earlier)
    .flatMap(({ repository, targets }) => (repository.root === root ? targets : []))
    .filter((target) => target.action.kind === "write" && !isRestoration(target))
    .map(({ file }) => file);
  if (files.length === 0) return [];
  const tracked = new Set(listIndex(root).map((entry) => entry.path));
  const ignored = new Set(
    splitNul(tryGit(root, ["check-ignore", "--stdin", "-z"], { input: files.join("\0") })),
  );
  return files
    .filter((file) => !ignored.has(file))
    .map((file) => (tracked.has(file) ? { file, isUnstaged: true } : { file, isUntracked: true }));
}

/** What becomes of unsaved work when the earlier git commands of a command line succeed. */
export function forecast(pending: Pending[], earlier: readonly Action[], repository: Repository): Forecast {
  const state: Forecast = { pending, stashed: [], committed: [], hasPopped: false };
  for (const git of listGitCommands(earlier, repository)) {
    const isHere = findGitRepository(git)?.root === repository.root;
    if (isHere && !git.options.has("dry-run")) follow(state, git, repository.root);
  }
  return state;
}

function follow(state: Forecast, git: GitCommand, root: string): void {
  const { has, operands } = git.options;
  const update = (change: (each: Pending) => Partial<Pending>) => {
    state.pending = state.pending.map((each) => ({ ...each, ...change(each) }));
  };
  const unstage = ({ isStaged }: Pending) => (isStaged ? { isUnstaged: true, isUntracked: true } : {});

  switch (git.subcommand) {
    case "add": {
      const matches = createMatcher(git, root);
      update(({ file, isUntracked }) => {
        const isMatch = isUntracked && has("update") ? false : matches(file);
        if (isMatch === false) return {};
        return isMatch && !has("patch", "intent-to-add")
          ? { isStaged: true, isUnstaged: false, isUntracked: false }
          : { isStaged: true, isUnstaged: true };
      });
      break;
    }
    case "commit":
      state.committed = state.committed.concat(state.pending.filter((each) => isInReach(each, "tracked")));
      if (operands.length === 0)
        update(() => ({ isStaged: false, ...(has("all") && { isUnstaged: false }) }));
      break;
    case "reset":
      if (!has("soft", "hard")) update(unstage);
      break;
    case "restore":
      if (has("staged")) update(unstage);
      break;
    case "rm":
      if (has("cached")) update(() => ({ isUntracked: true }));
      break;
    case "stash":
      followStash(state, git);
  }
}

function followStash(state: Forecast, { options: { has, operands, separator } }: GitCommand): void {
  const [verb = "push", ...rest] = separator === 0 ? ["push", ...operands] : operands;
  if (verb === "push" || verb === "save") {
    const takes = (each: Pending) => has("include-untracked", "all") || isInReach(each, "tracked");
    const taken = state.pending.filter(takes);
    if (taken.length > 0) state.stashed.push(taken);
    const isPartial = (verb === "push" && rest.length > 0) || has("patch", "staged", "pathspec-from-file");
    if (!isPartial) state.pending = state.pending.filter((each) => !takes(each));
  } else if (verb === "pop" || verb === "branch") {
    const own = state.stashed.pop();
    // What was staged comes back unstaged.
    state.pending = state.pending.concat(
      own?.map((each) => (each.isStaged ? { ...each, isUnstaged: true } : each)) ?? [],
    );
    state.hasPopped ||= !own || rest.length > 0;
  }
}

/** Whether the operands of `git add` name a file. `undefined` where only git could tell. */
function createMatcher(git: GitCommand, root: string): (file: string) => boolean | undefined {
  const { has, operands } = git.options;
  if (has("pathspec-from-file") || operands.some((name) => !isKnown(name) || /^:.*[!^(]/.test(name)))
    return () => undefined;
  if (operands.length === 0 || namesEverything(operands, git)) return () => true;
  if (operands.some((name) => /^:|[*?]/.test(name))) return () => undefined;
  const named = operands.map((name) => path.resolve(resolveLinks(git.cwd), name));
  return (file) => named.some((each) => isInside(each, path.join(root, file)));
}
