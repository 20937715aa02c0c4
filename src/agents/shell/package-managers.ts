import { parseOptions, type OptionTable, type ParsedOptions } from "../../platform/process/parse-options.ts";

/** The options that take a value, and so would be mistaken for the verb or a package. `cwd` is where it runs. */
const OPTIONS: Record<string, OptionTable | undefined> = {
  npm: "C|prefix|cwd= w|workspace= g|global c|call= package= registry= loglevel= omit= include= tag= location=",
  pnpm: "C|dir|cwd= F|filter|workspace= g|global c|shell-mode package= registry= reporter= loglevel=",
  yarn: "cwd= p|package= registry= network-timeout=",
  bun: "cwd= F|filter|workspace= g|global p|package= registry=",
};

const VERBS = new Map(
  Object.entries({
    add: "add install i in",
    remove: "remove rm r uninstall un uni unlink",
    run: "run run-script",
    exec: "exec x dlx",
  }).flatMap(([verb, spellings]) => spellings.split(" ").map((spelling) => [spelling, verb])),
);

export interface PackageCommand {
  /** `add`, `remove`, `run` and `exec` stand for all their spellings. Any other is as it was typed. */
  verb: string;
  /** The words after the verb that are no options. */
  operands: string[];
  /** The words after the verb, from the first that is no option: for `run` and `exec`, the command. */
  rest: string[];
  options: Pick<ParsedOptions, "has" | "get">;
  /** It runs in the folder of a workspace package that it names. */
  isInWorkspace: boolean;
}

/** What npm, pnpm, yarn or bun is asked to do. */
export function readPackageCommand({
  program,
  args,
}: {
  program: string;
  args: string[];
}): PackageCommand | undefined {
  const table = Object.hasOwn(OPTIONS, program) ? OPTIONS[program] : undefined;
  if (table === undefined) return undefined;
  const leading = parseOptions(args, table, { stopsAtOperand: true });
  const isYarnWorkspace = program === "yarn" && leading.operands[0] === "workspace";
  const [verb, ...words] = leading.operands.slice(isYarnWorkspace ? 2 : 0);
  if (verb === undefined) return undefined;

  const name = VERBS.get(verb) ?? verb;
  const afterVerb = parseOptions(words, table, { stopsAtOperand: true });
  const all = parseOptions(words, table);
  // npm takes its options from anywhere before `--`. The others leave what follows a command's name to the command.
  const own = program === "npm" || name === "add" || name === "remove" ? all : afterVerb;
  const options = {
    has: (...names: string[]) => leading.has(...names) || own.has(...names),
    get: (option: string) => own.get(option) ?? leading.get(option),
  };
  return {
    verb: name,
    operands: all.operands,
    rest: afterVerb.operands,
    options,
    isInWorkspace: isYarnWorkspace || options.has("workspace", "workspaces"),
  };
}
