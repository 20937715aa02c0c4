import { isKnown, UNKNOWN, type Action } from "../../../agents/actions.ts";
import { findGitRepository, readGitAction, type GitCommand } from "../../../agents/shell/git/command.ts";
import { isCleanCertain, readDiscard, type Discard } from "../../../agents/shell/git/discards.ts";
import { getStats } from "../../../platform/files/read.ts";
import { findCommit } from "../../../platform/git/objects.ts";
import { getCurrentBranch, readHeadCommit, type Repository } from "../../../platform/git/repository.ts";
import { splitNul, tryGit } from "../../../platform/git/run.ts";
import {
  listHidden,
  listRefs,
  listStashes,
  listUnmerged,
  listUnsaved,
  type Ref,
  type Unsaved,
} from "../../../platform/git/unsaved.ts";
import { forecast, isInReach, listGitCommands, toPending, type Forecast, type Pending } from "./forecast.ts";
import { MAX_PATHSPECS, type Losses } from "./losses.ts";
import { findPlace, findRemovedWorktrees } from "./place.ts";
import { mayLoseWork } from "./suspects.ts";

/** One git command of a call, and the worktree that it is taken to work on. */
interface GitStep {
  git: GitCommand;
  repository: Repository;
  earlier: readonly Action[];
  /** All of the call's. */
  actions: readonly Action[];
}

/** Adds what a call's git commands discard or drop. */
export function addGitLosses(
  losses: Losses,
  actions: readonly Action[],
  project: Repository | undefined,
): void {
  for (const [index, action] of actions.entries()) {
    const git = readGitAction(action);
    if (!git || !mayLoseWork(action)) continue;
    const earlier = actions.slice(0, index);
    const place = findPlace(git, earlier);
    if (place === "new") continue;
    // Where the text does not tell the repository, all of the likeliest one counts.
    const isElsewhere = isKnown(git.cwd) && (git.gitDir ?? git.workTree) === undefined;
    const repository = place ?? findGitRepository(git) ?? (isElsewhere ? undefined : project);
    if (repository)
      addStep(losses, { git: place ? git : { ...git, cwd: UNKNOWN }, repository, earlier, actions });
  }
}

function addStep(losses: Losses, step: GitStep): void {
  const { git, repository } = step;
  const { has, operands } = git.options;
  const discard = readDiscard(git);
  if (discard) addDiscarded(losses, step, discard);
  else if (git.subcommand === "stash")
    addStashes(losses, step, operands[0] === "drop" ? (operands[1] ?? "0") : undefined);
  else if (git.subcommand === "reflog") {
    if (has("all") || operands.some((name) => name.includes("stash"))) addStashes(losses, step);
  } else if (git.subcommand === "update-ref") {
    const [ref = ""] = operands;
    if (ref === "refs/stash") addStashes(losses, step);
    else addBranches(losses, step, [ref.replace("refs/heads/", "")]);
  } else if (git.subcommand === "branch") {
    if (!has("remotes")) addBranches(losses, step, has("D", "delete") ? operands : operands.slice(-1));
  } else if (git.subcommand === "worktree") {
    for (const worktree of findRemovedWorktrees(git, repository)) addWorktree(losses, worktree, has("force"));
  } else {
    // `git submodule update --force` and `deinit --force`.
    const submodules = listUnsaved(repository.root).filter((each) => each.isRepository && !each.isUntracked);
    losses.addFiles(repository, submodules);
  }
}

function addDiscarded(losses: Losses, step: GitStep, discard: Discard): void {
  const { git, repository, earlier } = step;
  const { reach, pathspecs } = discard;
  const unsaved = listNamed(step, pathspecs);
  const { pending, hasPopped } = forecast(unsaved.map(toPending), earlier, repository);
  // The earlier steps may fail, or not run at all.
  const lost = new Set(
    [...unsaved.map(toPending), ...pending].filter((each) => isInReach(each, reach)).map(({ file }) => file),
  );
  const isOverwritten = createCollisionTest(step, discard, unsaved);
  const isLost = (each: Unsaved) => {
    if (!each.isUntracked) return lost.has(each.file) || (each.isRepository === true && reach === "tracked");
    return !git.options.has("X") && (lost.has(each.file) || isOverwritten(each.file));
  };
  // What `git clean` deletes now comes as deletions of their own, unless the text leaves it open.
  const isListed = (each: Unsaved) => reach === "untracked" && each.isUntracked && isCleanCertain(git);
  losses.addFiles(
    repository,
    unsaved.filter((each) => isLost(each) && !isListed(each)),
  );
  if (hasPopped) losses.of(repository).stashes = listStashes(repository.root);
  if (git.subcommand === "reset" && discard.revision !== undefined)
    addLeftBehind(losses, repository, discard.revision);
}

/** The commits that a reset takes off the current branch. The reflog has them too, but only until it is expired. */
function addLeftBehind(losses: Losses, repository: Repository, revision: string): void {
  const { root } = repository;
  const refs = listRefs(root);
  const name = `refs/heads/${getCurrentBranch(repository) ?? ""}`;
  const target = isKnown(revision) ? findCommit(root, revision) : undefined;
  const holders = refs
    .filter((ref) => ref.name !== name)
    .concat(target ? { name: revision, oid: target.oid } : []);
  losses.addBranches(
    repository,
    listUnmerged(
      root,
      refs.filter((ref) => ref.name === name),
      holders,
    ),
  );
}

function listNamed({ git: { cwd }, repository: { root } }: GitStep, pathspecs: string[]): Unsaved[] {
  const list = (folder: string, named: string[]) => [
    ...listUnsaved(folder, named),
    ...listHidden(root, named, folder).filter(({ isRepository }) => !isRepository),
  ];
  const isCertain = pathspecs.length > 0 && isKnown(cwd + pathspecs.join("")) && getStats(cwd);
  try {
    if (isCertain && pathspecs.length <= MAX_PATHSPECS) return list(cwd, pathspecs);
  } catch {
    // A pathspec that git refuses says nothing of what is safe.
  }
  return list(root, []);
}

/** Whether an untracked file stands where a commit has a file, or one of its folders. */
function createCollisionTest(
  { repository, earlier }: GitStep,
  { reach, revision }: Discard,
  unsaved: readonly Unsaved[],
): (file: string) => boolean {
  if (reach === "untracked" || reach === "staged" || !unsaved.some((each) => each.isUntracked))
    return () => false;
  const args = ["ls-tree", "-r", "-t", "-z", "--end-of-options", revision ?? "HEAD"];
  const mayHaveMoved = revision !== undefined && listGitCommands(earlier, repository).length > 0;
  const output = mayHaveMoved ? undefined : tryGit(repository.root, args);
  if (output === undefined) return () => revision !== undefined;
  const isFolder = new Map(
    splitNul(output).map((line) => [line.slice(line.indexOf("\t") + 1), line.startsWith("040")]),
  );
  return (file) =>
    isFolder.has(file) ||
    file.split("/").some((_, index, parts) => isFolder.get(parts.slice(0, index).join("/")) === false);
}

/** One stash by its name or number, or all of them. */
function addStashes(losses: Losses, step: GitStep, name?: string): void {
  const { repository, earlier } = step;
  const stashes = listStashes(repository.root);
  // Each push, pop and drop before this one shifts the numbers.
  const hasShifted = listGitCommands(earlier, repository).some(
    ({ subcommand, options }) =>
      subcommand === "stash" && !/^(?:list|show|apply)$/.test(options.operands[0] ?? ""),
  );
  const index = hasShifted ? undefined : /^(?:(?:refs\/)?stash@\{)?(\d+)\}?$/.exec(name ?? "")?.[1];
  losses.of(repository).stashes =
    index === undefined ? stashes : stashes.slice(Number(index), Number(index) + 1);
  if (hasShifted) addSetAside(losses, step, ({ stashed }) => stashed.flat());
}

function addBranches(losses: Losses, step: GitStep, names: string[]): void {
  const { repository, actions } = step;
  const commands = listGitCommands(actions, repository);
  const refs = listRefs(repository.root);
  const isRenamed = commands.some(
    ({ subcommand, options }) => subcommand === "branch" && options.has("move", "M"),
  );
  const mayBeAny = isRenamed || names.some((name) => !isKnown(name) || name === "-" || name.includes("@{"));
  const isDeleted = ({ name }: Ref) =>
    name.startsWith("refs/heads/") && (mayBeAny || names.includes(name.slice("refs/heads/".length)));
  const deleted = refs.filter(isDeleted);
  // Another step may take away the very ref that holds the commits.
  const mayBeGone = ({ name }: Ref) =>
    commands.some(({ subcommand, args }) =>
      /^(?:push|fetch|pull|remote)$/.test(subcommand)
        ? deleted.some((branch) => name.endsWith(branch.name.replace("refs/heads", "")))
        : /^(?:branch|tag|update-ref)$/.test(subcommand) && args.some((arg) => name.endsWith(`/${arg}`)),
    );
  const holders = refs.filter((ref) => !isDeleted(ref) && !mayBeGone(ref));
  losses.addBranches(repository, listUnmerged(repository.root, deleted, holders));
  if (commands.some(({ subcommand }) => subcommand === "commit"))
    addSetAside(losses, step, ({ committed }) => committed);
}

/** Work that is unsaved now, and that the command line puts into the stash or branch which it then drops. */
function addSetAside(
  losses: Losses,
  { repository, earlier }: GitStep,
  pick: (state: Forecast) => Pending[],
): void {
  // Stashes and branches are shared, so the work may come from another worktree.
  const worktrees = [
    repository,
    ...listGitCommands(earlier, repository).flatMap((git) => findGitRepository(git) ?? []),
  ];
  for (const worktree of new Map(worktrees.map((each) => [each.root, each])).values()) {
    const unsaved = listUnsaved(worktree.root).filter(({ isRepository }) => !isRepository);
    const files = new Set(pick(forecast(unsaved.map(toPending), earlier, worktree)).map(({ file }) => file));
    losses.addFiles(
      worktree,
      unsaved.filter(({ file }) => files.has(file)),
    );
  }
}

/** Without `--force`, git refuses to lose files. It does not mind commits that only a detached HEAD holds. */
function addWorktree(losses: Losses, worktree: Repository, isForced: boolean): void {
  if (isForced) losses.addPaths(worktree, [worktree.root]);
  const oid = getCurrentBranch(worktree) === undefined ? readHeadCommit(worktree) : undefined;
  if (oid === undefined) return;
  const head = { name: `refs/heads/detached-${oid.slice(0, 8)}`, oid };
  losses.addBranches(worktree, listUnmerged(worktree.root, [head], listRefs(worktree.root)));
}
