import { isKnown, UNKNOWN } from "../../actions.ts";
import type { Invocation, Wrapper } from "../invocation.ts";
import { LIMITS } from "../limits.ts";
import { parseOptions, type OptionTable } from "../../../platform/process/parse-options.ts";
import { concatenate, UNKNOWN_STREAM, type Stream } from "../stream.ts";
import { needsFileNames } from "./readers.ts";

/** A program whose operands, after the first `skipped`, are a command. */
export function wrapper(table: OptionTable, { skipped = 0 } = {}): Wrapper {
  return (call) => {
    const argv = parseOptions(call.args, table, { stopsAtOperand: true }).operands.slice(skipped);
    return argv.length > 0 ? call.start(argv) : undefined;
  };
}

/** `uv run` and its kind, where any program may follow. With an option that the table lacks, that is not certain. */
function runner(verbs: string[], table: OptionTable = "", { skipped = 0 } = {}): Wrapper {
  return (call) => {
    const [verb = "", ...words] = call.args;
    const { operands } = parseOptions(words, table, { stopsAtOperand: true });
    const argv = operands.slice(skipped);
    const options = words.slice(0, words.length - operands.length).filter((word) => /^--?\w/.test(word));
    const isListed = (option: string) => table.split(/[\s|=]/).includes(option.replace(/^-+|=.*/g, ""));
    return verbs.includes(verb) && argv.length > 0 && options.every(isListed) ? call.start(argv) : undefined;
  };
}

/** `env` and its kind: options, then `NAME=value` words, then the command. */
export function environmentWrapper(table: OptionTable): Wrapper {
  return (call) => {
    const options = parseOptions(call.args, table, { stopsAtOperand: true });
    const operands = options.operands.filter((operand, index) => index > 0 || operand !== "-");
    const commandAt = operands.findIndex((operand) => !/^\w+=/.test(operand));
    const kept = Object.entries(options.has("ignore-environment") ? {} : call.env);
    const env = Object.fromEntries(kept.filter(([name]) => !options.getAll("unset").includes(name)));
    for (const word of commandAt === -1 ? operands : operands.slice(0, commandAt)) {
      env[word.slice(0, word.indexOf("="))] = word.slice(word.indexOf("=") + 1);
    }
    const changes = { env, cwd: getFolder(call, options.get("chdir")) };
    const argv = commandAt === -1 ? [] : operands.slice(commandAt);
    const script = options.get("split-string");
    if (script !== undefined) return call.runScript(`${script} "$@"`, { ...changes, args: argv });
    return argv.length > 0 ? call.start(argv, changes) : undefined;
  };
}

/** The working directory after an option such as `-C folder`, where one is given. */
export function getFolder(call: Invocation, folder: string | undefined): string {
  return folder === undefined ? call.cwd : (call.resolve(folder) ?? UNKNOWN);
}

export const SYSTEM_WRAPPERS: Record<string, Wrapper> = {
  env: environmentWrapper("i|ignore-environment u|unset= C|chdir= S|split-string="),
  "sudo doas": environmentWrapper("u|user= g|group= h|host= p|prompt= C|close-from= D|chdir= T= U="),
  "builtin nohup setsid unbuffer chronic noglob busybox": wrapper(""),
  exec: wrapper("a="),
  time: wrapper("f|format= o|output="),
  nice: wrapper("n|adjustment="),
  ionice: wrapper("c|class= n|classdata="),
  stdbuf: wrapper("i|input= o|output= e|error="),
  caffeinate: wrapper("t= w="),
  "timeout gtimeout": wrapper("s|signal= k|kill-after=", { skipped: 1 }),
  "uv poetry pipenv pdm hatch pixi rye pipx volta devbox": runner(
    ["run"],
    "with= p|python= env-file= group= extra= package= node= frozen locked no-sync q|quiet",
  ),
  "bundle asdf pyenv rbenv nodenv": runner(["exec"]),
  direnv: runner(["exec"], "", { skipped: 1 }),
  uvx: wrapper("from= with= p|python="),
  "env-cmd": wrapper("f|file= e|environments= r|rc-file="),
  dotenv(call) {
    // The search for any wrapper's command finds these, and the variables that `-v` sets.
    if (call.args.includes("--") || call.args.includes("-v")) return undefined;
    return wrapper("e= f= c= p=")({
      ...call,
      args: call.args.filter((arg, at) => at > 0 || arg !== "run"),
    });
  },
  rtk(call) {
    const [first = "", ...rest] = parseOptions(call.args, "", { stopsAtOperand: true }).operands;
    // These take a command. Any other word is the program whose output it shortens.
    const argv = /^(?:proxy|err|test|summary)$/.test(first) ? rest : [first, ...rest];
    return argv.length === 1 ? call.runScript(argv.join("")) : call.start(argv);
  },
  flock(call) {
    const [, first, ...rest] = parseOptions(call.args, "w|timeout= E=", { stopsAtOperand: true }).operands;
    if (first === undefined) return undefined;
    return first === "-c" ? call.runScript(rest[0] ?? "") : call.start([first, ...rest]);
  },
  command(call) {
    const { has, operands } = parseOptions(call.args, "", { stopsAtOperand: true });
    return call.start(has("v", "V") ? ["which", ...operands] : operands);
  },
  watch(call) {
    const { operands } = parseOptions(call.args, "n|interval=", { stopsAtOperand: true });
    return call.runScript(operands.join(" "));
  },
  eval: (call) => call.evaluate(call.args.join(" ")),
  "source ."(call) {
    const script = findWrittenScript(call, call.args[0]);
    if (script !== undefined) return call.evaluate(script);
    // One of its functions may change the folder, and with it the meaning of every later path.
    const library = call.effects.open(call.resolve(call.args[0]))();
    if (library.length <= LIMITS.sourcedLength) call.defineFunctions(library);
    return undefined;
  },
  "bash sh zsh dash ksh ash"(call) {
    const words = call.args.map((arg) => (/^\+[a-zO]+$/.test(arg) ? `-${arg.slice(1)}` : arg));
    const { has, operands } = parseOptions(words, "o= O= rcfile= init-file=", { stopsAtOperand: true });
    const [first, ...rest] = operands;
    if (has("n", "version", "help")) return UNKNOWN_STREAM;
    if (has("c")) return call.runScript(first ?? "", { args: rest.slice(1) });
    const isFromStdin = first === undefined || first === "-" || has("s");
    const script = isFromStdin ? call.stdin() : findWrittenScript(call, first);
    if (script === undefined || script === UNKNOWN) return undefined;
    return call.runScript(script, isFromStdin ? { args: operands, stdin: UNKNOWN_STREAM } : { args: rest });
  },
  xargs,
};

/** A script that this same command wrote. One that was on disk before is a program like any other, and is not read. */
function findWrittenScript(
  { effects, resolve }: Invocation,
  operand: string | undefined,
): string | undefined {
  return effects.isWritten(resolve(operand)) ? effects.open(resolve(operand))() : undefined;
}

function xargs(call: Invocation): Stream {
  const { has, get, operands } = parseOptions(
    call.args,
    "0|null d|delimiter= I|J= i|replace? n|max-args= L= P|max-procs= s|max-chars= E= a|arg-file=",
    { stopsAtOperand: true },
  );
  const placeholder = get("J") ?? (has("replace") ? (get("replace") ?? "{}") : undefined);
  const input =
    !needsFileNames(operands[0], call.effects.actions) || has("arg-file") ? UNKNOWN : call.stdin();
  const delimiter = has("null") ? "\0" : get("delimiter")?.replace("\\n", "\n");
  // Without a delimiter, xargs has quoting rules of its own.
  const isCertain = isKnown(input) && (delimiter !== undefined || !/["'\\]/.test(input));
  const items = isCertain
    ? input.split(delimiter ?? (placeholder ? "\n" : /\s+/)).filter(Boolean)
    : [UNKNOWN];

  const start = (argv: string[]) => call.start(argv, { stdin: UNKNOWN_STREAM });
  if (operands.length === 0) return UNKNOWN_STREAM;
  if (placeholder) {
    return call.forEachItem(items, (item) =>
      start(operands.map((word) => word.replaceAll(placeholder, () => item))),
    );
  }
  const size = Math.max(1, Number(get("max-args")) || items.length);
  if (size === 1 && items.length > 0) return call.forEachItem(items, (item) => start([...operands, item]));
  const batches = Array.from({ length: Math.max(1, Math.ceil(items.length / size)) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  );
  return concatenate(batches.map((batch) => start(operands.concat(batch))));
}
