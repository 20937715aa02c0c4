import path from "node:path";
import { isKnown, type Action } from "../../../agents/actions.ts";
import type { GitCommand } from "../../../agents/shell/git/command.ts";
import {
  isCleanCertain,
  listCleaned,
  readDiscard,
  type Discard,
} from "../../../agents/shell/git/discards.ts";
import { getErrorMessage } from "../../../platform/errors.ts";
import { resolveLinks, toRelative } from "../../../platform/files/paths.ts";
import type { Repository } from "../../../platform/git/repository.ts";
import { listStashes, listUnsaved } from "../../../platform/git/unsaved.ts";
import { forecast, isInReach, listWritten, toPending, type Forecast } from "./forecast.ts";
import { isOutput } from "./output.ts";
import { findPlace, findRemovedWorktrees, makesRepository } from "./place.ts";

const MAX_NAMES = 3;
const DISCARDS = "throws away every uncommitted change, the person's too, and git cannot bring them back.";
const INSTEAD_OF_DISCARDING =
  "Restore the files that you changed by name (`git restore <file>`), or set the work aside with `git stash`.";

/** A project's own `clean` script knows its output better than that list, and is trusted with all but these. */
const SECRETS = /(?:^|\/)\.env(?:\.[^/]+)?$/;

/** A command that takes all of something. */
interface Sweep {
  message: string;
  /** Names what would be lost. */
  listLosses: (repository: Repository) => string[];
}

/** Why a git command is refused: it takes a whole tree's work or the history, and there is some to lose. */
export function describeSweep(
  git: GitCommand,
  earlier: readonly Action[],
  { script }: Action,
): string | undefined {
  const sweep = readSweep(git, earlier, script !== undefined);
  const place = sweep && findPlace(git, earlier);
  if (!sweep || place === "new") return undefined;
  // `cd "$SCRATCH" && git init`. Should that be the project after all, a copy is kept.
  if (!isKnown(git.cwd) && (git.subcommand === "worktree" || earlier.some(makesRepository))) return undefined;
  if (!place)
    return `${sweep.message} The command does not tell which repository it works on, so what it would lose is unknown.`;
  try {
    const losses = [...new Set(sweep.listLosses(place))];
    const more = losses.length > MAX_NAMES ? ` and ${losses.length - MAX_NAMES} more` : "";
    return losses.length > 0
      ? `${sweep.message} At stake: ${losses.slice(0, MAX_NAMES).join(", ")}${more}.`
      : undefined;
  } catch (error) {
    return `${sweep.message} What it would lose is unknown: ${getErrorMessage(error)}`;
  }
}

function readSweep(git: GitCommand, earlier: readonly Action[], isScripted: boolean): Sweep | undefined {
  const { subcommand, options } = git;
  const [verb, name = ""] = options.operands;
  const foresee = (repository: Repository): Forecast => {
    const unsaved = listUnsaved(repository.root).map(toPending);
    const state = forecast([...unsaved, ...listWritten(earlier, repository)], earlier, repository);
    return { ...state, hasPopped: state.hasPopped && listStashes(repository.root).length > 0 };
  };

  if (subcommand === "filter-repo") {
    return {
      message:
        "`git filter-repo --force` rewrites every commit, resets the tree and empties the reflog, so git can bring nothing back. Run it in a fresh clone, where it needs no force, and let the person review the result.",
      listLosses: ({ root }) => [`the history of ${root}`],
    };
  }
  if (subcommand === "stash" && verb === "clear") {
    return {
      message:
        "`git stash clear` drops every stash, the person's and those of other worktrees too. Find yours with `git stash list`, and drop it alone with `git stash drop <stash>`.",
      listLosses: (repository) => [
        ...listStashes(repository.root).map(({ message }) => `"${message}"`),
        ...foresee(repository).stashed.flatMap((files) => files.map(({ file }) => file)),
      ],
    };
  }
  if (subcommand === "worktree" && options.has("force") && isKnown(name)) {
    return {
      message: `\`git worktree remove --force\` deletes the uncommitted work in ${name}, and git cannot bring it back. Commit it there, or set it aside with \`git stash -u\`, and then remove the worktree.`,
      listLosses: (repository) =>
        findRemovedWorktrees(git, repository).flatMap((worktree) =>
          listFiles(foresee(worktree), "tracked", "untracked"),
        ),
    };
  }

  const discard = readDiscard(git);
  if (discard && subcommand === "clean") {
    // In a folder that is unknown, a bare `git clean -f` may well be at the root.
    const isWholeTree =
      discard.isWholeTree || (options.has("force") && verb === undefined && !isKnown(git.cwd));
    if (!isWholeTree && !(options.has("x", "X") && isCleanCertain(git))) return undefined;
    return {
      message:
        "`git clean -f` deletes untracked files, the person's too, and git cannot bring them back. List them with `git clean -n`, then remove the ones that you made by name.",
      listLosses: (repository) =>
        listCleanLosses(git, repository, isWholeTree ? foresee(repository) : undefined, isScripted),
    };
  }
  if (!discard?.isWholeTree) return undefined;
  return {
    message:
      subcommand === "reset"
        ? `\`git reset --hard\` ${DISCARDS} ${INSTEAD_OF_DISCARDING} To move the branch and keep them, use \`git reset --keep <commit>\`.`
        : `This \`git ${subcommand}\` ${DISCARDS} ${INSTEAD_OF_DISCARDING}`,
    listLosses: (repository) => listFiles(foresee(repository), discard.reach),
  };
}

function listFiles({ pending, hasPopped }: Forecast, ...reaches: Discard["reach"][]): string[] {
  const files = pending.filter((each) => reaches.some((reach) => isInReach(each, reach)));
  return files.map(({ file }) => file).concat(hasPopped ? "the stash that this command pops" : []);
}

/**
 * Git's dry run tells what its options spare, and the forecast what will be untracked by then. Without a forecast,
 * only ignored files count: no copy holds those, so they go only when named.
 */
function listCleanLosses(
  git: GitCommand,
  { root }: Repository,
  state: Forecast | undefined,
  isScripted: boolean,
): string[] {
  const { has, operands } = git.options;
  const cwd = resolveLinks(git.cwd);
  const cleaned = listCleaned({ ...git, cwd })?.map((file) => toRelative(root, file)) ?? ["."];
  const named = new Set(state ? [] : operands.map((name) => toRelative(root, path.resolve(cwd, name))));
  const isWithin = (folder: string, file: string) => folder === "." || `${file}/`.startsWith(`${folder}/`);
  const now = listUnsaved(root).flatMap(({ file, isUntracked }) => (isUntracked ? file : []));
  const wasUntracked = new Set(now);
  const untracked = (state && !has("X") ? listFiles(state, "untracked") : []).filter(
    (file) => !wasUntracked.has(file) || cleaned.some((name) => isWithin(name, file)),
  );
  const ignored = (has("x", "X") ? cleaned : []).filter(
    (name) =>
      (isScripted ? SECRETS.test(name) : !isOutput(name)) &&
      !named.has(name) &&
      !now.some((file) => isWithin(name, file)),
  );
  return [...untracked, ...ignored];
}
