// How much of the text that a program reads comes out of it again.
import { parseOptions } from "../../../platform/process/parse-options.ts";
import type { Action, ReadAction } from "../../actions.ts";
import { byName } from "../invocation.ts";

type Shown = ReadAction["shows"] | "text";

export const GREP_OPTIONS = `e|regexp= f|file= m|max-count= A|after-context= B|before-context= C|context= include= exclude=
  exclude-dir= q|silent|quiet c|count l|files-with-matches L|files-without-match o|only-matching r|R|recursive
  i|ignore-case v|invert-match w|word-regexp F|fixed-strings E|P|perl-regexp|extended-regexp`;
export const RG_OPTIONS = `e|regexp= f|file= m|max-count= A|after-context= B|before-context= C|context= g|iglob|glob= t|type=
  T|type-not= r|replace= M|max-columns= d|max-depth= j|threads= q|quiet c|count-matches|count l|files-with-matches
  o|only-matching i|ignore-case v|invert-match w|word-regexp F|fixed-strings`;

/** A pattern that cannot match past the `=` of `NAME=value`. */
const NAME_PATTERN =
  /^\^?(?:\[\^[^\]]*=[^\]]*\]|\[[\w -]+\]|\[\[:(?:alnum|alpha|upper):\]_?\]|\\[w+|()]|[\w*+?()|])+=?$/;
/** A substitution that drops all after the `=`. It captures what stands before. */
const MASKING = /(?:^|[;\s])s([/|#])(.*?)=(?:\\?\))?\.(?:\*|\\?\+)\$?\1[^&]*$/;

const search = (table: string) => (args: string[]) => {
  const { has, getAll, operands } = parseOptions(args, table);
  if (has("quiet", "count", "files-with-matches", "files-without-match", "files")) return "nothing";
  const patterns = has("regexp") ? getAll("regexp") : operands.slice(0, 1);
  return has("only-matching") && patterns.every((pattern) => NAME_PATTERN.test(pattern)) ? "names" : "text";
};

const PRINTERS = byName<(args: string[]) => Shown>({
  "cat tee head tail less more bat batcat nl tac rev fold fmt column paste comm sdiff sort uniq": () =>
    "text",
  "tr strings od xxd hexdump base64 base32 envsubst iconv": () => "text",
  "grep egrep fgrep": search(GREP_OPTIONS),
  rg: search(RG_OPTIONS),
  diff: (args) => (parseOptions(args, "q|brief").has("brief") ? "nothing" : "text"),
  git: (args) =>
    args.includes("--no-index") && !args.some((arg) => /^--(?:quiet|stat|name-only)$/.test(arg))
      ? "text"
      : "nothing",
  cut(args) {
    const { get } = parseOptions(args, "d|delimiter= f|fields=");
    return get("delimiter") === "=" && get("fields") === "1" ? "names" : "text";
  },
  "sed gsed"(args) {
    const { has, getAll, operands } = parseOptions(args, "e|expression= i|in-place? n|quiet");
    if (has("in-place")) return "nothing";
    const scripts = has("expression") ? getAll("expression") : operands.splice(0, 1);
    const masked = scripts.map((script) => MASKING.exec(script)?.[2]).find((name) => name !== undefined);
    // A mask for some names leaves the others, unless only those lines are printed or piped in.
    const isForAll = masked !== undefined && !/[A-Z]{3}/.test(masked);
    return isForAll || (masked !== undefined && (has("quiet") || operands.length === 0)) ? "names" : "text";
  },
  "awk gawk"(args) {
    const { get, operands } = parseOptions(args, "F= v=");
    const printed = operands[0]?.replace(/length\([^)]*\)|\$\d *[!=]= *""/g, "").match(/\bprint[^;}]*/g);
    const isNames = printed?.every((statement) => /["$]/.test(statement) && !/\$(?!1\b)/.test(statement));
    return get("F") === "=" && isNames ? "names" : "text";
  },
  "jq yq"(args) {
    const [filter = "."] = parseOptions(args, "").operands;
    const isPlainField = /^\.\w*(?:id|email|type|name|uri|url)$/i.test(filter);
    return isPlainField ||
      /(?:^|\|) *(?:keys(?:_unsorted)?(?:\[\])?|length|empty|type|has\(.*\)) *$/.test(filter)
      ? "nothing"
      : "text";
  },
});

/** What the programs among `actions` show of their input. Any that is not listed uses it for itself. */
export function getShown(actions: readonly Action[]): Shown {
  const shown = actions.flatMap((action) =>
    action.kind === "exec" ? (PRINTERS.get(action.program)?.(action.args) ?? "nothing") : [],
  );
  // With no program, as in `$(< file)` or a bare `xargs`, the text goes on as it is.
  return shown.length === 0 || shown.includes("text")
    ? "text"
    : shown.includes("names")
      ? "names"
      : "nothing";
}

/** Whether a program prints its arguments, or the `<(…)` that they name. */
export function printsArguments(program: string | undefined): boolean {
  return /^(?:echo|printf|cat|diff|comm|paste)$/.test(program ?? "");
}
