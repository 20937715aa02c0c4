import type { LintScope } from "./scope.ts";
import { git, grep, splitNul } from "../platform/git/run.ts";

type Subject = LintScope["subject"];

/**
 * The files that match `globs` and hold `text`, or match it as a POSIX expression in any letter case. The working
 * tree includes what is untracked and not ignored.
 */
export function findFilesWithText(
  root: string,
  subject: Subject,
  text: string | RegExp,
  globs: string[],
): string[] {
  const pattern = typeof text === "string" ? ["--text", "-F", "-e", text] : ["-I", "-iE", "-e", text.source];
  const options = ["-l", "-z", "--no-color", "--no-recurse-submodules", ...pattern];
  if (subject.kind === "commit") {
    const found = splitNul(grep(root, [...options, subject.commit, "--", ...globs]));
    return found.map((name) => name.slice(subject.commit.length + 1));
  }
  const source = subject.kind === "index" ? "--cached" : "--untracked";
  return [...new Set(splitNul(grep(root, [source, ...options, "--", ...globs])))];
}

/** Ignored files, and ignored folders without their content. */
export function listIgnored(root: string): string[] {
  const args = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
  const names = splitNul(git(root, args));
  // Git also lists an untracked folder that merely holds something ignored, followed by what that is.
  return names
    .filter((name, index) => !(name.endsWith("/") && names[index + 1]?.startsWith(name)))
    .map((name) => name.replace(/\/$/, ""));
}
