// A team's regular expressions, and the metavariables that they and its messages name.
import type { Context, Script } from "node:vm";
import { GuardlintError, hasErrorCode } from "../../platform/errors.ts";
import { lazy, loadPackage, memoize } from "../../platform/lazy.ts";
import type { TeamRule } from "./rule.ts";

/** `$NAME`, `$$$NAME`, `$_` or `$$$`. A backslash keeps one as text. */
export const METAVARIABLE = /(?<![\w$\\])(?:\$\$\$(?:[A-Z_][A-Z\d_]*)?|\$[A-Z_][A-Z\d_]*)(?![\w$])/g;

const TIME_LIMIT_MS = 1000;
const MAX_QUOTED_LENGTH = 80;

/** JavaScript's syntax, plus `(?i)…` or `/…/i` for any letter case, and `\A` and `\z` for the two ends of the text. */
export function compileExpression(written: string, flags = ""): RegExp {
  const source = written.replace(/^\/(.+)\/i$/, "(?i)$1");
  const ends: Record<string, string> = { "\\A": "(?<![^])", "\\z": "(?![^])" };
  const body = source.replace(/^\(\?i\)/, "").replace(/\\[^]/g, (escape) => ends[escape] ?? escape);
  // Unicode mode refuses harmless escapes such as `\-`, so it is on only where it is needed.
  const needsUnicode = /\\[pPu]\{|[\u{10000}-\u{10ffff}]/u.test(body);
  return new RegExp(body, flags + (source.startsWith("(?i)") ? "i" : "") + (needsUnicode ? "u" : ""));
}

const getConstraint = memoize((source) => compileExpression(source));

/** Whether `where` and `whereNot` let `$name` stand for this text. Call it within `withTimeLimit`. */
export function meetsConstraints(
  { where, whereNot }: TeamRule,
  name: string,
  getText: () => string,
): boolean {
  if (!where[name] && !whereNot[name]) return true;
  const text = getText().normalize();
  const matches = (source: string) => getConstraint(source).test(text);
  return (where[name]?.some(matches) ?? true) && !whereNot[name]?.some(matches);
}

const getStopwatch = lazy((): { script: Script; context: Context } => {
  const vm = loadPackage("node:vm") as typeof import("node:vm");
  return { script: new vm.Script("work()"), context: vm.createContext() };
});

/** Ends a regular expression that backtracks, which no timer can. */
export function withTimeLimit<T>({ file }: TeamRule, work: () => T): T {
  const { script, context } = getStopwatch();
  try {
    return script.runInContext(Object.assign(context, { work }), { timeout: TIME_LIMIT_MS }) as T;
  } catch (cause) {
    if (!hasErrorCode(cause, "ERR_SCRIPT_EXECUTION_TIMEOUT")) throw cause;
    throw new GuardlintError(
      `${file} was stopped after ${TIME_LIMIT_MS / 1000} s, so it checked nothing here. Simplify its regular expression: a repeat inside a repeat, as in (a+)+, can take for ever.`,
    );
  }
}

/** The name that a metavariable is bound under. `$$$` has one too, for a fix to use; `$_` has none. */
export function getBoundName(metavariable: string): string | undefined {
  const name = metavariable.replace(/^\$+/, "");
  return name.startsWith("_") ? undefined : name || metavariable;
}

/** The rule's message, with what its metavariables matched and where the rule came from. */
export function renderMessage(rule: TeamRule, getText?: (name: string) => string | undefined): string {
  const message = rule.message.replace(METAVARIABLE, (metavariable) => {
    const text = getText?.(getBoundName(metavariable) ?? "")?.replace(/[\s\p{Cc}]+/gu, " ");
    if (text === undefined) return metavariable;
    return text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}…` : text;
  });
  return message.replaceAll("\\$", "$") + (rule.source === undefined ? "" : ` (from ${rule.source})`);
}
