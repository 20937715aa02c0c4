import type { LintScope } from "./scope.ts";
import { git, grep, splitNul } from "../platform/git/run.ts";

type Subject = LintScope["subject"];

/** The files that match `globs` and hold `text`. The working tree includes what is untracked and not ignored. */
export function findFilesWithText(root: string, subject: Subject, text: string, globs: string[]): string[] {
  const options = ["-l", "-z", "-F", "--text", "--no-color", "--no-recurse-submodules", "-e", text];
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
