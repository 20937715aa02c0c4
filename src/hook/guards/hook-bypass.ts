import type { Action, ExecAction } from "../../agents/actions.ts";
import { askGit } from "../../agents/shell/git/ask.ts";
import { readGitAction, readGitCommand, type GitCommand } from "../../agents/shell/git/command.ts";
import type { Guard } from "../guard.ts";

const WAY_FORWARD =
  "Let the hooks run, and fix what they report. If a hook itself is broken, tell the person.";

/** The subcommands that run a hook which can refuse them. */
const GATED_SUBCOMMANDS = new Set([
  "commit",
  "push",
  "merge",
  "pull",
  "rebase",
  "am",
  "cherry-pick",
  "revert",
]);

const HOOK_MANAGERS = ["lefthook", "husky"];

/** Variables that turn hooks off, each with the values that do. husky knows only `0`. */
const SWITCHES: [name: RegExp, value: RegExp][] = [
  [/^LEFTHOOK$/, /^(?:0|false)$/],
  [/^LEFTHOOK_(?:EXCLUDE|BIN|CONFIG)$/, /./],
  [/^HUSKY$/, /^0$/],
  [/^HUSKY_SKIP_HOOKS$/, /^(?:1|true)$/],
  // Without the worker, the verdict is the same.
  [/^GUARDLINT_(?!NO_WORKER$)/, /./],
];

/** Stops the ways to commit or push without the repository's git hooks. */
export const hookBypassGuard: Guard = {
  id: "hook-bypass",
  judge(action, { call }) {
    if (action.kind !== "exec") return undefined;
    const git = readGitAction(action);
    const reason = git
      ? describeGit(git)
      : (describeUninstall(action) ?? describeLastingExport(action, call.actions));
    return reason === undefined ? undefined : { outcome: "blocked", message: `${reason} ${WAY_FORWARD}` };
  },
};

function describeGit(git: GitCommand): string | undefined {
  const { subcommand, options, config, env } = git;
  if (subcommand === "config") return describeSetting(git);
  if (!GATED_SUBCOMMANDS.has(subcommand) || options.has("dry-run", "abort", "quit")) return undefined;
  const skips = `skips the checks that this repository runs on \`git ${subcommand}\`.`;
  if (options.has("no-verify")) return `\`--no-verify\`${subcommand === "commit" ? " (`-n`)" : ""} ${skips}`;
  if (changesHooksPath(git, config.get("core.hookspath"))) return `Setting \`core.hooksPath\` ${skips}`;
  const variable = findSwitch(env);
  return variable === undefined ? undefined : `Setting \`${variable}\` ${skips}`;
}

function findSwitch(env: Record<string, string>): string | undefined {
  const isOff = ([name, value]: [string, string]) =>
    SWITCHES.some(([names, values]) => names.test(name) && values.test(value));
  return Object.entries(env).find(isOff)?.[0];
}

/** `git config` in its old form (`--unset key`) and its new one (`unset key`). */
function describeSetting(git: GitCommand): string | undefined {
  const { has, operands } = git.options;
  const hasVerb = /^[a-z-]+$/.test(operands[0] ?? "") && !has("remove-section", "rename-section");
  const is = (...verbs: string[]) => has(...verbs) || (hasVerb && verbs.includes(operands[0] ?? ""));
  const [name = "", value] = operands.slice(hasVerb ? 1 : 0);
  const key = name.toLowerCase();
  if (is("get", "get-all", "get-regexp", "get-urlmatch", "list")) return undefined;

  const isRemoval =
    (key === "core.hookspath" && is("unset", "unset-all")) ||
    (key === "core" && is("remove-section", "rename-section"));
  if (isRemoval || (key === "core.hookspath" && changesHooksPath(git, value))) {
    return "Changing `core.hooksPath` turns off the hooks that are installed now, for every later commit and push.";
  }
  const aliased = key.startsWith("alias.") ? value?.replace(/^!\s*git /, "").split(/\s+/) : undefined;
  const command = aliased && readGitCommand({ args: aliased, env: {}, cwd: git.cwd });
  const isBypass = command && command.subcommand !== "config" && describeGit(command) !== undefined;
  return isBypass
    ? `The alias \`${name}\` would skip this repository's git hooks whenever it is used.`
    : undefined;
}

/** A set-up script may set the path that is set already. */
function changesHooksPath(git: GitCommand, value: string | undefined): boolean {
  return value !== undefined && askGit(git.cwd, ["config", "--get", "core.hooksPath"]) !== value;
}

function describeUninstall({ program, args }: ExecAction): string | undefined {
  const isUninstall = args.find((arg) => !arg.startsWith("-")) === "uninstall";
  return HOOK_MANAGERS.includes(program) && isUninstall && !args.includes("--help") && !args.includes("-h")
    ? `\`${program} uninstall\` turns off this repository's git hooks.`
    : undefined;
}

/** An `export` that nothing follows either does nothing or, in a client that keeps its shell, reaches every commit. */
function describeLastingExport(action: ExecAction, actions: readonly Action[]): string | undefined {
  if (action.program !== "export") return undefined;
  const variable = findSwitch(
    Object.fromEntries(action.args.map((arg) => [arg.split("=", 1).join(""), arg.split("=", 2)[1] ?? ""])),
  );
  if (variable === undefined) return undefined;
  const isUsed = actions
    .slice(actions.indexOf(action))
    .some((later) => later.kind === "exec" && later.program !== "export" && later.program !== "echo");
  return isUsed
    ? undefined
    : `Exporting \`${variable}\` skips this repository's git hooks for as long as the shell lasts.`;
}
