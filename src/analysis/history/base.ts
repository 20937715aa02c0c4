import path from "node:path";
import { loadConfigOrDefaults } from "../../project/config/load.ts";
import { getStats, readSource } from "../../platform/files/read.ts";
import { findDefaultBranch, type DefaultBranch } from "../../platform/git/default-branch.ts";
import { findCommit, findMergeBase, type Commit } from "../../platform/git/objects.ts";
import { getCurrentBranch, type Repository } from "../../platform/git/repository.ts";
import { git } from "../../platform/git/run.ts";
import type { LintScope } from "../../project/scope.ts";
import { GuardlintError } from "../../platform/errors.ts";

/** What history is compared with. */
export interface Base {
  /** `undefined` before the first commit. */
  commit: string | undefined;
  /** `head` and `shallow` mean that nothing lies further back, so that only uncommitted changes are seen. */
  source: "named" | "merge-base" | "head" | "shallow";
  /** What people call it: the named revision, the branch that it is a merge-base with, or `HEAD`. */
  label: string;
  /** The commit that is judged, or that the judged files were changed from. */
  head: Commit | undefined;
  /** The tips of the default branch that this work will be merged into. */
  targets: Target[];
  /** The other sides of a merge or rebase in progress, where the base does not hold them already. */
  otherSides: string[];
}

interface Target {
  ref: string;
  tip: string;
  mergeBase: string;
}

export type BaseRequest = Pick<LintScope, "subject" | "base">;

/** Asks git each time, with a handful of processes. Throws when the named base is no commit. */
export function resolveBase(repository: Repository, { subject, base: named }: BaseRequest): Base {
  const { root } = repository;
  if (subject.kind === "commit" && subject.madeAt !== undefined) {
    // Today's branches did not exist then. The base is its parent, and the root commit has none.
    const head = { oid: subject.commit, time: subject.madeAt };
    return { commit: named, source: "named", label: "the commit before", head, targets: [], otherSides: [] };
  }
  const isCheckout = subject.kind !== "commit";
  const head = findCommit(root, isCheckout ? "HEAD" : subject.commit);
  const progress = isCheckout ? readProgress(repository) : { merged: [] };
  const branch = isCheckout ? (progress.rebase?.branch ?? getCurrentBranch(repository)) : subject.branch;
  const configured = loadConfigOrDefaults(root).config.defaultBranch;
  const defaultBranch = findDefaultBranch(repository, configured);

  const targets = getTips(defaultBranch, branch).flatMap(({ ref, tip }) => {
    const mergeBase = head && findMergeBase(root, tip, head.oid, ...progress.merged);
    return mergeBase === undefined ? [] : { ref, tip, mergeBase };
  });
  // A shallow clone's `origin/HEAD` can be just the branch that was cloned, and then HEAD is its own base.
  const isDoubtful = isShallow(repository) && ![configured, "main", "master"].includes(defaultBranch.name);
  const trusted = isDoubtful ? targets.filter(({ mergeBase }) => mergeBase !== head?.oid) : targets;
  const chosen = named === undefined ? chooseBase(repository, head, trusted) : findNamed(repository, named);

  const otherSides = getOtherSides(root, progress).filter((side) => side !== chosen.commit);
  return { ...chosen, head, targets, otherSides };
}

/** What a person should know when the base hides committed changes. */
export function describeBlindSpot(base: Base): string | undefined {
  if (base.source === "shallow") {
    return "This shallow clone does not reach the base, so only uncommitted changes are compared. Run `git fetch --unshallow` and fetch the default branch, or set GUARDLINT_BASE.";
  }
  return base.source === "head" && base.commit !== undefined
    ? "No default branch, local or remote, gives a base behind HEAD, so this saw uncommitted changes only. Name a base with --base, work on a branch, or set defaultBranch in guardlint.config.json."
    : undefined;
}

/** A named base is taken as it is. Where it has moved on since the fork, what it gained looks undone. */
export function describeDivergence(root: string, base: Base): string | undefined {
  const { source, commit, head, label } = base;
  const fork = source === "named" && commit && head ? findMergeBase(root, commit, head.oid) : undefined;
  return fork === undefined || fork === commit
    ? undefined
    : `${label} has commits that this work lacks, so what they changed is reported as undone. To judge this work alone, use --base ${fork.slice(0, 12)}, where it forked.`;
}

type Choice = Pick<Base, "commit" | "source" | "label">;

function getTips({ name, localTip, remote }: DefaultBranch, branch: string | undefined) {
  const local = localTip !== undefined && branch !== name ? [{ ref: name, tip: localTip }] : [];
  return [...(remote ? [remote] : []), ...local.filter(({ tip }) => tip !== remote?.tip)];
}

function chooseBase(repository: Repository, head: Commit | undefined, targets: Target[]): Choice {
  const commit = findNewest(repository.root, [...new Set(targets.map((target) => target.mergeBase))]);
  const target = targets.find(({ mergeBase }) => mergeBase === commit);
  if (target) return { commit, source: "merge-base", label: target.ref };
  return { commit: head?.oid, source: isShallow(repository) ? "shallow" : "head", label: "HEAD" };
}

/** Ancestry decides before dates do, since commits that are made in one second, or rebased, share a date. */
function findNewest(root: string, commits: string[]): string | undefined {
  if (commits.length < 2) return commits[0];
  const unrelated = git(root, ["merge-base", "--independent", ...commits]).split("\n");
  if (unrelated.length === 1) return unrelated[0];
  return git(root, ["rev-list", "--no-walk=sorted", ...unrelated]).split("\n")[0];
}

function findNamed(repository: Repository, named: string): Choice {
  const commit = findCommit(repository.root, named)?.oid;
  if (commit !== undefined) return { commit, source: "named", label: named };
  const remedy = isShallow(repository)
    ? "This clone is shallow: fetch it first"
    : "Fetch it, or correct the name";
  throw new GuardlintError(
    `The base "${named}" (from --base or GUARDLINT_BASE) is not a commit in this repository. ${remedy}.`,
  );
}

interface Progress {
  merged: string[];
  rebase?: { branch: string; onto: string; from: string };
}

/** The merge or rebase that is under way, from the files that git keeps for it. */
function readProgress({ gitDir }: Repository): Progress {
  const read = (...parts: string[]) => readSource(path.join(gitDir, ...parts))?.trim();
  const merged = read("MERGE_HEAD")?.split(/\s+/) ?? [];
  for (const folder of ["rebase-merge", "rebase-apply"]) {
    const [ref, onto, from] = ["head-name", "onto", "orig-head"].map((name) => read(folder, name));
    if (ref && onto && from)
      return { merged, rebase: { branch: ref.replace("refs/heads/", ""), onto, from } };
  }
  return { merged };
}

/** A rebase onto one of the branch's own commits, as for squashing, has no other side. */
function getOtherSides(root: string, { merged, rebase }: Progress): string[] {
  const isOntoOther = rebase && findMergeBase(root, rebase.onto, rebase.from) !== rebase.onto;
  return isOntoOther ? [...merged, rebase.onto] : merged;
}

function isShallow(repository: Repository): boolean {
  return getStats(path.join(repository.commonDir, "shallow")) !== undefined;
}
