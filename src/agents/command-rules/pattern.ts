import { getBoundName, METAVARIABLE } from "../../analysis/team-rules/expressions.ts";
import { GuardlintError } from "../../platform/errors.ts";
import { memoize } from "../../platform/lazy.ts";
import { readPackageCommand } from "../shell/package-managers.ts";
import { getProgramName } from "../shell/reader/programs.ts";
import { spell } from "./spell.ts";
import { readWords, type Spelling } from "./spelling.ts";

export interface Pattern extends Spelling {
  /** The `NAME=value` words before the program. */
  env: [name: string, value: string][];
}

/** What the metavariables stand for, by name. */
export type Bindings = Readonly<Partial<Record<string, string>>>;

const WORD = /(?:"[^"]*"|'[^']*'|\\[^]|[^\s"'\\])+/g;
const QUOTED = /"([^"]*)"|'([^']*)'|\\([^$])/g;

/** Throws a `GuardlintError` for anything but one simple command. */
export const readPattern = memoize((source): Pattern => {
  if (/["'|&;<>]/.test(source.replace(QUOTED, "")))
    throw new GuardlintError(
      `\`${source}\` must be one program with its arguments: no pipe, list, redirection or open quote.`,
    );
  const words = (source.match(WORD) ?? []).map((word) => word.replace(QUOTED, "$1$2$3"));
  const at = words.findIndex((word) => !/^\w+=/.test(word));
  const [file, ...args] = at === -1 ? [] : words.slice(at);
  if (file === undefined) throw new GuardlintError(`\`${source}\` names no program.`);
  const program = getProgramName(file);
  const env = words.slice(0, at).map((word): [string, string] => {
    const [name = ""] = word.split("=", 1);
    return [name, word.slice(name.length + 1)];
  });
  return { ...spellPattern(program, args), env };
});

/** A package manager's pattern may leave the verb open, as in `yarn`, `npm -g` and `pnpm $VERB`. */
function spellPattern(program: string, args: string[]): Spelling {
  if (!readPackageCommand({ program, args: ["install"] })) return spell(program, args);
  const typed = readPackageCommand({ program, args })?.typed;
  if (typed !== undefined)
    return isPlaceholder(typed) ? { program, ...readWords(program, args) } : spell(program, args);
  const filter = args.at(-1) === "workspace" ? ["*"] : [];
  return { ...spell(program, [...args, ...filter, "install"]), operands: [] };
}

export function isPlain(word: string): boolean {
  return !word.includes("*") && !word.includes("$");
}

/** Whether it stands for any word at all. */
export function isPlaceholder(word: string): boolean {
  return /^(?:\*|\$[A-Z_][A-Z\d_]*|\$\$\$\w*)$/.test(word);
}

const compileWord = memoize((word) => {
  const names = (word.match(METAVARIABLE) ?? []).map(getBoundName);
  const toSource = (text: string) =>
    text
      .replaceAll("\\$", "$")
      .replace(/[$()+.?[\\\]^{|}]/g, "\\$&")
      .replaceAll("*", "[^]*");
  return { names, expression: new RegExp(`^${word.split(METAVARIABLE).map(toSource).join("([^]*)")}$`) };
});

/** The bindings with those of this word added, if the text fits it. */
export function matchWord(word: string, text: string, bindings: Bindings): Bindings | undefined {
  if (isPlain(word)) return toPlainPath(word) === toPlainPath(text) ? bindings : undefined;
  const { names, expression } = compileWord(word);
  const found = expression.exec(text) ?? expression.exec(toPlainPath(text));
  if (!found) return undefined;
  const added = { ...bindings };
  for (const [index, name] of names.entries()) {
    if (name !== undefined && (added[name] ??= found[index + 1]) !== found[index + 1]) return undefined;
  }
  return added;
}

function toPlainPath(text: string): string {
  return text.replace(/^\.\/(?=.)|(?<=[^/])\/$/g, "").normalize();
}
