import path from "node:path";
import { isKnown, UNKNOWN, type Action, type ExecAction } from "../../actions.ts";
import { findRepository, type Repository } from "../../../platform/git/repository.ts";
import { parseOptions, type ParsedOptions } from "../../../platform/process/parse-options.ts";
import { GLOBAL_OPTIONS, SUBCOMMAND_OPTIONS } from "./options.ts";

export interface GitCommand {
  subcommand: string;
  /** The words after the subcommand. */
  args: string[];
  options: ParsedOptions;
  /** The settings that the command line gives, by lower-case key. */
  config: Map<string, string>;
  env: Record<string, string>;
  /** Where git works, after each `-C`. May be `UNKNOWN`. */
  cwd: string;
  /** `--git-dir` or `GIT_DIR`, as given. */
  gitDir: string | undefined;
  /** `--work-tree` or `GIT_WORK_TREE`, as given. */
  workTree: string | undefined;
}

/** The git command that an action starts. Asking for help starts none. */
export function readGitAction(action: Action): GitCommand | undefined {
  if (action.kind !== "exec" || !/^git(?:-filter-repo)?$/.test(action.program)) return undefined;
  const args = action.program === "git" ? action.args : ["filter-repo", ...action.args];
  return readGitCommand({ ...action, args, cwd: action.isCwdUnknown ? UNKNOWN : action.cwd });
}

export function readGitCommand({
  args,
  env,
  cwd,
}: Pick<ExecAction, "args" | "env" | "cwd">): GitCommand | undefined {
  const global = parseOptions(args, GLOBAL_OPTIONS, { stopsAtOperand: true });
  const [subcommand, ...rest] = global.operands;
  if (subcommand === undefined || global.has("help", "version")) return undefined;
  const options = parseOptions(rest, SUBCOMMAND_OPTIONS.get(subcommand) ?? "", { isGit: true });
  if (options.has("help", "h")) return undefined;
  return {
    subcommand,
    args: rest,
    options,
    config: readConfig(global, env),
    env,
    cwd: global.getAll("C").reduce(resolveFolder, cwd),
    gitDir: global.get("git-dir") ?? env.GIT_DIR,
    workTree: global.get("work-tree") ?? env.GIT_WORK_TREE,
  };
}

/** The worktree that a command works on, where that can be known. */
export function findGitRepository({ cwd, gitDir }: GitCommand): Repository | undefined {
  const folder = gitDir === undefined ? cwd : resolveFolder(cwd, gitDir);
  return isKnown(folder) ? findRepository(folder) : undefined;
}

function resolveFolder(from: string, to: string): string {
  const isCertain = isKnown(to) && !to.includes("\0") && (isKnown(from) || path.isAbsolute(to));
  return isCertain ? path.resolve(from, to) : UNKNOWN;
}

/** The four ways to give a setting for one call, weakest first (git-config, "ENVIRONMENT"). */
function readConfig(global: ParsedOptions, env: Record<string, string>): Map<string, string> {
  const config = new Map<string, string>();
  const set = (key: string, value: string | undefined) => config.set(key.toLowerCase(), value ?? UNKNOWN);
  const split = (pair: string): [string, string] => {
    const [key = ""] = pair.split("=", 1);
    return [key, pair.slice(key.length + 1)];
  };

  for (const [name, key] of Object.entries(env)) {
    const index = /^GIT_CONFIG_KEY_(\d+)$/.exec(name)?.[1];
    if (Number(index) < Number(env.GIT_CONFIG_COUNT)) set(key, env[`GIT_CONFIG_VALUE_${index ?? ""}`]);
  }
  for (const [, first = "", value] of env.GIT_CONFIG_PARAMETERS?.matchAll(/'([^']*)'(?:='([^']*)')?/g) ??
    []) {
    if (value === undefined) set(...split(first));
    else set(first, value);
  }
  for (const pair of global.getAll("c")) set(...split(pair));
  for (const [key, name] of global.getAll("config-env").map(split)) set(key, env[name]);
  return config;
}
