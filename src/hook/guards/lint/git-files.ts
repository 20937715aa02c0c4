import path from "node:path";
import { splitNul, tryGit } from "../../../platform/git/run.ts";
import type { FileChange } from "../../../lint/lint-changes.ts";

/** The files below a folder that git does not ignore, by path from it. */
export function listProjectFiles(folder: string): string[] {
  return splitNul(tryGit(folder, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]));
}

/** A file's text in the last commit, where it has one. */
export function readCommitted(file: string): FileChange["before"] {
  const text = tryGit(path.dirname(file), ["cat-file", "blob", `HEAD:./${path.basename(file)}`]);
  return text === undefined ? [] : [{ file, text }];
}
