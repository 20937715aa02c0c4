import path from "node:path";
import { getAncestors } from "../../platform/files/paths.ts";
import { decodeSource, getStats, readSource } from "../../platform/files/read.ts";
import { findCommit } from "../../platform/git/objects.ts";
import { git, splitNul } from "../../platform/git/run.ts";
import { getCommitTree, type Tree } from "../../platform/git/tree.ts";
import { MAX_LINTED_BYTES } from "../../project/limits.ts";
import type { FileChange } from "../lint-changes.ts";
import { listUncommitted, readSnapshot } from "./snapshot.ts";
import type { SessionRecords } from "./state.ts";
import { getTextAtTurnStart, getTurnStart } from "./turn-start.ts";
import { findRestoredCommits, findUpstreamCommits } from "./upstream.ts";

export interface TurnChanges {
  /** When the turn began. `0` when nothing tells, and everything uncommitted counts. */
  since: number;
  /** Each `before` holds the text at the turn's start, then any that came in through git. */
  changes: FileChange[];
  tooLarge: string[];
}

/** What the turn did to the watched files, apart from what it brought in from other branches. */
export function findTurnChanges(session: SessionRecords, isWatched: (file: string) => boolean): TurnChanges {
  const { repository } = session;
  const { root } = repository;
  const snapshot = readSnapshot(session);
  const noted = getTurnStart(session);
  // A turn that called no tool changed nothing: whatever differs is the person's.
  if (!noted && snapshot?.seesToolCalls) return { since: Infinity, changes: [], tooLarge: [] };

  const head = findCommit(root, "HEAD")?.oid;
  const start = {
    time: (noted ?? snapshot)?.time ?? 0,
    head: noted?.head ?? (snapshot ? snapshot.head : head),
  };
  const found: TurnChanges = { since: start.time, changes: [], tooLarge: [] };
  const paths = [
    ...new Set([
      ...listUncommitted(root),
      ...listCommitted(root, start.head, head),
      ...Object.keys(snapshot?.files ?? {}),
    ]),
  ].filter((relativePath) => {
    const file = path.join(root, relativePath);
    return isWatched(file) && getChangeTime(file) >= start.time;
  });
  if (paths.length === 0) return found;

  const open = (commit: string | undefined) => {
    const tree = getCommitTree(root, commit);
    tree.preload(paths);
    return tree;
  };
  const startTree = open(start.head);
  const upstreamTrees = findUpstreamCommits(repository, start, head).map(open);
  const restoredTrees = findRestoredCommits(session, start).map(open);

  for (const relativePath of paths) {
    const file = path.join(root, relativePath);
    if ((getStats(file)?.size ?? 0) > MAX_LINTED_BYTES) {
      found.tooLarge.push(file);
      continue;
    }
    const readFrom = (tree: Tree) => {
      const bytes = tree.read(relativePath);
      return bytes && decodeSource(bytes);
    };
    const atStartHead = readFrom(startTree);
    const saved = snapshot?.files[relativePath];
    const atSnapshot = saved === undefined ? [] : [saved ?? undefined];
    const whenTouched = getTextAtTurnStart(session, file);
    // When the person has committed since the snapshot, either may be what the turn found.
    const atStart =
      snapshot?.head === start.head && saved !== undefined ? atSnapshot : [...atSnapshot, atStartHead];
    const versions = new Set([
      ...(whenTouched === undefined ? atStart : [whenTouched]),
      // A file that git left as it was at the start says nothing about what came in.
      ...upstreamTrees.map(readFrom).filter((version) => version !== atStartHead),
      ...restoredTrees.flatMap((tree) => readFrom(tree) ?? []),
    ]);
    const text = readSource(file);
    if ([...versions].some((version) => isSameText(version, text))) continue;
    const before = [...versions].flatMap((version) => (version === undefined ? [] : { file, text: version }));
    found.changes.push({ file, text, before });
  }
  return found;
}

function listCommitted(root: string, from: string | undefined, to: string | undefined): string[] {
  if (to === undefined || from === to) return [];
  const flags = ["-r", "-z", "--name-only"];
  return splitNul(git(root, from ? ["diff-tree", ...flags, from, to] : ["ls-tree", ...flags, to]));
}

/** A deleted file has no time of its own, so that of the folder that held it stands in. */
function getChangeTime(file: string): number {
  for (const entry of getAncestors(file)) {
    const stats = getStats(entry);
    if (stats) return stats.ctimeMs;
  }
  return 0;
}

/** Git may change line ends on checkout. */
function isSameText(a: string | undefined, b: string | undefined): boolean {
  return a?.replaceAll("\r\n", "\n") === b?.replaceAll("\r\n", "\n");
}
