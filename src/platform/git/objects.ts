import { createHash } from "node:crypto";
import { GuardlintError } from "../errors.ts";
import { git, gitBytes, splitNul, tryGit } from "./run.ts";

export interface TreeEntry {
  /** From the repository's root, as git spells it. */
  path: string;
  kind: "file" | "link" | "submodule";
  oid: string;
}

export interface Commit {
  oid: string;
  /** The committer's date, in milliseconds. */
  time: number;
}

const KINDS: Partial<Record<string, TreeEntry["kind"]>> = { "120000": "link", "160000": "submodule" };

/** The commit that a branch, tag or other revision names, or `undefined` when it names none. */
export function findCommit(root: string, revision: string): Commit | undefined {
  const args = ["rev-list", "--no-walk", "--timestamp", "--end-of-options", `${revision}^{commit}`, "--"];
  // rev-list would take a range, too.
  const output = /^\^|\.\./.test(revision) ? undefined : tryGit(root, args);
  const [seconds, oid] = output?.split(" ") ?? [];
  return oid === undefined ? undefined : { oid, time: Number(seconds) * 1000 };
}

/** With several `others`, this is the merge-base with the commit that merging them would make. */
export function findMergeBase(root: string, commit: string, ...others: string[]): string | undefined {
  return others.includes(commit) ? commit : tryGit(root, ["merge-base", commit, ...others]);
}

export function listCommit(root: string, commit: string): TreeEntry[] {
  return splitNul(git(root, ["ls-tree", "-r", "-z", commit])).map((line) => parseEntry(line, 2));
}

/** A file with a conflict is listed once for each side. */
export function listIndex(root: string): TreeEntry[] {
  return splitNul(git(root, ["ls-files", "--stage", "-z"])).map((line) => parseEntry(line, 1));
}

function parseEntry(line: string, oidField: number): TreeEntry {
  const tab = line.indexOf("\t");
  const fields = line.slice(0, tab).split(" ");
  return { path: line.slice(tab + 1), kind: KINDS[fields[0] ?? ""] ?? "file", oid: fields[oidField] ?? "" };
}

/** The content of any number of blobs, from one process. */
export function readBlobs(root: string, oids: readonly string[]): Map<string, Buffer> {
  const blobs = new Map<string, Buffer>();
  if (oids.length === 0) return blobs;
  const output = gitBytes(root, ["cat-file", "--batch", "--buffer"], { input: `${oids.join("\n")}\n` });
  for (let offset = 0; offset < output.length;) {
    const start = output.indexOf("\n", offset) + 1;
    const [oid = "", , size] = output.toString("latin1", offset, start - 1).split(" ");
    if (size === undefined) throw new GuardlintError(`The git object ${oid} is missing. Run \`git fetch\`.`);
    blobs.set(oid, output.subarray(start, start + Number(size)));
    offset = start + Number(size) + 1;
  }
  return blobs;
}

/** Whether `bytes` are the content of this blob, in a SHA-1 or a SHA-256 repository. */
export function isBlob(oid: string, bytes: Uint8Array): boolean {
  const hash = createHash(oid.length === 40 ? "sha1" : "sha256");
  return hash.update(`blob ${bytes.length}\0`).update(bytes).digest("hex") === oid;
}
