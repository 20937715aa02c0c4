// Which commits a turn took text from without writing it.
import path from "node:path";
import { readSource } from "../../platform/files/read.ts";
import { findCommit } from "../../platform/git/objects.ts";
import { getCurrentBranch, type Repository } from "../../platform/git/repository.ts";
import { tryGit } from "../../platform/git/run.ts";
import type { SessionRecords } from "./state.ts";
import { getRestoredRevisions, type TurnStart } from "./turn-start.ts";

/** Git leaves one of these while it waits for a conflict to be resolved. */
const OPERATION_HEADS = ["MERGE_HEAD", "REBASE_HEAD", "CHERRY_PICK_HEAD"];
const REFLOG_DEPTH = 200;

/** The commits that the turn's own work stands on, other than the one it started from. */
export function findUpstreamCommits(
  repository: Repository,
  start: TurnStart,
  head: string | undefined,
): string[] {
  const underWay = OPERATION_HEADS.flatMap(
    (name) => readSource(path.join(repository.gitDir, name))?.match(/^[0-9a-f]{40,}/gm) ?? [],
  );
  if (head === undefined || head === start.head) return underWay;

  const ask = (...args: string[]) =>
    (tryGit(repository.root, [...args, "--"]) ?? "").split("\n").map((line) => line.split(" "));
  const isInTurn = (seconds: string | undefined) => Number(seconds) >= Math.floor(start.time / 1000);
  const amended = new Set(
    ask("log", "--walk-reflogs", `--max-count=${REFLOG_DEPTH}`, "--format=%ct %H %gs", "HEAD")
      .filter(
        ([seconds, , command, kind]) => isInTurn(seconds) && command === "commit" && kind === "(amend):",
      )
      .map(([, commit]) => commit),
  );
  const branch = getCurrentBranch(repository) ?? "";
  const elsewhere = [...(start.head ? [start.head] : []), "--remotes", `--exclude=${branch}`, "--branches"];
  // A rebased or cherry-picked commit keeps the date when it was written. So does an amended one, which is the turn's.
  const own = ask("log", "--format=%at %H %P", head, "--not", ...elsewhere).filter(
    ([seconds, commit]) => isInTurn(seconds) || amended.has(commit),
  );
  const ownCommits = new Set(own.map(([, commit]) => commit));
  const foundations = new Set([...underWay, head, ...own.flatMap(([, , ...parents]) => parents)]);
  return [...foundations].filter(
    (commit) => commit !== "" && commit !== start.head && !ownCommits.has(commit),
  );
}

/** The commits from before the turn that it had git copy files from, which moves no branch. */
export function findRestoredCommits(session: SessionRecords, start: TurnStart): string[] {
  return getRestoredRevisions(session).flatMap((revision) => {
    const commit = findCommit(session.repository.root, revision === "HEAD" ? (start.head ?? "") : revision);
    return commit && commit.time <= start.time ? commit.oid : [];
  });
}
