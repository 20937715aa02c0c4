import { homedir } from "node:os";
import path from "node:path";
import { isKnown, type Action, type ExecAction } from "../../../agents/actions.ts";
import { askGit } from "../../../agents/shell/git/ask.ts";
import { findGitRepository, readGitCommand, type GitCommand } from "../../../agents/shell/git/command.ts";
import { isInside } from "../../../platform/files/paths.ts";
import { readSource } from "../../../platform/files/read.ts";
import { isFromSetupScript, isHookSetup } from "../support/hook-setup.ts";
import { findSwitch } from "./variables.ts";

/** The subcommands that run a hook which can refuse them. */
const GATED_SUBCOMMANDS = new Set("commit push merge pull rebase am cherry-pick revert".split(" "));

const INCLUDE_KEY = /^include(?:if\..*)?\.path$/;
/** What a file of settings could turn hooks off with. */
const RISKY_SETTING = /hookspath|\[\s*include|no-veri/i;

/** Why a git command skips the hooks, or turns them off for later ones. */
export function describeGit(
  git: GitCommand,
  action: ExecAction,
  actions: readonly Action[],
): string | undefined {
  const { subcommand, options, config, env } = git;
  if (subcommand === "config") return describeSetting(git, action, actions);
  if (!GATED_SUBCOMMANDS.has(subcommand) || options.has("dry-run", "abort", "quit")) return undefined;
  const skips = `skips the checks that this repository runs on \`git ${subcommand}\`.`;
  if (options.has("no-verify")) return `\`--no-verify\`${subcommand === "commit" ? " (`-n`)" : ""} ${skips}`;
  if (changesHooksPath(git, config.get("core.hookspath"))) return `Setting \`core.hooksPath\` ${skips}`;
  for (const [key, file] of config) {
    if (INCLUDE_KEY.test(key) && mayChangeHooks(readSettings(git.cwd, file, actions)))
      return `\`include.path\` brings in settings that can replace the hooks, which ${skips}`;
  }
  const variable =
    findSwitch({ env, cwd: isKnown(git.cwd) ? git.cwd : action.cwd }) ??
    // Unlike an include, these often name a file that is not there, to keep the person's settings out.
    ["GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM"].find((name) =>
      /hookspath/i.test(readSettings(git.cwd, env[name], actions) ?? ""),
    );
  return variable === undefined ? undefined : `Setting \`${variable}\` ${skips}`;
}

/** `git config` in its old form (`--unset key`) and its new one (`unset key`). */
function describeSetting(
  git: GitCommand,
  action: ExecAction,
  actions: readonly Action[],
): string | undefined {
  const { has, operands } = git.options;
  const hasVerb = /^[a-z-]+$/.test(operands[0] ?? "") && !has("remove-section", "rename-section");
  const is = (...verbs: string[]) => has(...verbs) || (hasVerb && verbs.includes(operands[0] ?? ""));
  const [name = "", value] = operands.slice(hasVerb ? 1 : 0);
  const key = name.toLowerCase();
  if (is("get", "get-all", "get-regexp", "get-urlmatch", "list")) return undefined;

  const repository = findGitRepository(git);
  const isUnset = is("unset", "unset-all");
  const isRemoval =
    (key === "core.hookspath" && isUnset) || (key === "core" && is("remove-section", "rename-section"));
  const setsUp = (folder: string | undefined) =>
    isFromSetupScript(action) &&
    repository !== undefined &&
    isInside(repository.root, path.resolve(folder ?? repository.root, value ?? ""));
  const turnsOff = isRemoval
    ? !isHookSetup(action, actions)
    : key === "core.hookspath" && !(value && setsUp(repository?.root)) && changesHooksPath(git, value);
  if (turnsOff) {
    return "Changing `core.hooksPath` turns off the hooks that are installed now, for every later commit and push.";
  }
  if (INCLUDE_KEY.test(key) && value !== undefined && !isUnset) {
    // An included path starts from the file that names it.
    const folder = has("global") ? homedir() : (repository?.commonDir ?? git.cwd);
    return !setsUp(folder) && mayChangeHooks(readSettings(folder, value, actions))
      ? `\`${name}\` brings in settings that can replace the hooks, for every later commit and push.`
      : undefined;
  }
  const aliased = key.startsWith("alias.") ? value?.replace(/^!\s*git /, "").split(/\s+/) : undefined;
  const command = aliased && readGitCommand({ args: aliased, env: {}, cwd: git.cwd });
  const isBypass =
    command && command.subcommand !== "config" && describeGit(command, action, actions) !== undefined;
  return isBypass
    ? `The alias \`${name}\` would skip this repository's git hooks whenever it is used.`
    : undefined;
}

/** A set-up script may set the path that is set already. */
function changesHooksPath(git: GitCommand, value: string | undefined): boolean {
  return value !== undefined && askGit(git.cwd, ["config", "--get", "core.hooksPath"]) !== value;
}

/** A file that cannot be read now may hold anything by the time git reads it. */
function mayChangeHooks(settings: string | undefined): boolean {
  return settings === undefined || RISKY_SETTING.test(settings);
}

/** A file of git settings, as the command line leaves it. */
function readSettings(
  folder: string,
  name: string | undefined,
  actions: readonly Action[],
): string | undefined {
  if (name === undefined || !isKnown(folder + name)) return undefined;
  const file = path.resolve(folder, name.replace(/^~(?=\/)/, homedir));
  const write = actions.findLast((action) => action.kind === "write" && action.path === file);
  return write?.kind === "write" ? write.text : readSource(file);
}
