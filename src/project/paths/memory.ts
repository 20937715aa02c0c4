import path from "node:path";
import { getAncestors } from "../../platform/files/paths.ts";
import { getStats } from "../../platform/files/read.ts";

export const MEMORY_STORE = ".agent-memory/memory.json";
export const DOCS_FOLDER = ".agent-memory/docs";
export const ANTI_PATTERNS_FILE = ".claude/rules/anti-patterns.md";

/** The folder whose store applies in `folder`: the git root or, outside git, the nearest one that has a store. */
export function findMemoryRoot(folder: string): string | undefined {
  const findHolder = (name: string) => [...getAncestors(folder)].find((at) => getStats(path.join(at, name)));
  return findHolder(".git") ?? findHolder(MEMORY_STORE);
}
