import { isInside, toRelative } from "../../platform/files/paths.ts";
import type { Tree } from "../../platform/git/tree.ts";
import { createMemo } from "../../platform/memo.ts";
import { findFilesWithText } from "../../project/search.ts";
import { toAbsolute, type FileHistory } from "../history/file-history.ts";
import { createHistoryMemo } from "../history/history-memo.ts";

/** One state of the repository, by paths from its root. The root itself is `""`. */
export interface Files {
  has(path: string): boolean;
  list(folder: string): string[];
  /** With its BOM, which some tools trip over. */
  read(path: string): string | undefined;
}

const treeFiles = createMemo<Files>();
const currentFiles = createHistoryMemo<Files>();

export function getTreeFiles(tree: Tree): Files {
  return treeFiles(tree, "", () => ({
    has: (path) => tree.find(path) !== undefined,
    list: (folder) => [...(tree.list(folder) ?? [])],
    read: (path) => tree.read(path)?.toString(),
  }));
}

/** The same object for as long as what was read through it stands, so that it can own what is derived from it. */
export function getCurrentFiles(linted: FileHistory): Files {
  return currentFiles(linted, (history) => ({
    has: (path) => exists(history, path),
    list: (folder) => history.scope.view.list(toAbsolute(history, folder)),
    read(path) {
      const bytes = history.scope.view.read(toAbsolute(history, path));
      return bytes && Buffer.from(bytes).toString();
    },
  }));
}

export function exists(history: FileHistory, path: string): boolean {
  return history.scope.view.stamp(toAbsolute(history, path)) !== undefined;
}

/** The judged text with the BOM that ESLint took off it. */
export function restoreBom(history: FileHistory, text: string): string {
  const stored = getCurrentFiles(history).read(history.path);
  return stored === `\uFEFF${text}` ? stored : text;
}

/** The files, pending ones too, that end in one of these paths. It starts git. */
export function findByEnding({ repository: { root }, scope }: FileHistory, endings: string[]): string[] {
  const globs = endings.map((ending) => `*${ending.replace(/[*?[\\]/g, "\\$&")}`);
  const pending = [...scope.pending].flatMap(([file, text]) =>
    text !== null && isInside(root, file) ? toRelative(root, file) : [],
  );
  return [...findFilesWithText(root, scope.subject, "", globs), ...pending].filter((file) =>
    endings.some((ending) => `/${file}`.endsWith(`/${ending}`)),
  );
}

export function joinPath(folder: string, file: string): string {
  return folder === "" ? file : `${folder}/${file}`;
}

/** A folder, then each of its parents up to the root. */
export function listUpwards(folder: string): string[] {
  const names = folder.split("/").filter(Boolean);
  return [...names.map((_, index) => names.slice(0, names.length - index).join("/")), ""];
}
