import type { Program } from "../invocation.ts";
import { parseOptions, type OptionTable } from "../../../platform/process/parse-options.ts";

/** A program that shows its operands. `script` names the options that replace a leading pattern or script operand. */
function reader(table: OptionTable, { script }: { script?: string[] } = {}): Program {
  return ({ args, effects, resolve }) => {
    const { has, operands } = parseOptions(args, table);
    const files = script && !has(...script) ? operands.slice(1) : operands;
    for (const file of files) if (file !== "-") effects.read(resolve(file));
    return undefined;
  };
}

/** Programs that change nothing. */
export const READERS: Record<string, Program> = {
  "head tail": reader("n|lines= c|bytes="),
  "less more nl tac strings od xxd hexdump diff cmp": reader(""),
  "bat batcat": reader("l|language= r|line-range= H|highlight-line= style= theme="),
  cut: reader("d|delimiter= f|fields= c|characters= b|bytes="),
  "grep egrep fgrep": reader(
    "e|regexp= f|file= m|max-count= A|after-context= B|before-context= C|context= include= exclude= exclude-dir=",
    { script: ["regexp", "file"] },
  ),
  rg: reader(
    `e|regexp= f|file= m|max-count= A|after-context= B|before-context= C|context= g|glob= t|type= T|type-not=
     r|replace= M|max-columns= d|max-depth= j|threads=`,
    { script: ["regexp", "file", "files"] },
  ),
  jq: reader("f|from-file= indent= arg= argjson=", { script: ["from-file"] }),
  "wc stat file du df tree date tr uniq seq whoami uname hostname": () => undefined,
};

const READER_NAMES = new Set([
  "cat",
  "ls",
  "echo",
  "printf",
  ...Object.keys(READERS).flatMap((names) => names.split(" ")),
]);

/** Whether it is not worth walking the disk to learn which files `find` or `xargs` would give this program. */
export function isReader(program: string | undefined): boolean {
  return READER_NAMES.has(program ?? "echo");
}
