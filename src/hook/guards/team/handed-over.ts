import { isKnown, type Action } from "../../../agents/actions.ts";
import { askGit } from "../../../agents/shell/git/ask.ts";
import { readGitAction, type GitCommand } from "../../../agents/shell/git/command.ts";
import { getBase } from "../../../analysis/history/base-cache.ts";
import { listUncommitted } from "../../../lint/session/snapshot.ts";
import type { Repository } from "../../../platform/git/repository.ts";
import { splitNul } from "../../../platform/git/run.ts";

interface Circumstances {
  repository: Repository;
  /** The actions of the same command that come first. */
  earlier: readonly Action[];
  /** The files that they write, from the root. */
  written: string[];
}

const NAMES = ["-z", "--name-only", "--no-renames"];

/** The files that a commit or a push would hand over, from the root. Where that seems to be none, all uncommitted work. */
export function listHandedOver(git: GitCommand, circumstances: Circumstances): string[] {
  const { repository, earlier, written } = circumstances;
  const before = earlier.flatMap((action) => readGitAction(action) ?? []);
  const commits = [...before, git].filter(({ subcommand }) => subcommand === "commit");
  const staging = [
    ...before.filter(({ subcommand }) => /^(?:add|stage|rm|mv)$/.test(subcommand)),
    ...commits,
  ];
  const files = [
    ...(git.subcommand === "push" ? listUnpushed(git, repository) : []),
    ...(commits.length > 0 ? splitNul(askGit(repository.root, ["diff", "--cached", ...NAMES])) : []),
    ...(commits.length > 0 ? staging.flatMap((each) => listStagedBy(each, circumstances)) : []),
  ];
  if (files.length > 0 || git.options.has("amend", "allow-empty", "tags")) return files;
  return [...listUncommitted(repository.root), ...written];
}

function listStagedBy(
  { subcommand, options, cwd }: GitCommand,
  { repository, written }: Circumstances,
): string[] {
  const { has, operands } = options;
  const isCommit = subcommand === "commit";
  if (isCommit && operands.length === 0 && !has("all")) return [];
  const isNamed = operands.length > 0 && [cwd, ...operands].every(isKnown);
  const untracked = isCommit || has("update") ? [] : ["--others", "--exclude-standard"];
  const args = [
    "ls-files",
    "-z",
    "--full-name",
    "--modified",
    ...untracked,
    "--",
    ...(isNamed ? operands : []),
  ];
  return [...splitNul(askGit(isNamed ? cwd : repository.root, args)), ...written];
}

/** What the commits that no remote has yet have changed. */
function listUnpushed({ options }: GitCommand, repository: Repository): string[] {
  const { root } = repository;
  const named = options.operands.slice(1).map((refspec) => refspec.replace(/^\+|:.*/g, ""));
  const sources = options.has("all", "mirror")
    ? ["--branches"]
    : named.filter((name) => /^\w/.test(name) && isKnown(name));
  // Without a remote that has been fetched, the base says where the work begins.
  const hasRemoteRefs = askGit(root, ["for-each-ref", "--count=1", "refs/remotes"]);
  const base = hasRemoteRefs ? undefined : getBase(repository);
  const isFirstPush = base?.source === "head" && Boolean(askGit(root, ["remote"]));
  const known = ["--remotes", ...(base?.commit === undefined || isFirstPush ? [] : [base.commit])];
  const list = (tips: string[]) =>
    askGit(root, ["log", "--format=", ...NAMES, ...tips, "--not", ...known, "--"]);
  // A branch that this command is about to make starts at HEAD.
  return splitNul((sources.length > 0 ? list(sources) : undefined) ?? list(["HEAD"]));
}
