import { isKnown, UNKNOWN, type Action, type ExecAction, type WriteAction } from "../../../agents/actions.ts";
import { readGitAction, type GitCommand } from "../../../agents/shell/git/command.ts";
import { readDiscard } from "../../../agents/shell/git/discards.ts";
import { getLinkStats, unlessForbidden } from "../../../platform/files/read.ts";

const REMOVERS = new Set(["rm", "unlink", "shred", "trash-put"]);
/** These expand the patterns that they are given. */
const GLOBBING_REMOVERS = new Set(["rimraf", "del-cli", "trash"]);

export const WILDCARDS = /[*?]+|\[.*\]|[!@+]?\(.*\)|\{.*\}/g;

/** Whether an action is worth asking git about. Every call pays for this, so it reads little and starts nothing. */
export function mayLoseWork(action: Action): boolean {
  if (action.kind === "delete") return !action.isMove;
  if (action.kind === "write") return replacesFile(action);
  if (action.kind === "change-within")
    return action.recursive === true && unlessForbidden(() => getLinkStats(action.folder)) !== undefined;
  if (action.kind !== "exec") return false;
  const git = readGitAction(action);
  if (git) return readDiscard(git) !== undefined || dropsHistory(git);
  if (action.program === "ln") return action.args.some((arg) => /^-[a-z]*f|^--force$/.test(arg));
  return listUnknownVictims(action).length > 0;
}

/** A move, a copy or an emptying over something that is there. Any other write is an edit. */
function replacesFile({ path, via, movedFrom, copiedFrom, revision, text }: WriteAction): boolean {
  const isReplacement = (movedFrom ?? copiedFrom ?? revision) !== undefined;
  return (
    (isReplacement || (via === "shell" && text === "")) &&
    Boolean(unlessForbidden(() => getLinkStats(path))?.size)
  );
}

/** The operands that a program deletes or overwrites, where the text does not tell which files they are. */
export function listUnknownVictims({ program, args, isCwdUnknown }: ExecAction): string[] {
  const isUnknown = (arg: string) => !isKnown(arg) || (isCwdUnknown === true && !arg.startsWith("/"));
  const operands = args.filter((arg) => !arg.startsWith("-"));
  if (REMOVERS.has(program)) return operands.filter(isUnknown);
  if (GLOBBING_REMOVERS.has(program))
    return operands.map((operand) => operand.replace(WILDCARDS, UNKNOWN)).filter(isUnknown);
  if (program === "patch") return args.some((arg) => /^-[a-z]*R|^--reverse$/.test(arg)) ? [UNKNOWN] : [];
  if (program === "mv") return operands.some(isUnknown) ? operands.slice(-1) : [];
  if (program !== "find" || !args.includes("-delete")) return [];
  const words = args.filter((arg) => !/^-[HLP]$/.test(arg));
  const starts = words.slice(
    0,
    words.findIndex((arg) => /^[-(!]/.test(arg)),
  );
  return (starts.length > 0 ? starts : ["."]).filter(isUnknown);
}

function dropsHistory({ subcommand, options: { has, operands } }: GitCommand): boolean {
  const [verb] = operands;
  if (has("dry-run")) return false;
  switch (subcommand) {
    case "stash":
      return verb === "drop" || verb === "clear";
    case "reflog":
      return verb === "delete" || verb === "expire" || verb === "drop";
    case "branch":
      return has("D", "M", "C") || (has("force") && has("delete", "move", "copy"));
    case "update-ref":
      return has("d");
    case "worktree":
      return verb === "remove";
    case "submodule":
      return has("force");
    case "filter-repo":
      return has("force") && !has("analyze");
    default:
      return false;
  }
}
