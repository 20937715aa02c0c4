import type { Action, ExecAction } from "../../../agents/actions.ts";
import { readPackageCommand } from "../../../agents/shell/package-managers.ts";
import { parseOptions } from "../../../platform/process/parse-options.ts";
import { HOOK_MANAGERS, isFromSetupScript, isHookSetup } from "../support/hook-setup.ts";
import { findSwitch } from "./variables.ts";

/** Programs that commit or push through git, and so run its hooks. */
const COMMITTERS = new Set(
  "standard-version commit-and-tag-version release-it bumpp np semantic-release cz git-cz".split(" "),
);

/** How `npm version` and its kin are told to pass `--no-verify` on. */
const SKIPS_HOOKS =
  /^--(?:no-verify|no-commit-hooks|commit-hooks=false|git\.(?:commit|push)Args=.*--no-verify.*)$/;
const MAKES_NO_COMMIT = /^(?:--(?:no-git-tag-version|git-tag-version=false|no-commit|no-git|help)|-h)$/;

/** Why a program that commits on git's behalf would do so without the hooks. */
export function describeCommitter(action: ExecAction): string | undefined {
  const { args, env } = action;
  const name = getCommitter(action);
  if (name === undefined || args.some((arg) => MAKES_NO_COMMIT.test(arg))) return undefined;
  const setting = Object.keys(env).find(
    (key) => /^npm_config_commit_hooks$/i.test(key) && env[key] === "false",
  );
  const variable = setting ?? findSwitch(action);
  const option = args.find((arg) => SKIPS_HOOKS.test(arg));
  const cause = option ? `\`${option}\`` : variable && `Setting \`${variable}\``;
  return cause && `${cause} skips the checks that this repository runs on the commit that \`${name}\` makes.`;
}

function getCommitter(action: ExecAction): string | undefined {
  const { program, args } = action;
  // `npm version` commits even with `--dry-run`, and alone it only prints.
  if (args.includes("version") && readPackageCommand(action)?.verb === "version") {
    const isBump =
      program === "yarn" || args.slice(args.indexOf("version") + 1).some((arg) => arg !== "--json");
    return isBump ? `${program} version` : undefined;
  }
  if (args.includes("--dry-run")) return undefined;
  if (program === "lerna")
    return /^(?:version|publish)$/.test(args[0] ?? "") ? `lerna ${args[0] ?? ""}` : undefined;
  return COMMITTERS.has(program) ? program : undefined;
}

/** Why a call of a hook manager would leave the repository without the hooks that it has. */
export function describeManager(action: ExecAction, actions: readonly Action[]): string | undefined {
  const { program, args } = action;
  if (!HOOK_MANAGERS.has(program)) return undefined;
  const { has, get, operands } = parseOptions(args, "h|help c|config= t|hook-type= color=");
  if (has("help")) return undefined;
  if (operands[0] === "uninstall") {
    return isHookSetup(action, actions)
      ? undefined
      : `\`${program} uninstall\` turns off this repository's git hooks.`;
  }
  const config =
    program === "simple-git-hooks" ? operands[0] : operands[0] === "install" ? get("config") : undefined;
  const isUsual =
    config === undefined || /^(?:\.\/)?\.?(?:simple-git-hooks|pre-commit-config)\.\w+$/.test(config);
  return isUsual || isFromSetupScript(action)
    ? undefined
    : `This replaces the repository's git hooks with those of ${config}.`;
}
