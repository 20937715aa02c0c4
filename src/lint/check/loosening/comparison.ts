import path from "node:path";
import { openLayout, type Layout } from "../../../analysis/harness/layout.ts";
import { toRelative } from "../../../platform/files/paths.ts";
import type { Tree } from "../../../platform/git/tree.ts";

/** A project before and after a change. Paths are absolute. */
export interface Comparison {
  root: string;
  before: Layout;
  after: Layout;
  /** The files whose text may differ, new and deleted ones included. */
  changed: string[];
}

export interface Loosening {
  file: string;
  /** Completes "This change …". */
  what: string;
  /** Text on the line to point at. */
  near?: string;
}

export function openTreeLayout(root: string, tree: Tree): Layout {
  return openLayout(root, {
    list: (folder) => [...(tree.list(toRelative(root, folder)) ?? [])],
    read: (file) =>
      tree.find(toRelative(root, file))?.kind === "file" ? tree.read(toRelative(root, file)) : undefined,
  });
}

export function listChangedNamed({ root, changed }: Comparison, pattern: RegExp): string[] {
  return changed.filter((file) => pattern.test(toRelative(root, file)));
}

/** A workspace that was moved or deleted takes its settings along, and leaves no code less guarded. */
export function isPackageGone({ root, before, after }: Comparison, folder: string): boolean {
  const manifest = path.join(folder, "package.json");
  return (
    folder !== root &&
    before.isFile(manifest) &&
    !after.isFile(manifest) &&
    !after.list(folder).includes("src")
  );
}

export function without<T>(items: readonly T[], others: readonly T[]): T[] {
  return [...new Set(items)].filter((item) => !others.includes(item));
}
