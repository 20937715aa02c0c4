import path from "node:path";
import {
  isKnown,
  UNKNOWN,
  type Action,
  type DeleteAction,
  type ExecAction,
  type WriteAction,
} from "../../../agents/actions.ts";
import { readGitAction } from "../../../agents/shell/git/command.ts";
import { isInside, isLink, resolveLinks } from "../../../platform/files/paths.ts";
import { getStats, listFolder, unlessForbidden } from "../../../platform/files/read.ts";
import { findRepository, type Repository } from "../../../platform/git/repository.ts";
import { listLinkedWorktrees } from "../../../platform/git/unsaved.ts";
import type { Losses } from "./losses.ts";
import { listUnknownVictims, mayLoseWork, WILDCARDS } from "./suspects.ts";

interface Move {
  from: string;
  to: string;
}

/** Adds what a call deletes from the disk, or puts another file in the place of. */
export function addFileLosses(
  losses: Losses,
  actions: readonly Action[],
  project: Repository | undefined,
): void {
  const victims: string[][] = [];
  /** The paths that the text does not tell in full: how they begin, and each way in which they may end. */
  const prefixes = new Map<string, string[]>();
  const addPrefix = (prefix: string, ending = "") =>
    prefixes.set(prefix, [...(prefixes.get(prefix) ?? []), ending]);
  const moves: Move[] = [];
  let exec: ExecAction | undefined;

  function follow(action: Action): void {
    if (action.kind === "exec") {
      exec = action;
      for (const operand of listUnknownVictims(action))
        for (const prefix of getPrefixes(operand, action, project))
          addPrefix(prefix, moves.length > 0 ? "" : getEnding(operand));
    } else if (action.kind === "change-within" && mayLoseWork(action)) {
      const end = getStats(action.folder)?.isDirectory() ? "/" : "";
      addPrefix(path.join(resolveLinks(action.folder), end));
    } else if (action.kind === "write" && action.recursive && action.copiedFrom !== undefined) {
      const folder = resolveLinks(action.path);
      // `rsync --delete` takes the rest too, and a source that is yet to be made may hold any name.
      const mayTakeAny = exec?.args.some((arg) => arg.startsWith("--del")) || !getStats(action.copiedFrom);
      if (mayTakeAny && getStats(folder)) addPrefix(path.join(folder, "/"));
      else victims.push(listOverwritten(action.copiedFrom, folder));
    } else if (action.kind === "delete" || action.kind === "write") {
      victims.push(listVictims(action, exec, moves));
      if (action.kind === "write" && action.movedFrom !== undefined)
        moves.push({ from: locate(action.movedFrom), to: locate(action.path) });
    }
  }
  for (const action of actions)
    unlessForbidden(() => {
      follow(action);
    });

  losses.addDeleted(victims.flat(), project);
  for (const [prefix, endings] of prefixes) {
    // A name that is all unknown is not taken for another agent's worktree, as `.worktrees/$NAME` is.
    const mayBeWorktree = project && prefix !== path.join(project.root, "/");
    const candidates = [
      unlessForbidden(() => findRepository(prefix)),
      project,
      ...(mayBeWorktree ? listLinkedWorktrees(project) : []),
    ];
    for (const repository of new Map(candidates.map((each) => [each?.root, each])).values())
      if (repository) losses.addStartingWith(repository, prefix, endings);
  }
}

/** The paths whose present content an action does away with. */
function listVictims(
  action: DeleteAction | WriteAction,
  exec: ExecAction | undefined,
  moves: readonly Move[],
): string[] {
  const file = locate(action.path);
  const subcommand = exec && action.via === "git" ? readGitAction(exec)?.subcommand : undefined;
  // Git's own pathspecs say more exactly what it discards. Only what was moved there is news to it.
  if (subcommand === "checkout" || subcommand === "restore" || subcommand === "rm")
    return traceBack(file, moves);

  if (action.kind === "delete") {
    if (action.isMove) return [];
    // `rm -r link/` empties the folder that the link leads to.
    const isThroughLink = isLink(file) && exec?.args.some((arg) => arg.endsWith(`${path.basename(file)}/`));
    return [isThroughLink ? resolveLinks(file) : file, ...traceBack(file, moves)];
  }
  if (exec?.program === "ln") return mayLoseWork(exec) && !getStats(file)?.isDirectory() ? [file] : [];
  // A move takes a link's place, where any other write goes through it.
  const replaced = action.movedFrom === undefined ? resolveLinks(file) : file;
  const isReplacing = mayLoseWork(action) && !getStats(replaced)?.isDirectory();
  return [
    ...(isReplacing ? [replaced] : []),
    ...((action.movedFrom ?? action.copiedFrom) ? traceBack(file, moves) : []),
  ];
}

/** The files in `target` that have a namesake in `source`. */
function listOverwritten(source: string, target: string): string[] {
  const stats = getStats(target);
  if (!stats?.isDirectory()) return stats ? [resolveLinks(target)] : [];
  if (isLink(source)) return [];
  return listFolder(source).flatMap((name) =>
    listOverwritten(path.join(source, name), path.join(target, name)),
  );
}

/** The path as git knows it. A link stands for itself. */
function locate(file: string): string {
  return isLink(file) ? path.join(resolveLinks(path.dirname(file)), path.basename(file)) : resolveLinks(file);
}

/** Where the content that earlier moves brought to `file` lies now, before the command has run. */
function traceBack(file: string, moves: readonly Move[]): string[] {
  const paths = new Set([file]);
  for (const { from, to } of moves.toReversed()) {
    for (const each of [...paths]) {
      if (isInside(each, to)) paths.add(from);
      else if (isInside(to, each)) paths.add(path.join(from, path.relative(to, each)));
    }
  }
  return [...paths].slice(1);
}

/** How the paths that an operand may stand for begin. With no known start, they lie in the worktree at hand. */
function getPrefixes(
  operand: string,
  { cwd, isCwdUnknown }: ExecAction,
  project: Repository | undefined,
): string[] {
  const [start = ""] = operand.split(UNKNOWN, 1);
  if (start === "" || (isCwdUnknown && !path.isAbsolute(start)))
    return [findRepository(cwd), project].flatMap((repository) =>
      repository ? path.join(repository.root, "/") : [],
    );
  if (isKnown(operand)) return [resolveLinks(path.resolve(cwd, operand))];
  // A placeholder stands for the unknown rest, so that `src/` and `src/a` both keep their last part.
  return [resolveLinks(path.resolve(cwd, start + UNKNOWN)).slice(0, -UNKNOWN.length)];
}

/** What is certain of an operand's last name: `dist` of `"$APP/dist"`, and `.log` of `*.log`. */
function getEnding(operand: string): string {
  const ending = path.basename(operand.replace(WILDCARDS, UNKNOWN)).split(UNKNOWN).at(-1) ?? "";
  return /^\.*$/.test(ending) ? "" : ending;
}
