import { createMemo } from "../../platform/memo.ts";
import { isLintScopeSet, type LintScope } from "../../project/scope.ts";
import { diskView, recordStamps, type Stamps } from "../../project/view.ts";
import type { Base } from "./base.ts";
import type { FileHistory } from "./file-history.ts";

interface Search<T> {
  value: T;
  stamps: Stamps;
  /** The files that were answered with it, each with the scope of its pass. */
  answered: Map<string, LintScope>;
}

const STAMPS_FOR_EACH_FILE = 100;

/**
 * Lets linted files share one search of the repository. A command's scope stands still. Under plain ESLint the disk
 * does not, so there a search is made again once a file that it read has changed. A new match elsewhere changes none
 * of those, so no file gets the same answer twice: an editor that lints it again searches again.
 */
export function createHistoryMemo<T>(): (history: FileHistory, search: (history: FileHistory) => T) => T {
  const byScope = createMemo<T>();
  const byBase = new WeakMap<Base, Search<T>>();
  return (history, search) => {
    const { base, path, repository, scope } = history;
    if (isLintScopeSet() || scope.view !== diskView)
      return byScope(scope, repository.root, () => search(history));

    let last = byBase.get(base);
    if (last?.answered.get(path) === scope) return last.value;
    if (!last || last.answered.has(path) || !stillHolds(last)) {
      const stamps: Stamps = new Map();
      const value = search({ ...history, scope: { ...scope, view: recordStamps(diskView, stamps) } });
      last = { value, stamps, answered: new Map() };
      byBase.set(base, last);
    }
    last.answered.set(path, scope);
    return last.value;
  };
}

/** Looking at every stamp for every linted file would cost the square of a folder of migrations. */
function stillHolds({ stamps, answered }: Search<unknown>): boolean {
  const isDue = answered.size % Math.max(Math.ceil(stamps.size / STAMPS_FOR_EACH_FILE), 1) === 0;
  return !isDue || [...stamps].every(([file, stamp]) => diskView.stamp(file) === stamp);
}
