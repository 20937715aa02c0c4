import { createHash } from "node:crypto";
import path from "node:path";
import { isInside, resolveLinks, toRelative } from "../platform/files/paths.ts";
import { getStats } from "../platform/files/read.ts";
import { diskView, type FileView } from "./view.ts";
import { lazy } from "../platform/lazy.ts";
import { listIgnored } from "./search.ts";
import type { Tree } from "../platform/git/tree.ts";

const MAX_LINK_DEPTH = 40;

/**
 * A commit or the index as if it were checked out. What no commit can hold comes from the disk: ignored files such
 * as `node_modules`, submodules, and everything outside the repository.
 */
export function createTreeView(root: string, tree: Tree): FileView {
  const getIgnored = lazy(() => new Set(listIgnored(root)));

  /** The path in the tree, with links followed, or `undefined` when the disk answers for it. */
  function locate(file: string, depth = 0): string | undefined {
    if (depth > MAX_LINK_DEPTH) return undefined;
    if (!isInside(root, file)) return locateRealPath(file, depth);

    const relative = toRelative(root, file);
    const prefixes = getPrefixes(relative);
    for (const prefix of prefixes) {
      const kind = tree.find(prefix)?.kind;
      if (kind === "submodule") return undefined;
      if (kind !== "link") continue;
      const target = path.resolve(root, prefix, "..", String(tree.read(prefix)));
      return locate(path.join(target, relative.slice(prefix.length)), depth + 1);
    }
    const isOnlyOnDisk = !tree.find(relative) && !tree.list(relative) && getStats(file) !== undefined;
    const isIgnored = isOnlyOnDisk && prefixes.some((prefix) => getIgnored().has(prefix));
    return isIgnored ? locateRealPath(file, depth) : relative;
  }

  /** A workspace package is linked from `node_modules` back into the tree. */
  function locateRealPath(file: string, depth: number): string | undefined {
    const real = resolveLinks(file);
    return real === file ? undefined : locate(real, depth + 1);
  }

  return {
    read(file) {
      const located = locate(file);
      return located === undefined ? diskView.read(file) : tree.read(located);
    },
    list(folder) {
      const located = locate(folder);
      return located === undefined ? diskView.list(folder) : [...(tree.list(located) ?? [])];
    },
    stamp(file) {
      const located = locate(file);
      if (located === undefined) return diskView.stamp(file);
      const names = tree.list(located);
      return names
        ? createHash("sha1")
            .update([...names].join("/"))
            .digest("hex")
        : tree.find(located)?.oid;
    },
  };
}

/** `a`, `a/b` and `a/b/c` for `a/b/c`. */
function getPrefixes(relative: string): string[] {
  return relative.split("/").map((_, index, names) => names.slice(0, index + 1).join("/"));
}
