import { splitNul, tryGit } from "./run.ts";

/** Those of `files` that git would leave out of a commit. A tracked file is never one, whatever .gitignore says. */
export function listIgnored(cwd: string, files: readonly string[]): string[] {
  const input = files.map((file) => `${file}\0`).join("");
  return splitNul(tryGit(cwd, ["check-ignore", "-z", "--stdin"], { input }));
}
