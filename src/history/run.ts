import { getLintScope, isLintScopeSet } from "../project/scope.ts";

/** One pass over files that are taken to stand still, so that a search of all of them is made once. */
export type Run = object;

const MAX_PAUSE_MS = 2000;

let current = { files: new Set<string>(), lastSeen: 0 };

/** Plain ESLint and editors do not say where a run ends. There, a file that comes again, or a pause, starts one. */
export function getRun(file: string): Run {
  if (isLintScopeSet()) return getLintScope();
  const now = performance.now();
  if (current.files.has(file) || now - current.lastSeen > MAX_PAUSE_MS) {
    current = { files: new Set(), lastSeen: now };
  }
  current.files.add(file);
  current.lastSeen = now;
  return current;
}

/** Keeps a value for each key for as long as its owner, such as a run or a tree, lives. */
export function createMemo<T>(): (owner: object, key: string, compute: () => T) => T {
  const owners = new WeakMap<object, Map<string, T>>();
  return (owner, key, compute) => {
    const values = owners.get(owner) ?? new Map<string, T>();
    owners.set(owner, values);
    if (!values.has(key)) values.set(key, compute());
    return values.get(key) as T;
  };
}
