import { createRenameFinder } from "../analysis/history/renames.ts";
import type { FileChange } from "./lint-changes.ts";

/**
 * Gives each new file the deleted file that it continues as its `before`, and drops the deletion of every file that
 * lives on under another name. A file continues only once: the findings of a second copy are new.
 */
export function followRenames(changes: readonly FileChange[]): FileChange[] {
  const gone = new Map(
    changes.flatMap(({ file, text, before: [old] }) => (text === undefined && old ? [[file, old.text]] : [])),
  );
  for (const { file, before } of changes)
    for (const old of before) if (old.file !== file) gone.delete(old.file);

  const findRenamed = createRenameFinder(gone);
  return changes
    .map((change) => {
      if (change.text === undefined || change.before.length > 0) return change;
      const file = findRenamed(change.text, (candidate) => gone.has(candidate));
      if (file === undefined) return change;
      const before = [{ file, text: gone.get(file) ?? "" }];
      gone.delete(file);
      return { ...change, before };
    })
    .filter(({ file, text }) => text !== undefined || gone.has(file));
}
