import path from "node:path";
import { readSource } from "../../platform/files/read.ts";
import { findCommit } from "../../platform/git/objects.ts";
import type { Repository } from "../../platform/git/repository.ts";
import { git, splitNul } from "../../platform/git/run.ts";

export interface PastCommit {
  oid: string;
  /** None for the root commit. */
  parents: string[];
  /** The committer's date, in milliseconds. */
  time: number;
  message: string;
}

export interface History {
  /** Along the first parents, newest first. So a merge stands for all that it brought, and no change counts twice. */
  commits: PastCommit[];
  /** Whether a shallow clone ends before as many as were asked for. */
  isCut: boolean;
}

export function readHistory({ root, commonDir }: Repository, count: number): History {
  if (!findCommit(root, "HEAD")) return { commits: [], isCut: false };
  const listed = listCommits(root, ["--first-parent", `--max-count=${count}`, "HEAD"]);
  // Git shows the last commit of a shallow clone as a root, as if it had added every file.
  const ends = readSource(path.join(commonDir, "shallow"))?.split("\n") ?? [];
  const hasHiddenParent = ({ oid }: PastCommit) =>
    ends.includes(oid) && /^tree \w+\nparent /.test(git(root, ["cat-file", "commit", oid]));
  const commits = listed.filter((commit) => !hasHiddenParent(commit));
  return { commits, isCut: commits.length < listed.length };
}

/** The commits whose messages someone wrote: not the merges, but those that they brought. */
export function listWritten(root: string, commits: readonly PastCommit[]): PastCommit[] {
  const [newest, before] = [commits[0], commits.at(-1)?.parents[0]];
  return newest ? listCommits(root, ["--no-merges", newest.oid, ...(before ? [`^${before}`] : [])]) : [];
}

function listCommits(root: string, selection: string[]): PastCommit[] {
  const format = ["-z", "--no-show-signature", "--encoding=UTF-8", "--format=%H %ct %P%n%B"];
  return splitNul(git(root, ["log", ...format, ...selection, "--"])).map((record) => {
    const [head = "", ...lines] = record.split("\n");
    const [oid = "", seconds, ...parents] = head.trim().split(" ");
    return { oid, parents, time: Number(seconds) * 1000, message: lines.join("\n").trim() };
  });
}
