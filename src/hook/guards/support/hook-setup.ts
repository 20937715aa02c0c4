import type { Action } from "../../../agents/actions.ts";

export const HOOK_MANAGERS = new Set(["lefthook", "husky", "simple-git-hooks", "pre-commit", "prek"]);

/** `prepare`, `postinstall`, `setup`, `hooks:install` and the like. */
const SETUP_NAME = /prepare|(?<!un)install|set-?up|bootstrap|init|enable|^(?:git[-:]?)?hooks$|^husky$/i;

/** Whether an action comes from a package.json script whose job is to set the project up. */
export function isFromSetupScript({ script, outerScripts = [] }: Action): boolean {
  return script !== undefined && [script, ...outerScripts].some((name) => SETUP_NAME.test(name));
}

/** Whether a change to the git hooks is part of installing them, by a script that is there for that. */
export function isHookSetup(action: Action, actions: readonly Action[]): boolean {
  if (!isFromSetupScript(action)) return false;
  const at = actions.indexOf(action);
  if (action.kind === "write") return action.text === undefined || !doesNothing(action.text);
  if (action.kind === "chmod") {
    const chmod = actions.slice(0, at).findLast((each) => each.kind === "exec");
    return !chmod?.args.some((mode) => /^[ugoa]*-[rw]*x|^0?[0246]\d\d$/.test(mode));
  }
  // What it takes away, it must go on to replace.
  return action.kind === "change-within" || actions.slice(at + 1).some(installsHooks);
}

function doesNothing(hook: string): boolean {
  return hook.split("\n").every((line) => /^(?:#.*|exit(?: 0)?|true|:)?$/.test(line.trim()));
}

function installsHooks(action: Action): boolean {
  if (action.kind === "write") return /[\\/](?:hooks|\.husky)(?:[\\/]|$)/.test(action.path);
  if (action.kind !== "exec") return false;
  if (action.program === "git") return /^core\.hookspath$/i.test(action.args.at(-2) ?? "");
  return HOOK_MANAGERS.has(action.program) && !action.args.includes("uninstall");
}
