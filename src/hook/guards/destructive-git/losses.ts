import path from "node:path";
import { GuardlintError } from "../../../platform/errors.ts";
import { groupBy } from "../../../platform/group-by.ts";
import { getAncestors, isInside, toRelative } from "../../../platform/files/paths.ts";
import { getLinkStats, unlessForbidden } from "../../../platform/files/read.ts";
import { listIndex } from "../../../platform/git/objects.ts";
import { findRepository, type Repository } from "../../../platform/git/repository.ts";
import { git, splitNul } from "../../../platform/git/run.ts";
import {
  hasUnpushedHistory,
  listHidden,
  listLinkedWorktrees,
  listUnsaved,
  type Ref,
  type Unsaved,
} from "../../../platform/git/unsaved.ts";
import { createMemo } from "../../../platform/memo.ts";
import type { Loss } from "../../../workflow/copies/keep.ts";
import { isOutput } from "./output.ts";

/** Past this, paths are picked out of the whole worktree's status: a command line holds only so many. */
export const MAX_PATHSPECS = 100;

const findOnce = createMemo<Repository | undefined>();

interface WorktreeLoss extends Loss {
  repository: Repository;
}

/** All that one call would lose, by worktree. */
export class Losses {
  /** The git directories that the call deletes. */
  readonly deletedGitDirs = new Set<string>();
  private readonly byRoot = new Map<string, WorktreeLoss>();

  of(repository: Repository): WorktreeLoss {
    const loss = this.byRoot.get(repository.root) ?? { repository, files: [], stashes: [], branches: [] };
    this.byRoot.set(repository.root, loss);
    return loss;
  }

  list(): WorktreeLoss[] {
    return [...this.byRoot.values()].filter(
      ({ files, stashes, branches }) => files.length + stashes.length + branches.length > 0,
    );
  }

  addBranches(repository: Repository, added: readonly Ref[]): void {
    const { branches } = this.of(repository);
    branches.push(...added.filter(({ name }) => !branches.some((each) => each.name === name)));
  }

  /** A nested repository among them loses its uncommitted work. With `isDeleted`, its folder goes too. */
  addFiles(repository: Repository, unsaved: readonly Unsaved[], { isDeleted = false } = {}): void {
    const loss = this.of(repository);
    for (const each of unsaved) {
      const nested = each.isRepository ? findRepository(path.join(repository.root, each.file)) : undefined;
      if (!nested) loss.files.push(each);
      else if (nested.root === repository.root) continue;
      else if (isDeleted) this.addDeletedWorktree(nested);
      else this.addFiles(nested, listUnsaved(nested.root));
    }
  }

  /** Files and folders that go from the disk, in whichever repositories they lie. Links in their folders are resolved. */
  addDeleted(paths: Iterable<string>, project: Repository | undefined): void {
    const present = [...new Set(paths)].filter((file) => unlessForbidden(() => getLinkStats(file)));
    const folders = present.filter((file) => getLinkStats(file)?.isDirectory());
    const findOwner = (folder: string) =>
      findOnce(this, folder, () => unlessForbidden(() => findRepository(folder)));
    for (const [root, files] of groupBy(present, (file) => findOwner(path.dirname(file))?.root)) {
      const repository = root === undefined ? undefined : findOwner(root);
      try {
        if (repository) this.addPaths(repository, files);
      } catch (error) {
        // Where git is missing or distrusts the folder, a build must still be able to clean up.
        if (!files.every(isOutput)) throw error;
      }
    }
    // Git's status leaves out a worktree that lies in an ignored folder, or around the one that was asked.
    const known = project ? [project, ...listLinkedWorktrees(project), findOwner(project.mainRoot)] : [];
    const isDeleted = (place: string) => folders.some((folder) => isInside(folder, place));
    for (const [, [repository]] of groupBy([...known, ...folders.map(findOwner)], (each) => each?.root)) {
      if (repository && isDeleted(repository.root)) this.addDeletedWorktree(repository);
      else if (repository && isDeleted(path.join(repository.commonDir, "objects")))
        this.addHistory(repository);
    }
  }

  /** The unsaved work in these paths of one worktree. */
  addPaths(repository: Repository, paths: readonly string[]): void {
    const { root, commonDir } = repository;
    const inTree = paths.filter((file) => !isInside(commonDir, file));
    if (inTree.length === 0) return;
    const isFew = inTree.length <= MAX_PATHSPECS;
    const pathspecs = isFew ? inTree.map((file) => `:(literal)${toRelative(root, file) || "."}`) : [];
    const named = new Set(inTree.map((file) => file.normalize()));
    const isNamed = ({ file }: Unsaved) =>
      isFew || [...getAncestors(path.join(root, file).normalize())].some((each) => named.has(each));
    const unsaved = [...listUnsaved(root, pathspecs), ...listHidden(root, pathspecs)];
    const lost = unsaved.filter(isNamed);
    this.addFiles(repository, lost, { isDeleted: true });
    if (lost.length === 0) return;
    this.of(repository).tracked = splitNul(git(root, ["ls-files", "-z", "--", ...pathspecs])).filter(
      (file) => isNamed({ file }) && getLinkStats(path.join(root, file)),
    );
  }

  /** The unsaved work that a deletion may take, when only the start of its paths is known, and how their last names may end. */
  addStartingWith(repository: Repository, prefix: string, endings: readonly string[]): void {
    const root = path.join(repository.root, "/");
    if (!prefix.startsWith(root) && !root.startsWith(prefix)) return;
    if (repository.isLinkedWorktree && root.length > prefix.length) this.of(repository).isRemoved = true;
    const unsaved = [...listUnsaved(root), ...listHidden(root)];
    const fold = (text: string) => text.normalize().toLowerCase();
    const matches = unsaved.filter(({ file, isRepository }) => {
      const absolute = fold(path.join(root, file, path.sep));
      const mayEndSo = isRepository || endings.some((ending) => absolute.includes(fold(ending) + path.sep));
      return mayEndSo && absolute.startsWith(fold(prefix));
    });
    this.addFiles(repository, matches, { isDeleted: true });
  }

  private addDeletedWorktree(repository: Repository): void {
    const loss = this.of(repository);
    if (loss.isRemoved) return;
    loss.isRemoved = true;
    this.addPaths(repository, [repository.root]);
    if (isInside(repository.root, repository.commonDir) && this.addHistory(repository))
      loss.tracked = listIndex(repository.root).map((entry) => entry.path);
  }

  /** A repository whose git directory goes is kept whole, unless a remote has all that is in it. */
  private addHistory(repository: Repository): boolean {
    const { root, commonDir } = repository;
    this.deletedGitDirs.add(commonDir);
    const loss = this.of(repository);
    const isOnlyInIndex = ({ staged, isUnstaged }: Unsaved) => staged && isUnstaged;
    if (!hasUnpushedHistory(root) && !loss.files.some(isOnlyInIndex)) return false;
    if (!isInside(root, commonDir)) throw new GuardlintError(`it deletes the history in ${commonDir}`);
    loss.files.push({ file: toRelative(root, commonDir) });
    return true;
  }
}
