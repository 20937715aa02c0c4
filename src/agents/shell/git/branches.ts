import path from "node:path";
import { isKnown, type Action } from "../../actions.ts";
import { readSource } from "../../../platform/files/read.ts";
import { getCurrentBranch, type Repository } from "../../../platform/git/repository.ts";
import { askGit } from "./ask.ts";
import { findGitRepository, readGitAction, type GitCommand } from "./command.ts";
import { readRestoration } from "./pathspecs.ts";

/** A branch that a command points at other commits. */
export interface BranchMove {
  /** The branch that moves, locally or on the remote. `*` is every branch. */
  target: string;
  /** Where its new commits come from, as the command names it. Empty when a push deletes the branch. */
  source: string;
}

/** The branch that is checked out when an action runs, after the switches that the same command makes before it. */
export function findBranchAt(
  action: Action,
  actions: readonly Action[],
  repository: Repository,
  getAtStart: (repository: Repository) => string | undefined = getCurrentBranch,
): string | undefined {
  for (let index = actions.indexOf(action) - 1; index >= 0; index--) {
    const git = readGitAction(actions[index] ?? action);
    if (git?.subcommand !== "checkout" && git?.subcommand !== "switch") continue;
    if (readRestoration(git) || findGitRepository(git)?.root !== repository.root) continue;
    const { has, get, operands } = git.options;
    const name = ["b", "B", "create", "force-create", "orphan"].map(get).find(Boolean) ?? operands[0];
    if (has("detach") || name === "-" || !isKnown(name ?? "")) return undefined;
    if (name !== undefined) return name;
  }
  return getAtStart(repository);
}

/** The branches that a command moves to commits from elsewhere, while `current` is checked out. */
export function readBranchMoves(
  git: GitCommand,
  repository: Repository,
  current: string | undefined,
): BranchMove[] {
  const { has, get, operands } = git.options;
  const [first, second] = operands;
  const move = (target: string | undefined, source: string | undefined): BranchMove[] =>
    target === undefined || source === undefined
      ? []
      : [{ target: toBranch(target, current), source: toBranch(source, current) }];
  if (has("dry-run", "abort", "quit")) return [];

  switch (git.subcommand) {
    case "push":
      return readPush(git, repository, current).flatMap(({ target, source }) => move(target, source));
    case "merge":
      return operands.flatMap((source) => move(current, source));
    case "pull":
      return operands.slice(1).flatMap((refspec) => move(current, splitRefspec(refspec).source));
    case "fetch":
      return operands
        .slice(1)
        .map(splitRefspec)
        .flatMap(({ target, source }) => move(target, source));
    case "rebase":
      return move(second ?? current, get("onto") ?? first);
    case "reset":
      return operands.length === 1 ? move(current, first) : [];
    case "checkout":
    case "switch":
      return move(get("B") ?? get("force-create"), first ?? current);
    case "branch":
      if (has("M", "C")) return move(operands.at(-1), second === undefined ? current : first);
      return has("force") && !has("delete", "D") ? move(first, second ?? current) : [];
    case "update-ref":
      return move(first, second);
    default:
      return [];
  }
}

function readPush(
  git: GitCommand,
  repository: Repository,
  current: string | undefined,
): Partial<BranchMove>[] {
  const { has, operands } = git.options;
  const refspecs = operands.slice(1).map(splitRefspec);
  const isEveryBranch = ({ source, target }: Partial<BranchMove>) =>
    /^(?:refs\/heads\/)?\*$/.test(target ?? source ?? "") || (source === "" && target === "");
  if (has("all", "mirror") || refspecs.some(isEveryBranch)) return [{ target: "*", source: "*" }];
  if (has("delete")) return refspecs.map(({ source }) => ({ target: source, source: "" }));
  if (refspecs.length === 0 && current !== undefined && !has("tags")) refspecs.push({ source: current });
  return refspecs.map(({ source, target }) => ({
    source,
    target: target ?? findPushTarget(git, repository, source),
  }));
}

/** A branch goes to its namesake, unless `push.default` sends it to the branch that it tracks. */
function findPushTarget({ config }: GitCommand, { root, commonDir }: Repository, branch: string): string {
  const section = readSource(path.join(commonDir, "config"))
    ?.split(`[branch "${branch}"]`)[1]
    ?.split("\n[", 1)[0];
  const upstream = /\smerge = refs\/heads\/(\S+)/.exec(section ?? "")?.[1] ?? branch;
  if (upstream === branch) return branch;
  const mode = config.get("push.default") ?? askGit(root, ["config", "--get", "push.default"]);
  return mode === "upstream" || mode === "tracking" ? upstream : branch;
}

function splitRefspec(refspec: string): { source: string; target?: string } {
  const [source = "", target] = refspec.replace(/^\+/, "").split(":");
  return { source, target };
}

function toBranch(ref: string, current: string | undefined): string {
  return ref === "HEAD" || ref === "@" ? (current ?? ref) : ref.replace(/^(?:refs\/)?heads\//, "");
}
