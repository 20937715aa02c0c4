import { isKnown } from "../../actions.ts";
import type { Invocation, Program } from "../invocation.ts";
import { parseOptions } from "../../../platform/process/parse-options.ts";
import { startHiddenCommand } from "./unknown-wrappers.ts";

/** The patterns apply to code in which each string stands as `"<its number>"`. They capture the path. */
interface Language {
  /** A comment, or a string with its text in `text`. One that never closes runs to the end. */
  literal: RegExp;
  writes: RegExp[];
  deletes: RegExp[];
  /** An expression for a file's whole text, or for the open file. */
  reads: RegExp;
}

const JAVASCRIPT: Language = {
  literal: /\/\/.*|\/\*[^]*?(?:\*\/|$)|(?<quote>["'`])(?<text>(?:\\[^]?|[^\\])*?)(?:\k<quote>|$)/g,
  writes: [/\b(?:write|append)File(?:Sync)?\(\s*(?<path>"\d+"|\w+)\s*,/g],
  deletes: [/\b(?:rm|unlink)Sync\(\s*(?<path>"\d+"|\w+)\s*[,)]/g],
  reads: /(?:require\("\d+"\)\.|\b\w+\.|\b)readFileSync\(\s*(?<path>"\d+"|\w+)\s*(?:,[^()]*)?\)/g,
};

const PYTHON: Language = {
  literal: /#.*|(?<quote>"""|'''|["'])(?<text>(?:\\[^]?|[^\\])*?)(?:\k<quote>|$)/g,
  writes: [
    /(?<![\w.])open\(\s*(?<path>"\d+"|\w+)\s*,\s*(?:mode\s*=\s*)?(?<mode>"\d+")/g,
    /(?:\bPath\((?<path>"\d+"|\w+)\)|(?<![\w.])(?<name>\w+))\.write_(?:text|bytes)\(/g,
  ],
  deletes: [/\b(?:os\.remove|os\.unlink|shutil\.rmtree)\(\s*(?<path>"\d+"|\w+)\s*[,)]/g],
  reads: /(?<![\w.])(?:open|(?:pathlib\.)?Path)\(\s*(?<path>"\d+"|\w+)\s*(?:,[^()]*)?\)/g,
};

/** `name = "…"` or `name = Path("…")` as a whole statement, and every other way to bind a name, without a value. */
const BINDING =
  /(?<![\w.])(\w+) *(?:= *(?:(?:pathlib\.)?Path\(("\d+")\)|("\d+")) *(?=[;\r\n](?!\s*[+.]))|[+/]?=(?!=)|\b(?:in|of)\b)/g;

/** Interpreters whose script is part of the command. Only a path that the script spells out is followed. */
export const INLINE_SCRIPT_PROGRAMS: Record<string, Program> = {
  "node tsx": interpreter(JAVASCRIPT, "p|print r|require= import= input-type= e|eval=", "eval"),
  "python python3": interpreter(PYTHON, "W= X= c= m=", "c"),
};

function interpreter(language: Language, table: string, scriptOption: string): Program {
  return (call) => {
    const { has, get, operands } = parseOptions(call.args, table, { stopsAtOperand: true });
    const isFromStdin = (operands[0] ?? "-") === "-" && !has("m", "c", "check");
    // `node -p` takes its script as an operand, where `node -pe` takes it as the option's value.
    const printed = has("print") ? operands[0] : undefined;
    const script = get(scriptOption) ?? printed ?? (isFromStdin ? call.stdin() : "");
    if (!script.includes("chdir")) followScript(call, has("print") ? `print(${script}\n)` : script, language);
    call.effects.isDiskStale = true;
    if (get("m") === "pre_commit") call.start(["pre-commit", ...operands]);
    // A script file is a program like any other, and may be a wrapper.
    else if (script === "" && /[./]/.test(operands[0] ?? ""))
      startHiddenCommand({ ...call, args: operands.slice(1) });
    return undefined;
  };
}

function followScript({ effects, resolve }: Invocation, script: string, language: Language): void {
  const texts = new Map<string | undefined, string | undefined>();
  let code = "";
  let end = 0;
  for (const { 0: literal, index, groups } of script.matchAll(language.literal)) {
    const text = groups?.text;
    const key = `"${texts.size}"`;
    // An escape or an interpolation would have to be evaluated.
    texts.set(key, text !== undefined && isKnown(text) && !/[\\{]/.test(text) ? text : undefined);
    code += script.slice(end, index) + (text === undefined ? "" : key);
    end = index + literal.length;
  }
  code += script.slice(end);
  // A function's parameter may hide a variable.
  const bindings = /\b(?:def|lambda|function)\b|=>/.test(code) ? [] : code.matchAll(BINDING);
  for (const [, name, inPath, plain] of bindings) {
    texts.set(name, texts.has(name) ? undefined : texts.get(inPath ?? plain));
  }

  const findFiles = (patterns: RegExp[]) =>
    patterns
      .flatMap((pattern) => [...code.matchAll(pattern)])
      .filter(({ groups }) => !groups?.mode || /^[wax]|\+/.test(texts.get(groups.mode) ?? ""))
      .map(({ groups }) => resolve(texts.get(groups?.path ?? groups?.name)));
  for (const { 0: text, index, groups } of [...code.matchAll(language.reads)].slice(0, MAX_READS)) {
    if (isPrinted(code.slice(0, index), text, code.slice(index + text.length)))
      effects.read(resolve(texts.get(groups?.path)));
  }
  effects.uncertainly(() => {
    for (const file of findFiles(language.deletes)) {
      effects.delete(file, effects.getType(file) === "folder" ? { recursive: true } : {});
    }
    for (const file of findFiles(language.writes)) effects.write(file);
  });
}

const MAX_READS = 20;
const PRINT = String.raw`\b(?:print|console\.\w+|stdout\.write)\(\s*`;
const AS_TEXT = String.raw`(?:\.(?:read|read_text|readlines|toString|trim|strip)\([^()]*\))*`;

/** Whether a read is printed whole, at once or through one variable. A script that works on it loads it for itself. */
function isPrinted(before: string, read: string, after: string): boolean {
  const isText = !read.includes("Path(") || after.startsWith(".read_");
  const end = new RegExp(`^${AS_TEXT}(?:\\s*([,)])| *(?:[;\\r\\n]|as (\\w+)))`).exec(after);
  const lead = before.slice(-100);
  if (!isText || !end) return false;
  if (end[1]) return new RegExp(`${PRINT}$`).test(lead);
  const name = end[2] ?? /(\w+) *= *$/.exec(lead)?.[1];
  return name !== undefined && new RegExp(`${PRINT}${name}${AS_TEXT}\\s*[,)]`).test(after);
}
