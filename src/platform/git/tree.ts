import path from "node:path";
import { readBytes } from "../files/read.ts";
import { lazy } from "../lazy.ts";
import { isBlob, listCommit, listIndex, readBlobs, type TreeEntry } from "./objects.ts";

/** The files of a commit or of the index. Paths are from the repository's root, in either Unicode form. */
export interface Tree {
  entries(): TreeEntry[];
  find(file: string): TreeEntry | undefined;
  /** The names in a folder, or `undefined` when there is no such folder. The root is `""`. */
  list(folder: string): ReadonlySet<string> | undefined;
  read(file: string): Buffer | undefined;
  /** Fetches these files with one process at most, so that reading them starts none. */
  preload(files: Iterable<string>): void;
}

/** Enough for a base, HEAD, both tips of the default branch and the other side of a merge. */
const KEPT_COMMITS = 8;
const commitTrees = new Map<string, Tree>();

/** `commit` is a full object name. Without one, as before the first commit, the tree is empty. */
export function getCommitTree(root: string, commit: string | undefined): Tree {
  const key = `${root}\0${commit ?? ""}`;
  const tree = commitTrees.get(key) ?? createTree(root, () => (commit ? listCommit(root, commit) : []));
  commitTrees.delete(key);
  commitTrees.set(key, tree);
  if (commitTrees.size > KEPT_COMMITS) commitTrees.delete(commitTrees.keys().next().value ?? "");
  return tree;
}

export function createIndexTree(root: string): Tree {
  return createTree(root, () => listIndex(root));
}

function createTree(root: string, listEntries: () => TreeEntry[]): Tree {
  const getFiles = lazy(() => new Map(listEntries().map((entry) => [entry.path.normalize(), entry])));
  const entries = lazy(() => [...getFiles().values()]);
  const getFolders = lazy(() => indexFolders(entries()));
  const find = (file: string) => getFiles().get(file.normalize());
  const blobs = new Map<string, Buffer>();

  /** Most files are the same on disk, where reading them takes no process. */
  function isAtHand({ path: file, oid, kind }: TreeEntry): boolean {
    if (blobs.has(oid) || kind === "submodule") return true;
    const bytes = kind === "file" ? readBytes(path.join(root, file)) : undefined;
    if (bytes && isBlob(oid, bytes)) blobs.set(oid, bytes);
    return blobs.has(oid);
  }

  function load(wanted: TreeEntry[]): void {
    const oids = new Set(wanted.filter((entry) => !isAtHand(entry)).map((entry) => entry.oid));
    for (const [oid, bytes] of readBlobs(root, [...oids])) blobs.set(oid, bytes);
  }

  return {
    entries,
    find,
    list: (folder) => getFolders().get(folder.normalize()),
    preload(files) {
      load([...files].flatMap((file) => find(file) ?? []));
    },
    read(file) {
      const entry = find(file);
      if (!entry) return undefined;
      // Whoever reads one file unannounced may go on to others like it, and each must not cost a process.
      if (!isAtHand(entry)) load(entries().filter((other) => getSort(other) === getSort(entry)));
      return blobs.get(entry.oid);
    },
  };
}

function getSort(entry: TreeEntry): string {
  return entry.kind === "file" ? path.posix.extname(entry.path) : entry.kind;
}

function indexFolders(entries: TreeEntry[]): Map<string, Set<string>> {
  const folders = new Map([["", new Set<string>()]]);
  for (const entry of entries) {
    for (let child = entry.path, isKnown = false; !isKnown;) {
      const slash = child.lastIndexOf("/");
      const folder = child.slice(0, Math.max(slash, 0));
      const names = folders.get(folder.normalize());
      isKnown = names !== undefined;
      folders.set(folder.normalize(), (names ?? new Set<string>()).add(child.slice(slash + 1)));
      child = folder;
    }
  }
  return folders;
}
