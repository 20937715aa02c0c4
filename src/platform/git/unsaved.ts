import path from "node:path";
import { getStats, listFolder, readBytes } from "../files/read.ts";
import { readLine } from "./git-dir.ts";
import { isBlob } from "./objects.ts";
import { findRepository, type Repository } from "./repository.ts";
import { git, splitNul, tryGit } from "./run.ts";

/** Content that no commit holds. A deletion has none, and ignored files are left out. */
export interface Unsaved {
  /** From the worktree's root, as git spells it. */
  file: string;
  isUntracked?: boolean;
  /** The file differs from what the index has for it. */
  isUnstaged?: boolean;
  /** What the index has, where HEAD has something else. */
  staged?: { mode: string; oid: string };
  /** A submodule or a nested repository, which has unsaved work of its own. */
  isRepository?: boolean;
}

export interface Ref {
  /** In full, such as `refs/heads/topic`. */
  name: string;
  oid: string;
}

export interface Stash {
  oid: string;
  message: string;
}

const GITLINK = "160000";
const STATUS = "status --porcelain=v2 -z --no-renames --untracked-files=all --ignore-submodules=none";

/** The unsaved work among `pathspecs`, or in the whole worktree without any. */
export function listUnsaved(cwd: string, pathspecs: readonly string[] = []): Unsaved[] {
  const args = ["-c", "status.relativePaths=false", ...STATUS.split(" "), "--", ...pathspecs];
  const output = tryGit(cwd, args);
  // The folder around a bare repository has a `.git`, and is no worktree.
  if (output === undefined && tryGit(cwd, ["rev-parse", "--is-bare-repository"]) === "true") return [];
  return splitNul(output ?? git(cwd, args)).flatMap((line): Unsaved | [] => {
    const fields = line.split(" ");
    const [type, [inIndex, inTree] = "", submodule = "", , mode = "", , , oid = ""] = fields;
    if (type === "?")
      return { file: line.slice(2).replace(/\/$/, ""), isUntracked: true, isRepository: line.endsWith("/") };
    if (type !== "1" && type !== "u") return [];
    const file = fields.slice(type === "u" ? 10 : 8).join(" ");
    if (submodule.startsWith("S")) return { file, isRepository: true };
    if (type === "u") return { file, isUnstaged: true };
    const isUnstaged = inTree !== "." && inTree !== "D";
    const staged = inIndex === "." || inIndex === "D" ? undefined : { mode, oid };
    return isUnstaged || staged ? { file, isUnstaged, staged } : [];
  });
}

/** What `git status` is silent about: edits under `assume-unchanged` or `skip-worktree`, and a submodule's history. */
export function listHidden(root: string, pathspecs: readonly string[] = [], cwd = root): Unsaved[] {
  const lines = splitNul(git(cwd, ["ls-files", "--full-name", "--stage", "-v", "-z", "--", ...pathspecs]));
  return lines.flatMap((line): Unsaved | [] => {
    const [tag, mode, oid = ""] = line.split(" ", 3);
    const file = line.slice(line.indexOf("\t") + 1);
    if (mode === GITLINK) return { file, isRepository: true };
    const bytes = tag === "H" ? undefined : readBytes(path.join(root, file));
    return bytes && !isBlob(oid, bytes) ? { file, isUnstaged: true } : [];
  });
}

/** The newest first. */
export function listStashes(root: string): Stash[] {
  return splitNul(git(root, ["stash", "list", "-z", "--no-show-signature", "--format=%H %gs"])).map(
    (line) => ({
      oid: line.slice(0, line.indexOf(" ")),
      message: line.slice(line.indexOf(" ") + 1),
    }),
  );
}

/** Branches, tags and remote-tracking branches. */
export function listRefs(root: string): Ref[] {
  const format = "--format=%(if)%(symref)%(then)%(else)%(objectname) %(refname)%(end)";
  const lines = git(root, ["for-each-ref", format, "refs/heads", "refs/tags", "refs/remotes"]).split("\n");
  return lines.filter(Boolean).map((line) => {
    const [oid = "", name = ""] = line.split(" ");
    return { name, oid };
  });
}

/** Those of `tips` that no holder has in its history. */
export function listUnmerged(root: string, tips: readonly Ref[], holders: readonly Ref[]): Ref[] {
  if (tips.length === 0) return [];
  const input = [...tips.map(({ oid }) => oid), ...holders.map(({ oid }) => `^${oid}`), ""].join("\n");
  const unmerged = new Set(git(root, ["rev-list", "--stdin"], { input }).split("\n"));
  return tips.filter(({ oid }) => unmerged.has(oid));
}

/** Whether this repository has a commit or a stash that none of its remotes is known to have. */
export function hasUnpushedHistory(root: string): boolean {
  const head = tryGit(root, ["rev-parse", "--verify", "--quiet", "HEAD"]) ?? [];
  const tips = ["--branches", "--glob=refs/stash*"].concat(head);
  return git(root, ["rev-list", "--max-count=1", ...tips, "--not", "--remotes"]) !== "";
}

/** The linked worktrees that are on disk. It starts no git. */
export function listLinkedWorktrees({ commonDir }: Repository): Repository[] {
  const folder = path.join(commonDir, "worktrees");
  return listFolder(folder).flatMap((name) => {
    const dotGit = path.resolve(folder, name, readLine(path.join(folder, name, "gitdir")) ?? ".git");
    return (getStats(dotGit) && findRepository(path.dirname(dotGit))) ?? [];
  });
}
