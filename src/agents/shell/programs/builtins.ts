import path from "node:path";
import { isKnown, UNKNOWN } from "../../actions.ts";
import type { Invocation, Program } from "../invocation.ts";
import { parseOptions } from "../../../platform/process/parse-options.ts";
import { EMPTY_STREAM } from "../stream.ts";

/** The builtins that change the shell itself. */
export const BUILTINS: Record<string, Program> = {
  cd(call) {
    const [target = getVariable(call, "HOME")] = parseOptions(call.args, "").operands;
    changeFolder(call, target === "-" ? getVariable(call, "OLDPWD") : target);
    return EMPTY_STREAM;
  },
  pushd(call) {
    const [target = UNKNOWN] = call.args;
    call.scope.folders = [...call.scope.folders, call.scope.cwd];
    changeFolder(call, /^[+-]/.test(target) ? UNKNOWN : target);
    return undefined;
  },
  popd(call) {
    changeFolder(call, call.scope.folders.at(-1) ?? UNKNOWN);
    call.scope.folders = call.scope.folders.slice(0, -1);
    return undefined;
  },
  "export declare typeset local readonly"({ program, args, scope }) {
    const { has, operands } = parseOptions(args, "");
    const isExported = (program === "export" || has("x")) && !has("n");
    for (const operand of operands) {
      const [name = ""] = operand.split("=", 1);
      const values = operand.includes("=") ? [operand.slice(name.length + 1)] : scope.get(name);
      if (program === "export" && has("n")) scope.unset(name);
      if (program !== "export" && program !== "readonly" && !has("g")) scope.locals.add(name);
      // `-i`, `-l`, `-u` and `-n` change what the value means.
      const isPlain = program === "export" || !has("i", "l", "u", "n");
      if (values) scope.set(name, isPlain ? values : [UNKNOWN], { isExported });
    }
    return operands.length > 0 ? EMPTY_STREAM : undefined;
  },
  unset({ args, scope }) {
    const { has, operands } = parseOptions(args, "");
    for (const name of operands) {
      if (has("f")) scope.functions.delete(name);
      else scope.unset(name);
    }
    return EMPTY_STREAM;
  },
  set({ args, scope }) {
    for (const [index, arg] of args.entries()) {
      if (arg === "--") {
        scope.args = args.slice(index + 1);
        break;
      }
      const isAllExport = /^[+-][b-z]*a/.test(arg) || args[index + 1] === "allexport";
      if (isAllExport) scope.exportsAll = arg.startsWith("-");
    }
    return args.length > 0 ? EMPTY_STREAM : undefined;
  },
  shift({ args: [count = "1"], scope }) {
    scope.args = /^\d+$/.test(count) ? scope.args?.slice(Number(count)) : undefined;
    return EMPTY_STREAM;
  },
  "read mapfile readarray getopts let"({ args, scope }) {
    for (const arg of args) scope.set(/^\w*/.exec(arg)?.[0] ?? "", [UNKNOWN]);
    return EMPTY_STREAM;
  },
  trap(call) {
    const [script, ...signals] = parseOptions(call.args, "").operands;
    // It runs later, so what it changes must not reach the commands in between.
    if (script && signals.length > 0) call.effects.uncertainly(() => call.evaluate(`(${script}\n)`));
    return EMPTY_STREAM;
  },
  ": true false test [ exit return break continue sleep wait shopt umask": () => EMPTY_STREAM,
};

function getVariable({ scope }: Invocation, name: string): string {
  return scope.get(name)?.[0] ?? UNKNOWN;
}

/** The folder need not exist yet, since an earlier program may make it. */
function changeFolder({ scope }: Invocation, target: string): void {
  const isCertain =
    isKnown(target) && !target.includes("\0") && (isKnown(scope.cwd) || path.isAbsolute(target));
  scope.set("OLDPWD", [scope.cwd]);
  scope.cwd = isCertain ? path.resolve(scope.cwd, target) : UNKNOWN;
}
