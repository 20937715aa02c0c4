import path from "node:path";
import { UNKNOWN } from "../../actions.ts";
import { getCurrentBranch } from "../../../platform/git/repository.ts";
import type { Invocation } from "../invocation.ts";
import { move } from "./files.ts";
import { applyDiff } from "./patches.ts";
import type { Stream } from "../stream.ts";
import { expandGlob } from "../words/glob.ts";
import { quote } from "../words/pattern.ts";
import { askGit } from "../git/ask.ts";
import { findGitRepository, readGitCommand, type GitCommand } from "../git/command.ts";
import { BUILT_IN_SUBCOMMANDS } from "../git/options.ts";
import { isCleanCertain, listCleaned } from "../git/discards.ts";
import { readRestoration, toPlainPath } from "../git/pathspecs.ts";

/** Replaces an alias with what it stands for. */
export function gitWrapper(call: Invocation): Stream | undefined {
  const git = readGitCommand(call);
  if (!git || BUILT_IN_SUBCOMMANDS.has(git.subcommand) || !/^[a-z][\w-]*$/i.test(git.subcommand))
    return undefined;
  const key = `alias.${git.subcommand.toLowerCase()}`;
  const alias = git.config.get(key) ?? askGit(git.cwd, ["config", "--get", key]);
  if (alias === undefined || alias.split(" ", 1)[0] === git.subcommand) return undefined;

  const isShell = alias.startsWith("!");
  if (isShell)
    return call.runScript(`${alias.slice(1)} "$@"`, {
      args: git.args,
      cwd: findGitRepository(git)?.root ?? UNKNOWN,
    });
  const before = call.args.slice(0, -git.args.length - 1).map((arg) => `'${arg.replaceAll("'", "'\\''")}'`);
  return call.runScript(`git ${before.join(" ")} ${alias} "$@"`, { args: git.args });
}

/** The files that git changes by name, the commands that it runs, and the answers that lead to a path or a branch. */
export function gitProgram(outer: Invocation): Stream | undefined {
  const git = readGitCommand(outer);
  if (!git) return undefined;
  const { effects } = outer;
  const { has, get, getAll, operands } = git.options;
  const call: Invocation = {
    ...outer,
    cwd: git.cwd,
    resolve: (operand) => effects.resolve(git.cwd, operand),
  };
  const getScope = (file: string) => (effects.getType(file) === "folder" ? { recursive: true } : {});

  switch (git.subcommand) {
    case "checkout":
    case "restore": {
      const { revision, pathspecs = [] } = readRestoration(git) ?? {};
      for (const file of resolvePathspecs(call, git, pathspecs)) {
        effects.write(file, { via: "git", ...getScope(file), ...(revision !== undefined && { revision }) });
      }
      break;
    }
    case "rm":
      if (has("dry-run", "cached")) break;
      for (const file of resolvePathspecs(call, git, operands))
        effects.delete(file, { via: "git", ...getScope(file) });
      break;
    case "clean":
      for (const file of (isCleanCertain(git) && listCleaned(git)) || [])
        effects.delete(file, getScope(file));
      break;
    case "mv":
      if (!has("dry-run")) move(call, git.options, "git");
      return undefined;
    case "apply":
      if (has("check", "stat", "numstat", "summary", "cached", "include", "exclude") && !has("apply")) break;
      for (const input of operands.length > 0 ? operands : ["-"]) {
        const cwd = call.resolve(get("directory") ?? ".") ?? UNKNOWN;
        applyDiff(call, input, { cwd, strip: get("p") ?? "1", isReversed: has("reverse") });
      }
      break;
    case "config":
      // Setting one key is judged by that key. An editor can set any.
      if (has("edit") || operands[0] === "edit") {
        effects.write(
          call.resolve(get("file")) ?? findGitRepository(git)?.commonDir.concat(path.sep, "config"),
        );
      }
      break;
    case "rebase":
      for (const script of getAll("exec")) call.runScript(script, { cwd: git.cwd });
      break;
    case "submodule": {
      const at = git.args.indexOf("foreach");
      const words = git.args.slice(at + 1).filter((word) => word !== "--recursive");
      if (at !== -1) call.runScript(words.join(" "), { cwd: UNKNOWN });
      break;
    }
    case "rev-parse":
    case "branch":
    case "symbolic-ref":
      return () => `${answer(git) ?? UNKNOWN}\n`;
    case "diff":
    case "log":
    case "show":
      if (git.args.includes("--no-index")) for (const name of operands) effects.read(call.resolve(name));
      effects.write(call.resolve(get("output")));
      return undefined;
    case "add":
    case "status":
      return undefined;
  }
  effects.isDiskStale = true;
  return undefined;
}

function resolvePathspecs({ effects, resolve }: Invocation, git: GitCommand, pathspecs: string[]): string[] {
  // With an exclusion, what is left of a folder cannot be said by its path.
  const hasExclusion = pathspecs.some((pathspec) => /^:(?:\/?[!^]|\(.*exclude)/.test(pathspec));
  return pathspecs.flatMap((pathspec) => {
    const plain = toPlainPath(pathspec, pathspec.startsWith(":") ? findGitRepository(git)?.root : undefined);
    const names =
      plain === undefined ? [] : expandGlob(plain.split("*").map(quote).join("*"), git.cwd, effects);
    const files = names.flatMap((name) => resolve(name) ?? []);
    return hasExclusion ? files.filter((file) => effects.getType(file) !== "folder") : files;
  });
}

function answer(git: GitCommand): string | undefined {
  const repository = findGitRepository(git);
  if (!repository) return undefined;
  switch ([git.subcommand, ...git.args].join(" ")) {
    case "rev-parse --show-toplevel":
      return repository.root;
    case "rev-parse --git-dir":
    case "rev-parse --absolute-git-dir":
      return repository.gitDir;
    case "rev-parse --git-common-dir":
      return repository.commonDir;
    case "rev-parse --git-path hooks":
      return path.join(repository.commonDir, "hooks");
    case "rev-parse --abbrev-ref HEAD":
    case "symbolic-ref --short HEAD":
    case "branch --show-current":
      return getCurrentBranch(repository);
    default:
      return undefined;
  }
}
