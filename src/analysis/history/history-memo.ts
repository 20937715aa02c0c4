import { createMemo } from "../../platform/memo.ts";
import { isLintScopeSet, type LintScope } from "../../project/scope.ts";
import { diskView, recordStamps, type Stamps } from "../../project/view.ts";
import type { Base } from "./base.ts";
import type { FileHistory } from "./file-history.ts";

interface Search<T> {
  value: T;
  stamps: Stamps;
  /** When the stamps last held, by `performance.now()`. */
  checkedAt: number;
  /** The files that were answered with it, each with the scope of its pass. */
  answered: Map<string, LintScope>;
}

/** Shorter than a person takes to change another file. */
const MAX_IDLE_MS = 2000;

/**
 * Lets linted files share one search of the repository. A command's scope stands still. Under plain ESLint the disk
 * does not, so there a search is made again once a file that it read has changed. A new match elsewhere changes none
 * of those, so an editor also searches again when it lints a file a second time, or after a pause.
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
      last = { value, stamps, checkedAt: performance.now(), answered: new Map() };
      byBase.set(base, last);
    }
    last.answered.set(path, scope);
    return last.value;
  };
}

/**
 * Looking at every stamp for every linted file would cost the square of a folder of migrations. So a look lasts 10 ms for
 * each 100 files: many files of one run, and less than passes between a save and the next lint in an editor.
 */
function stillHolds(search: Search<unknown>): boolean {
  const age = performance.now() - search.checkedAt;
  if (age < Math.floor(search.stamps.size / 100) * 10) return true;
  if (age > MAX_IDLE_MS) return false;
  const holds = [...search.stamps].every(([file, stamp]) => diskView.stamp(file) === stamp);
  search.checkedAt = performance.now();
  return holds;
}
