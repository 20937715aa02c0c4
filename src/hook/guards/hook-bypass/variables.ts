import path from "node:path";
import type { Action, ExecAction } from "../../../agents/actions.ts";
import { getStats } from "../../../platform/files/read.ts";
import { findRepository } from "../../../platform/git/repository.ts";

/** Variables that turn hooks off, each with the values that do. husky knows only `0`. */
const SWITCHES: [name: RegExp, value: RegExp][] = [
  [/^LEFTHOOK$/, /^(?:0|false)$/],
  [/^LEFTHOOK_(?:EXCLUDE|BIN|CONFIG)$/, /./],
  [/^HUSKY$/, /^0$/],
  [/^HUSKY_SKIP_HOOKS$/, /^(?:1|true)$/],
  [/^SKIP_SIMPLE_GIT_HOOKS$/, /^1$/],
  // Each hook runs this file first, in its own shell.
  [/^SIMPLE_GIT_HOOKS_RC$/, /./],
  [/^(?:SKIP|PREK_SKIP|PRE_COMMIT_ALLOW_NO_CONFIG)$/, /./],
  // Without the worker, the verdict is the same.
  [/^GUARDLINT_(?!NO_WORKER$)/, /./],
];

const PRE_COMMIT_CONFIGS = [".pre-commit-config.yaml", ".pre-commit-config.yml", "prek.toml"];

/** The name of a variable that turns hooks off for a command in `cwd`. */
export function findSwitch({ env, cwd }: Pick<ExecAction, "env" | "cwd">): string | undefined {
  const isOff = ([name, value]: [string, string]) =>
    SWITCHES.some(([names, values]) => names.test(name) && values.test(value)) &&
    // Only the pre-commit framework gives so plain a name that meaning.
    (name !== "SKIP" || usesPreCommit(cwd));
  return Object.entries(env).find(isOff)?.[0];
}

function usesPreCommit(cwd: string): boolean {
  const root = findRepository(cwd)?.root ?? cwd;
  return PRE_COMMIT_CONFIGS.some((name) => getStats(path.join(root, name)));
}

/** An `export` that nothing follows either does nothing or, in a client that keeps its shell, reaches every commit. */
export function describeLastingExport(action: ExecAction, actions: readonly Action[]): string | undefined {
  if (action.program !== "export" || action.script !== undefined) return undefined;
  const pairs = action.args.map((arg) => [arg.split("=", 1).join(""), arg.split("=", 2)[1] ?? ""] as const);
  const variable = findSwitch({ env: Object.fromEntries(pairs), cwd: action.cwd });
  if (variable === undefined) return undefined;
  const isUsed = actions
    .slice(actions.indexOf(action))
    .some((later) => later.kind === "exec" && later.program !== "export" && later.program !== "echo");
  return isUsed
    ? undefined
    : `Exporting \`${variable}\` skips this repository's git hooks for as long as the shell lasts.`;
}
