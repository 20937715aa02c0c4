import { getLintScope, isLintScopeSet } from "./scope.ts";

/** One pass over files that are taken to stand still, so that a search of all of them is made once. */
export type Run = object;

const MAX_PAUSE_MS = 2000;

/** Whether this process is the `eslint` command, which ends with its one run. typescript-eslint tells it the same way. */
export const IS_SINGLE_RUN = /node_modules[\\/](?:\.bin[\\/]eslint|eslint[\\/]bin[\\/]eslint\.js)$/.test(
  process.argv[1] ?? "",
);

/**
 * Gives the run that a file is linted in. Ask once for each pass over a file: an editor does not say
 * where a run ends, so there a file that comes again, or a pause, starts one.
 */
export function createRunTracker(): (file: string) => Run {
  let current = { files: new Set<string>(), lastSeen: 0 };
  return (file) => {
    if (isLintScopeSet()) return getLintScope();
    if (IS_SINGLE_RUN) return current;
    const now = performance.now();
    if (current.files.has(file) || now - current.lastSeen > MAX_PAUSE_MS) {
      current = { files: new Set(), lastSeen: now };
    }
    current.files.add(file);
    current.lastSeen = now;
    return current;
  };
}
