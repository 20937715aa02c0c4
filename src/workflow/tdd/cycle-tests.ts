import path from "node:path";
import { decodeSource, readSource } from "../../platform/files/read.ts";
import type { Repository } from "../../platform/git/repository.ts";
import { getCommitTree } from "../../platform/git/tree.ts";
import { listChanges, readCommitContent, readWorkingContent } from "../ledger/content.ts";
import { findBranchBase } from "../ledger/checkpoint.ts";
import { isTestFile } from "../../platform/test-files.ts";
import { listTestTitles } from "./test-syntax.ts";

export interface CycleFile {
  file: string;
  /** Its git object id; empty when it was deleted. */
  id: string;
  /** `undefined` for a fixture, a snapshot or a deleted file. */
  script?: { text: string; before: string; titles: string[]; newTitles: string[] };
}

/** The test files that were added, changed or deleted since `base`, with their helpers and fixtures. */
export function readCycleFiles(repository: Repository, base: string | undefined): CycleFile[] {
  const { root } = repository;
  const now = readWorkingContent(root);
  // What a rebase has brought in since is not this cycle's.
  const upstream = findBranchBase(repository);
  const merged = upstream.source === "merge-base" ? readCommitContent(root, upstream.commit) : undefined;
  const changed = listChanges(readCommitContent(root, base), now).filter(
    (file) => isTestFile(file) && (!merged || merged.get(file) !== now.get(file)),
  );
  const tree = getCommitTree(root, base);
  tree.preload(changed);
  return changed.map((file) => {
    const id = now.get(file) ?? "";
    if (id === "" || !/\.[cm]?[jt]sx?$/.test(file)) return { file, id };
    const text = readSource(path.join(root, file)) ?? "";
    const before = decodeSource(tree.read(file) ?? new Uint8Array());
    const titles = listTestTitles(file, text);
    return {
      file,
      id,
      script: { text, before, titles, newTitles: subtract(titles, listTestTitles(file, before)) },
    };
  });
}

/** One more test with an old title is a new test too. */
function subtract(titles: readonly string[], old: readonly string[]): string[] {
  const left = new Map<string, number>();
  for (const title of old) left.set(title, (left.get(title) ?? 0) + 1);
  return titles.filter((title) => {
    const count = left.get(title) ?? 0;
    left.set(title, count - 1);
    return count <= 0;
  });
}
