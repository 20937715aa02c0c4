import { UNKNOWN } from "../../actions.ts";
import type { Wrapper } from "../invocation.ts";
import { UNKNOWN_STREAM } from "../stream.ts";

/** What PowerShell spells differently (about_Quoting_Rules). A string or comment that never closes runs to the end. */
const TOKEN = new RegExp(
  [
    /@(?<quote>['"])\r?\n(?<here>[^]*?)(?:\r?\n\k<quote>@|$)/,
    /'(?<single>[^']*(?:''[^']*)*)'?/,
    /"(?<double>(?:[^"`]|`[^]|"")*)"?/,
    /<#[^]*?(?:#>|$)|(?<!\S)#.*|`\r?\n/,
    /`(?<escaped>[^])/,
    /\$env:(?<variable>\w+)(?<assignment> *= *)?/,
    /(?<word>\\|\$null\b)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gi",
);

/** Respells PowerShell's strings, paths and environment variables, so that its plain commands read as bash. */
export function toBash(script: string): string {
  return script.replace(TOKEN, (...match) => {
    const { quote, here, single, double, escaped, variable, assignment, word } = match.at(-1) as Partial<
      Record<string, string>
    >;
    if (variable) return assignment ? `export ${variable.toUpperCase()}=` : `\${${variable.toUpperCase()}}`;
    if (word) return word === "\\" ? "/" : "''";
    const expanded = quote === '"' ? here : double?.replaceAll('""', '"');
    // Its variables and escapes are not worked out.
    const text = /[$`]/.test(expanded ?? "")
      ? UNKNOWN
      : (expanded ?? here ?? single?.replaceAll("''", "'") ?? escaped);
    return text === undefined ? " " : `'${text.replaceAll("'", "'\\''")}'`;
  });
}

/** The parameters that leave the path as it is. With any other, such as `-WhatIf` or `-Exclude`, nothing is certain. */
const SWITCHES = new Set(["force", "recurse", "append", "nonewline", "passthru", "raw"]);
const VALUED = new Set(
  "path literalpath filepath destination value encoding erroraction tail totalcount".split(" "),
);

interface Parameters {
  /** Given by name, or else as the first operand. */
  source: string;
  /** The operands after that. */
  rest: string[];
  named: Map<string, string>;
}

/** A cmdlet, as the POSIX command that does the same to a file. */
function cmdlet(toArgv: (parameters: Parameters) => string[]): Wrapper {
  return (call) => {
    const named = new Map<string, string>();
    const rest: string[] = [];
    const words = call.args.values();
    for (const word of words) {
      const name = /^-(.+)/.exec(word)?.[1]?.toLowerCase();
      if (name === undefined) rest.push(word);
      else if (SWITCHES.has(name)) named.set(name, "");
      else if (VALUED.has(name)) named.set(name.replace(/^\w+path$/, "path"), words.next().value ?? "");
      else return undefined;
    }
    const source = named.get("path") ?? rest.shift() ?? UNKNOWN;
    return call.start(toArgv({ source, rest, named }), { stdin: UNKNOWN_STREAM });
  };
}

const transfer = (program: string) =>
  cmdlet(({ source, rest, named }) => {
    const destination = named.get("destination") ?? rest[0] ?? ".";
    const isList = [source, ...rest].some((word) => word.includes(",")) || rest.length > 1;
    return [program, ...(named.has("recurse") ? ["-r"] : []), "--", source, isList ? UNKNOWN : destination];
  });

/** By lower-case name. */
export const POWERSHELL_WRAPPERS: Record<string, Wrapper> = {
  "pwsh powershell"(call) {
    const at = call.args.findIndex((arg) => /^-c(?:ommand)?$/i.test(arg));
    return at === -1 ? undefined : call.runScript(toBash(call.args.slice(at + 1).join(" ")));
  },
  "set-location": cmdlet(({ source }) => ["cd", source]),
  "push-location": cmdlet(({ source }) => ["pushd", source]),
  "pop-location": cmdlet(() => ["popd"]),
  "set-content add-content clear-content out-file": cmdlet(({ source }) => ["tee", "--", source]),
  "get-content": cmdlet(({ source }) => ["more", "--", source]),
  "remove-item": cmdlet(({ source, rest }) => {
    const variable = /^env:\/?(\w+)$/i.exec(source)?.[1];
    if (variable) return ["unset", variable.toUpperCase()];
    return ["rm", "-r", "--", ...[source, ...rest].flatMap((list) => list.split(",")).filter(Boolean)];
  }),
  "copy-item": transfer("cp"),
  "move-item": transfer("mv"),
};
