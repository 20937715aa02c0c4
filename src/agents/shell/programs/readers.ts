import type { Action, Search } from "../../actions.ts";
import type { Invocation, Program } from "../invocation.ts";
import {
  parseOptions,
  type OptionTable,
  type ParsedOptions,
} from "../../../platform/process/parse-options.ts";
import { mayBeSecret } from "../../../analysis/secret-files.ts";
import { GREP_OPTIONS, RG_OPTIONS } from "./shown.ts";

/** A program that shows its operands. `script` names the options that replace a leading pattern or script operand. */
function reader(table: OptionTable, { script }: { script?: string[] } = {}): Program {
  return ({ args, effects, resolve }) => {
    const { has, operands } = parseOptions(args, table);
    const files = script && !has(...script) ? operands.slice(1) : operands;
    for (const file of files) if (file !== "-") effects.read(resolve(file));
    return undefined;
  };
}

/** `getReach` tells which files of a folder it enters, where those include the ones that git ignores. */
function searcher(
  table: OptionTable,
  getReach: (options: ParsedOptions, call: Invocation) => Pick<Search, "include" | "exclude"> | undefined,
): Program {
  return (call) => {
    const options = parseOptions(call.args, table);
    const { has, getAll, operands } = options;
    const patterns = has("regexp", "file", "files") ? getAll("regexp") : operands.splice(0, 1);
    const reach = has("invert-match", "only-matching") ? undefined : getReach(options, call);
    const search = reach && {
      ...reach,
      patterns: patterns.map((pattern) => toRegExpSource(pattern, options, call.program)),
      ignoresCase: has("ignore-case"),
    };
    for (const file of operands.length === 0 && search ? ["."] : operands)
      if (file !== "-") call.effects.read(call.resolve(file), search && { search });
    return undefined;
  };
}

function toRegExpSource(pattern: string, { has }: ParsedOptions, program: string): string {
  let source = pattern;
  if (has("fixed-strings") || program === "fgrep") source = pattern.replace(/\W/g, "\\$&");
  // In a basic expression, a backslash gives these their meaning.
  else if (program === "grep" && !has("extended-regexp"))
    source = pattern.replace(/\\?[|(){}+?]/g, (sign) => (sign.length === 2 ? sign.slice(1) : `\\${sign}`));
  return has("word-regexp") ? `\\b(?:${source})\\b` : source;
}

/** Programs that change nothing. */
export const READERS: Record<string, Program> = {
  "head tail": reader("n|lines= c|bytes="),
  "less more nl tac rev fold fmt column paste comm strings od xxd hexdump base32 diff sdiff cmp": reader(""),
  "bat batcat": reader("l|language= r|line-range= H|highlight-line= style= theme="),
  cut: reader("d|delimiter= f|fields= c|characters= b|bytes="),
  uniq: (call) => reader("")({ ...call, args: parseOptions(call.args, "f= s= w=").operands.slice(0, 1) }),
  "grep egrep fgrep": searcher(GREP_OPTIONS, ({ has, getAll }) =>
    has("recursive")
      ? { include: getAll("include"), exclude: [...getAll("exclude"), ...getAll("exclude-dir")] }
      : undefined,
  ),
  rg: searcher(RG_OPTIONS, ({ has, getAll }, { args }) => {
    const include = getAll("glob").filter((glob) => !glob.startsWith("!"));
    const exclude = getAll("glob").flatMap((glob) => (glob.startsWith("!") ? glob.slice(1) : []));
    const seesAll = args.some((arg) => /^-\w*uu/.test(arg)) || (has("hidden") && has("no-ignore", "u"));
    return !has("type") && (seesAll || include.length > 0) ? { include, exclude } : undefined;
  }),
  jq: reader("f|from-file= indent= arg= argjson=", { script: ["from-file"] }),
  "wc stat file du df tree date tr seq whoami uname hostname": () => undefined,
};

const READER_NAMES = new Set([
  "cat",
  "ls",
  "echo",
  "printf",
  ...Object.keys(READERS).flatMap((names) => names.split(" ")),
]);

export function isReader(program: string | undefined): boolean {
  return READER_NAMES.has(program ?? "echo");
}

/** Whether it is worth walking the disk to learn which files `find` or `xargs` would give this program. */
export function needsFileNames(program: string | undefined, actions: readonly Action[]): boolean {
  const namesSecret = (word: string) => mayBeSecret(word.replaceAll("*", ""));
  return (
    !isReader(program) ||
    actions.some(
      (action) => action.kind === "exec" && action.program === "find" && action.args.some(namesSecret),
    )
  );
}
