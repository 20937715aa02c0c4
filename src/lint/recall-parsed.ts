// An edit may leave a file that does not parse, and cannot be judged. The edit that repairs it is then held against
// the last text that did parse, so that nothing slips in between the two.
import { rmSync } from "node:fs";
import { toRelative } from "../platform/files/paths.ts";
import { readSource } from "../platform/files/read.ts";
import { writeFile } from "../platform/files/write.ts";
import { findRepository } from "../platform/git/repository.ts";
import { tryGit } from "../platform/git/run.ts";
import { getLastParsedPath, hasLastParsedText } from "./last-parsed.ts";

export function hasConflict(text: string): boolean {
  return /^<{7} /m.test(text);
}

export function keepParsedText(file: string, text: string): void {
  try {
    writeFile(getLastParsedPath(file), text);
  } catch {
    // Without the record, the next edit is held against the last commit.
  }
}

export function forgetParsedText(file: string): void {
  if (hasLastParsedText(file)) rmSync(getLastParsedPath(file), { force: true });
}

export function recallParsedText(file: string, brokenText: string): string {
  const kept = readSource(getLastParsedPath(file));
  const root = findRepository(file)?.root;
  if (root === undefined) return kept ?? brokenText;
  const relativePath = toRelative(root, file);
  // Git wrote both sides of a conflict, so neither is new. What was kept before it began no longer tells.
  const isFreshConflict =
    hasConflict(brokenText) &&
    (kept === undefined ||
      (!hasConflict(kept) &&
        tryGit(root, ["--literal-pathspecs", "ls-files", "--unmerged", "--", relativePath])));
  if (isFreshConflict) return brokenText;
  return kept ?? tryGit(root, ["cat-file", "blob", `HEAD:${relativePath}`]) ?? "";
}
