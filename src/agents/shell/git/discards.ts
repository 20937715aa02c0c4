import path from "node:path";
import { resolveLinks } from "../../../platform/files/paths.ts";
import { listFolder } from "../../../platform/files/read.ts";
import { isKnown, UNKNOWN } from "../../actions.ts";
import { askGit } from "./ask.ts";
import { findGitRepository, type GitCommand } from "./command.ts";
import { readRestoration, toPlainPath } from "./pathspecs.ts";

/** The uncommitted work that a git command throws away. */
export interface Discard {
  /** `tracked` is both staged and unstaged changes. */
  reach: "unstaged" | "staged" | "tracked" | "untracked";
  /** From the command's folder. None means all of the worktree. Any may be `UNKNOWN`. */
  pathspecs: string[];
  /** The commit whose files it writes, over untracked files too. Without it, the index. */
  revision?: string;
  /** It sweeps the whole tree without asking. */
  isWholeTree?: boolean;
}

export function readDiscard(git: GitCommand): Discard | undefined {
  const { has, findLast, operands } = git.options;
  if (has("dry-run")) return undefined;
  const tracked: Discard = { reach: "tracked", pathspecs: [] };
  const wholeTree = { ...tracked, revision: operands[0], isWholeTree: true };
  const named = has("pathspec-from-file", "stdin") ? [UNKNOWN] : operands;

  switch (git.subcommand) {
    case "reset": {
      const mode = findLast("soft", "mixed", "hard", "merge", "keep");
      return mode === "hard" ? wholeTree : mode === "merge" ? tracked : undefined;
    }
    case "switch":
      return has("force", "discard-changes") ? wholeTree : undefined;
    case "read-tree":
      return has("reset") && has("u") ? wholeTree : undefined;
    case "checkout-index":
      if (!has("force") || has("prefix", "temp")) return undefined;
      return { reach: "unstaged", pathspecs: named, isWholeTree: has("all") };
    case "checkout":
    case "restore": {
      const { revision, pathspecs = [] } = readRestoration(git) ?? {};
      const reach = revision !== undefined || has("staged") ? "tracked" : "unstaged";
      if (has("staged") && !has("worktree")) return { reach: "staged", pathspecs: named };
      if (has("pathspec-from-file") || (has("patch") && pathspecs.length === 0)) return tracked;
      if (pathspecs.length > 0) {
        // `--patch` asks first, and `--ours` and `--theirs` are how conflicts are settled.
        const isWholeTree = !has("patch", "ours", "theirs") && namesEverything(pathspecs, git);
        return { reach, pathspecs, revision, isWholeTree };
      }
      if (has("force")) return wholeTree;
      // In `git checkout $(git diff --name-only)`, the operand is no branch.
      const mayBePath = !has("b", "B", "orphan", "detach") && !operands.every(isKnown);
      return mayBePath ? { reach: "unstaged", pathspecs: operands } : undefined;
    }
    case "rm":
      // Without `--force`, git refuses to remove what it could not bring back.
      return has("force") ? { reach: has("cached") ? "staged" : "tracked", pathspecs: named } : undefined;
    case "clean": {
      // The person's own settings may do without `--force` too, and `-i` always does.
      const pathspecs = operands.length > 0 ? operands : ["."];
      const isForced =
        has("force") || /^(?:false|no|off|0)$/i.test(git.config.get("clean.requireforce") ?? "");
      const isWholeTree = isForced && !has("interactive") && namesEverything(pathspecs, git);
      return { reach: "untracked", pathspecs, isWholeTree };
    }
    case "merge":
    case "rebase":
    case "am":
    case "cherry-pick":
    case "revert":
      return has("abort", "skip") ? tracked : undefined;
    case "apply":
      return has("reverse") && !has("check") ? tracked : undefined;
    default:
      return undefined;
  }
}

/** The root, or all that is in it. In a sub-folder, `.` is a folder like any that is named. */
export function namesEverything(pathspecs: string[], git: GitCommand): boolean {
  const root = findGitRepository(git)?.root;
  if (root === undefined || !isKnown(git.cwd)) return false;
  const folder = resolveLinks(git.cwd);
  // Exclusions alone are taken from the command's folder.
  const isExcluding = pathspecs.every((pathspec) => /^:(?:[!^]|\(exclude\))/.test(pathspec));
  const paths = isExcluding ? ["."] : pathspecs.flatMap((pathspec) => toPlainPath(pathspec, root) ?? []);
  const named = new Set(paths.map((name) => path.resolve(folder, name.replace(/(?<=^|\/)\*+$/, ""))));
  if ([...named].some((file) => resolveLinks(file) === root)) return true;
  // An unquoted `*` reaches git as the folder's names.
  const visible = listFolder(root).filter((name) => !name.startsWith("."));
  return visible.length > 1 && visible.every((name) => named.has(path.join(root, name)));
}

/** Whether the text says just what `git clean` deletes. */
export function isCleanCertain({ options: { has }, cwd, args, gitDir, workTree }: GitCommand): boolean {
  const isPlain = (gitDir ?? workTree) === undefined && !has("dry-run", "interactive");
  return isPlain && has("force") && isKnown(cwd + args.join(""));
}

/** What `git clean` would delete now, by git's own dry run. Paths are absolute. Nothing where git cannot tell. */
export function listCleaned({
  options: { has, getAll, operands },
  args,
  cwd,
}: GitCommand): string[] | undefined {
  // Built anew, so that no word of the agent's can undo `--dry-run`. A second `-f` takes nested repositories.
  const forces =
    args
      .filter((arg) => /^(?:-[a-zX]+|--f[orce]*)$/.test(arg))
      .join("")
      .split("f").length - 1;
  const words = [
    ...["d", "x", "X"].filter((flag) => has(flag)).map((flag) => `-${flag}`),
    ...(forces > 1 ? ["-ff"] : []),
    ...getAll("exclude").map((pattern) => `--exclude=${pattern}`),
    "--",
    ...operands,
  ];
  const output = askGit(cwd, ["-c", "core.quotePath=false", "clean", "--dry-run", ...words]);
  return output?.split("\n").flatMap((line) => {
    const name = /^Would remove (.+)/s.exec(line)?.[1];
    return name === undefined ? [] : path.resolve(cwd, unquote(name));
  });
}

const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", t: "\t", n: "\n", v: "\v", f: "\f", r: "\r" };

function unquote(name: string): string {
  if (!name.startsWith('"')) return name;
  return name
    .slice(1, -1)
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
}
