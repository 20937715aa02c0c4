import path from "node:path";
import { getAncestors } from "../files/paths.ts";
import { decodeSource, getStats, readSource } from "../files/read.ts";
import { findCommit } from "../git/objects.ts";
import { getCurrentBranch, type Repository } from "../git/repository.ts";
import { git, splitNul, tryGit } from "../git/run.ts";
import { getCommitTree } from "../git/tree.ts";
import { MAX_LINTED_BYTES } from "../lint/limits.ts";
import type { FileChange } from "../lint/lint-changes.ts";
import { listUncommitted, readSnapshot } from "./snapshot.ts";
import type { Session } from "./state.ts";
import { getTextAtTurnStart, getTurnStart, type TurnStart } from "./turn-start.ts";

/** Git leaves one of these while it waits for a conflict to be resolved. */
const OPERATION_HEADS = ["MERGE_HEAD", "REBASE_HEAD", "CHERRY_PICK_HEAD"];

export interface TurnChanges {
  /** When the turn began. `0` when nothing tells, and everything uncommitted counts. */
  since: number;
  /** Each `before` starts with the text at the turn's start, followed by any that came in through git. */
  changes: FileChange[];
  tooLarge: string[];
}

/** What the turn did to the watched files, apart from what it brought in from other branches. */
export function findTurnChanges(session: Session, isWatched: (file: string) => boolean): TurnChanges {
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

  const commits = [start.head, ...findUpstreamCommits(repository, start, head)];
  const trees = commits.map((commit) => getCommitTree(root, commit));
  for (const tree of trees) tree.preload(paths);

  for (const relativePath of paths) {
    const file = path.join(root, relativePath);
    if ((getStats(file)?.size ?? 0) > MAX_LINTED_BYTES) {
      found.tooLarge.push(file);
      continue;
    }
    const [atStartHead, ...upstream] = trees.map((tree) => {
      const bytes = tree.read(relativePath);
      return bytes && decodeSource(bytes);
    });
    const atSnapshot = snapshot?.head === start.head ? snapshot?.files[relativePath] : undefined;
    const atStart =
      getTextAtTurnStart(session, file) ?? (atSnapshot === undefined ? atStartHead : atSnapshot);
    // A file that git left as it was at the start says nothing about what came in.
    const versions = [atStart ?? undefined, ...upstream.filter((version) => version !== atStartHead)];
    const text = readSource(file);
    if (versions.some((version) => isSameText(version, text))) continue;
    found.changes.push({ file, text, before: versions.map((version) => ({ file, text: version ?? "" })) });
  }
  return found;
}

function listCommitted(root: string, from: string | undefined, to: string | undefined): string[] {
  if (to === undefined || from === to) return [];
  const flags = ["-r", "-z", "--name-only"];
  return splitNul(git(root, from ? ["diff-tree", ...flags, from, to] : ["ls-tree", ...flags, to]));
}

/** The commits that the turn's own work stands on, other than the one it started from. */
function findUpstreamCommits(repository: Repository, start: TurnStart, head: string | undefined): string[] {
  const underWay = OPERATION_HEADS.flatMap(
    (name) => readSource(path.join(repository.gitDir, name))?.match(/^[0-9a-f]{40,}/gm) ?? [],
  );
  if (head === undefined || head === start.head) return underWay;

  const branch = getCurrentBranch(repository);
  const elsewhere = [
    ...(start.head ? [start.head] : []),
    "--remotes",
    `--exclude=${branch ?? ""}`,
    "--branches",
  ];
  const log = tryGit(repository.root, ["log", "--format=%at %H %P", head, "--not", ...elsewhere, "--"]) ?? "";
  // A rebased or cherry-picked commit keeps the date when it was written.
  const own = log
    .split("\n")
    .map((line) => line.split(" "))
    .filter(([seconds]) => Number(seconds) >= Math.floor(start.time / 1000));
  const ownCommits = new Set(own.map(([, commit]) => commit));
  const foundations = new Set([...underWay, head, ...own.flatMap(([, , ...parents]) => parents)]);
  return [...foundations].filter(
    (commit) => commit !== "" && commit !== start.head && !ownCommits.has(commit),
  );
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
