import path from "node:path";
import { isKnown, type Action, type ReadAction, type Search } from "../../../agents/actions.ts";
import { askGit } from "../../../agents/shell/git/ask.ts";
import type { GitCommand } from "../../../agents/shell/git/command.ts";
import { findSecretKind, holdsSecretValue, mayBeSecret } from "../../../analysis/secret-files.ts";
import { isInside, resolveLinks, toRelative } from "../../../platform/files/paths.ts";
import { readStart } from "../../../platform/files/read.ts";
import { findRepository } from "../../../platform/git/repository.ts";
import { splitNul } from "../../../platform/git/run.ts";
import { createGlobMatcher } from "../../../platform/globs.ts";
import type { Verdict } from "../../guard.ts";
import type { Origin } from "./origin.ts";

const READ_LENGTH = 64 * 1024;
const MAX_LINE_LENGTH = 300;

const WORDING = {
  environment: {
    what: "holds secret settings",
    advice:
      "Read its example file, or list the names alone with `grep -o '^[A-Z0-9_]*='`. A program may load it for itself. If a value must be checked or changed, ask the person.",
  },
  key: { what: "is a private key", advice: "Give its path to the program that needs it, or ask the person." },
  credentials: {
    what: "holds credentials",
    advice:
      "Let the program that owns it use it, such as through its `whoami` or `status` command, or ask the person.",
  },
};

/** What secret a file holds. One that is committed is known to everyone who has the repository. */
function findSecret({ file, isAboutToBeWritten }: Origin) {
  const real = resolveLinks(file);
  const text = readStart(real, READ_LENGTH);
  if (text === undefined && !isAboutToBeWritten) return undefined;
  const kind = findSecretKind(real, text) ?? findSecretKind(file, text);
  const root = findRepository(real)?.root;
  if (
    kind === undefined ||
    (root && askGit(root, ["cat-file", "-e", `HEAD:${toRelative(root, real)}`]) !== undefined)
  )
    return undefined;
  return kind;
}

const show = (file: string, cwd: string) => (isInside(cwd, file) ? toRelative(cwd, file) : file);

export function judgeRead({ shows }: ReadAction, origin: Origin, cwd: string): Verdict | undefined {
  const kind = findSecret(origin);
  // Only a file of `name=value` lines has names to show.
  const hasNames = kind === "environment" || /(?:npmrc|pypirc|[\\/]credentials)$/.test(origin.file);
  if (kind === undefined || (shows === "names" && hasNames)) return undefined;
  const { what, advice } = WORDING[kind];
  const message = `${show(origin.file, cwd)} ${what}, which must stay out of the conversation. ${advice}`;
  return { outcome: "blocked", path: origin.file, message };
}

/** A search of a folder is stopped only where it would print a secret. */
export function judgeSearch(
  read: ReadAction,
  files: string[],
  actions: readonly Action[],
  cwd: string,
): Verdict | undefined {
  const { search, shows } = read;
  const isFiltered = actions
    .slice(actions.indexOf(read))
    .some(
      (each) =>
        each.kind === "exec" && each.program === "grep" && each.args.some((arg) => /^-\w*v/.test(arg)),
    );
  if (!search || shows !== undefined || isFiltered) return undefined;
  const file = files.find(
    (each) =>
      isReached(search, toRelative(read.path, each)) &&
      printsSecret(search, each) &&
      findSecret({ file: each }),
  );
  if (file === undefined) return undefined;
  const message = `This search would print a secret from ${show(file, cwd)} into the conversation. Leave that file out, or search with \`git grep\`.`;
  return { outcome: "blocked", path: file, message };
}

function isReached({ include, exclude }: Search, file: string): boolean {
  const isMatch = (globs: string[], names: string[]) => names.some(createGlobMatcher(globs.filter(Boolean)));
  return (
    (include.length === 0 || isMatch(include, [file, path.basename(file)])) &&
    !isMatch(exclude, [file, ...file.split("/")])
  );
}

function printsSecret({ patterns, ignoresCase, include }: Search, file: string): boolean {
  const lines = (readStart(file, READ_LENGTH) ?? "")
    .split(/\r?\n/)
    .map((line) => line.slice(0, MAX_LINE_LENGTH));
  const secrets = include.length > 0 ? lines.filter(Boolean) : lines.filter(holdsSecretValue);
  return patterns.some((pattern) => {
    // Such a pattern could take for ever to match.
    if (/\)[*+{]/.test(pattern) || pattern.split(/[*+?{]/).length > 4) return false;
    try {
      const expression = new RegExp(pattern, ignoresCase ? "i" : "");
      return secrets.some((line) => expression.test(line));
    } catch {
      // It is in a dialect that JavaScript does not have.
      return false;
    }
  });
}

export function judgeForcedAdd(
  git: GitCommand,
  actions: readonly Action[],
  cwd: string,
): Verdict | undefined {
  const { has, operands } = git.options;
  const pathspecs = operands.length === 0 && has("all", "A") ? [":/"] : operands.filter(isKnown);
  if (has("dry-run", "update") || pathspecs.length === 0 || !isKnown(git.cwd)) return undefined;
  const untracked = splitNul(
    askGit(git.cwd, ["ls-files", "-z", "--others", "--exclude=node_modules", "--", ...pathspecs]),
  );
  const named = pathspecs.map((name) => path.resolve(git.cwd, name));
  const written = actions.flatMap((each) =>
    each.kind === "write" && named.includes(each.path) ? each.path : [],
  );
  const file = [...untracked.map((name) => path.resolve(git.cwd, name)), ...written].find(
    (each) => mayBeSecret(each) && findSecret({ file: each, isAboutToBeWritten: true }),
  );
  if (file === undefined) return undefined;
  const message = `This would force ${show(file, cwd)} into a commit, and its secrets would stay in the history. Add the other files by name, and commit an example without values in its place.`;
  return { outcome: "blocked", path: file, message };
}
