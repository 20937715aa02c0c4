import { git, splitNul, tryGit } from "../../platform/git/run.ts";

/** The blobs of a file in conflict, by git's stage: 1 the base, 2 ours, 3 theirs. */
export type Stages = Map<string, string>;

/** What git's index says of the store and the targets. */
export interface GitIndex {
  unmerged: Map<string, Stages>;
  /** Symbolic links. Git on Windows may check one out as a text file that holds its target's name. */
  links: Set<string>;
  /**
   * The files that may be staged once rewritten: none outside a conflict, else those that are still as git left them.
   * A rebase does not go on while one of them is changed and unstaged.
   */
  stageable: Set<string>;
}

const LINK_MODE = "120000";

/** `paths` are relative to `root`. With none, git is not asked. */
export function readGitIndex(root: string, paths: string[]): GitIndex {
  const list = (flag: string) =>
    paths.length === 0
      ? []
      : splitNul(git(root, ["--literal-pathspecs", "ls-files", "-z", flag, "--", ...paths]));
  const index: GitIndex = { unmerged: new Map(), links: new Set(), stageable: new Set() };
  const tracked = list("--stage").map((record) => {
    const [, mode, blob = "", stage = "", file = ""] = /^(\d+) (\w+) (\d)\t(.*)/s.exec(record) ?? [];
    if (mode === LINK_MODE) index.links.add(file);
    if (stage !== "0")
      index.unmerged.set(file, (index.unmerged.get(file) ?? new Map<string, string>()).set(stage, blob));
    return file;
  });
  if (index.unmerged.size === 0) return index;
  const edited = new Set(list("--modified").filter((file) => !index.unmerged.has(file)));
  // The tree that git wrote, with its conflict markers. Before git 2.34 there is none to compare with.
  const sinceMerge = ["diff", "--name-only", "-z", "AUTO_MERGE", "--", ...index.unmerged.keys()];
  for (const file of splitNul(tryGit(root, ["--literal-pathspecs", ...sinceMerge]))) edited.add(file);
  return { ...index, stageable: new Set(tracked.filter((file) => !edited.has(file))) };
}
