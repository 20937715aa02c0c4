import path from "node:path";
import { GuardlintError } from "../../platform/errors.ts";
import { findRepository, type Repository } from "../../platform/git/repository.ts";
import { KEPT_DAYS, readCopies, type Copy, type Part } from "./store.ts";

export interface StoredCopy extends Copy {
  store: Repository;
}

/** The copies of this repository, and those that a repository around it holds of it. The newest first. */
export function listCopies(current: Repository): { copies: StoredCopy[]; problems: string[] } {
  const copies = new Map<string, StoredCopy>();
  const problems: string[] = [];
  for (const store of listStores(current)) {
    const stored = readCopies(store);
    problems.push(...stored.problems);
    for (const copy of stored.copies) {
      const isOfHere = copy.parts.some(({ root }) => path.resolve(store.commonDir, root) === current.root);
      if (store === current || isOfHere) copies.set(copy.id, { ...copy, store });
    }
  }
  return { copies: [...copies.values()].sort((a, b) => b.time.localeCompare(a.time)), problems };
}

function listStores(inner: Repository): Repository[] {
  const outer = findRepository(path.dirname(inner.root));
  const stores = outer && outer.root !== inner.root ? listStores(outer) : [];
  return [inner, ...stores.filter(({ commonDir }) => commonDir !== inner.commonDir)];
}

/** Without an id, the latest that concerns this worktree: another's agent may be at work in its own. */
export function chooseCopy(
  copies: readonly StoredCopy[],
  current: Repository,
  id: string | undefined,
): StoredCopy {
  const isOfHere = (copy: StoredCopy) =>
    path.resolve(copy.store.commonDir, copy.origin) === current.root ||
    copy.parts.some((part) => getDestination(copy, part, current) === current.root);
  const copy = copies.find((each) => (id === undefined ? isOfHere(each) : each.id === id.toLowerCase()));
  if (copy) return copy;
  const what = id === undefined ? "of this worktree" : `with the id "${id}"`;
  const hint =
    copies.length > 0 ? "`guardlint restore --list` shows the others." : `Copies last ${KEPT_DAYS} days.`;
  throw new GuardlintError(`There is no copy ${what}. ${hint}`);
}

/** Where the work came from. That of a worktree which has been removed since comes to the current one. */
export function getDestination({ store }: StoredCopy, part: Part, current: Repository): string {
  const root = path.resolve(store.commonDir, part.root);
  const found = findRepository(root);
  const isThere = found?.root === root && found.commonDir === store.commonDir;
  return part.isPortable && !isThere ? current.root : root;
}
