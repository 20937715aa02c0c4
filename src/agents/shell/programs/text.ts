import path from "node:path";
import { isKnown, UNKNOWN } from "../../actions.ts";
import type { Program } from "../invocation.ts";
import { parseOptions } from "../../../platform/process/parse-options.ts";
import { concatenate, EMPTY_STREAM, UNKNOWN_STREAM } from "../stream.ts";

/** Programs whose output can be worked out, and so can the file that it goes to. */
export const TEXT_PROGRAMS: Record<string, Program> = {
  echo({ args }) {
    const firstWord = args.findIndex((arg) => !/^-[neE]+$/.test(arg));
    const flags = (firstWord === -1 ? args : args.slice(0, firstWord)).join("");
    const text = firstWord === -1 ? "" : args.slice(firstWord).join(" ");
    const hasEscapes = flags.lastIndexOf("e") > flags.lastIndexOf("E");
    return () => (hasEscapes ? decodeEscapes(text) : text) + (flags.includes("n") ? "" : "\n");
  },
  printf({ args, scope }) {
    if (args[0] === "-v") {
      scope.set(args[1] ?? "", [format(args.slice(2))]);
      return EMPTY_STREAM;
    }
    return () => format(args[0] === "--" ? args.slice(1) : args);
  },
  cat({ args, stdin, effects, resolve }) {
    const { operands } = parseOptions(args, "");
    const streams = (operands.length > 0 ? operands : ["-"]).map((operand) => {
      if (operand === "-" || operand === "/dev/stdin") return stdin;
      effects.read(resolve(operand));
      return operand === "/dev/null" ? EMPTY_STREAM : effects.openSource(resolve(operand));
    });
    return args.some((arg) => /^-[^-]|^--./.test(arg)) ? UNKNOWN_STREAM : concatenate(streams);
  },
  "tee sponge"({ args, stdin, effects, resolve }) {
    const { has, operands } = parseOptions(args, "a|append");
    for (const file of operands.map(resolve)) {
      if (file !== undefined)
        effects.write(file, { text: (has("append") ? effects.open(file)() : "") + stdin() });
    }
    return stdin;
  },
  base64({ args, stdin, effects, resolve }) {
    const { has, operands } = parseOptions(args, "d|D|decode w|wrap=");
    for (const operand of operands) if (operand !== "-") effects.read(resolve(operand));
    if (!has("decode") || operands.length > 0) return undefined;
    return () => {
      const text = stdin();
      return isKnown(text) ? Buffer.from(text, "base64").toString() : UNKNOWN;
    };
  },
  ls({ args, effects, resolve }) {
    const [only = ".", ...others] = args.filter((arg) => arg !== "-1");
    return () => {
      const folder =
        others.length === 0 && effects.getType(resolve(only)) === "folder" ? resolve(only) : undefined;
      const names =
        folder === undefined
          ? [only, ...others].map((name) => (effects.getType(resolve(name)) === "file" ? name : UNKNOWN))
          : effects.listNames(folder)?.filter((name) => !name.startsWith("."));
      return names?.every(isKnown) && !effects.isDiskStale
        ? names.map((name) => `${name}\n`).join("")
        : UNKNOWN;
    };
  },
  // The name is made up. What counts is that it is new, and that it lies in the temporary folder.
  mktemp({ args, scope, effects }) {
    const { has, operands } = parseOptions(args, "d|directory p|tmpdir? t");
    if (has("tmpdir") || (operands.length > 0 && !has("t"))) return undefined;
    const folder = scope.get("TMPDIR")?.[0] ?? "/tmp";
    const file = effects.resolve(UNKNOWN, `${folder}/tmp.XXXXXX${effects.actions.length}`);
    if (has("directory")) effects.makeFolder(file);
    return printLine(file ?? UNKNOWN);
  },
  pwd: ({ cwd }) => printLine(cwd),
  dirname: ({ args: [file = UNKNOWN] }) => printLine(isKnown(file) ? path.posix.dirname(file) : UNKNOWN),
  basename: ({ args: [file = UNKNOWN, suffix] }) =>
    printLine(isKnown(file) && !file.startsWith("-") ? path.posix.basename(file, suffix) : UNKNOWN),
  realpath: ({ args, resolve }) => printLine((args.length === 1 ? resolve(args[0]) : undefined) ?? UNKNOWN),
  // The folder is unknown, but the name is enough to tell which program `$(which git)` starts.
  which: ({ args }) => printLine(args.length === 1 ? `${UNKNOWN}/${args.join("")}` : UNKNOWN),
};

function printLine(text: string) {
  return () => `${text}\n`;
}

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", "\\": "\\" };

/** Line ends and tabs. Numeric and control escapes differ between shells, and give an unknown text. */
function decodeEscapes(text: string): string {
  return text.replace(
    /\\(.)/gs,
    (escape, letter: string) => ESCAPES[letter] ?? (/[0-7abceEfuUvx]/.test(letter) ? UNKNOWN : escape),
  );
}

/** `printf` with plain `%s`, `%b` and `%d`. Its format is used again until no argument is left. */
function format([template = "", ...values]: readonly string[]): string {
  const pieces = template.split(/(%.?)/s);
  const takesValues = pieces.some((piece, index) => index % 2 === 1 && piece !== "%%");
  if (template.length * values.length > MAX_FORMATTED_LENGTH) return UNKNOWN;
  let text = "";
  let next = 0;
  do {
    for (const [index, piece] of pieces.entries()) {
      if (index % 2 === 0) text += decodeEscapes(piece.replace(/(\\\\)|\\(["'?])/g, "$1$2"));
      else text += piece === "%%" ? "%" : formatValue(piece, values[next++] ?? "");
    }
  } while (takesValues && next < values.length);
  return text;
}

const MAX_FORMATTED_LENGTH = 4_000_000;

function formatValue(directive: string, value: string): string {
  if (directive === "%b") return decodeEscapes(value);
  return directive === "%s" || (directive === "%d" && /^(?:0|-?[1-9]\d*)$/.test(value)) ? value : UNKNOWN;
}
