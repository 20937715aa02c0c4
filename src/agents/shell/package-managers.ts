import { parseOptions, type OptionTable, type ParsedOptions } from "../../platform/process/parse-options.ts";

interface Manager {
  /** The options that take a value, and so would be mistaken for the verb or a package. `cwd` is where it runs. */
  options: OptionTable;
  /** Its verbs, beside those in `VERBS`. Any other word is a script or a bin. npm has no such shorthand. */
  ownVerbs?: string;
}

const SHARED_VERBS = "audit config create help info init link outdated pack patch patch-commit publish why";

const MANAGERS = new Map<string, Manager>(
  Object.entries({
    npm: {
      options: `C|prefix|cwd= w|workspace|filter= workspaces|all g|global c|call= package= registry= loglevel= omit=
        include= tag= location= cache= userconfig= save-prefix= script-shell= m|message= preid=`,
    },
    pnpm: {
      options: `C|dir|prefix|cwd= F|filter-prod|filter= r|recursive|parallel|all w|workspace-root g|global c|shell-mode package=
        registry= reporter= loglevel= workspace-concurrency= resume-from= store-dir= m|message=`,
      ownVerbs: `${SHARED_VERBS} approve-builds bin dedupe deploy doctor env fetch import licenses list ls pkg prune
        rb rebuild root self-update setup store version view`,
    },
    yarn: {
      options: `cwd= p|package= registry= network-timeout= mode= include|from|filter= exclude= j|jobs= message=
        new-version=`,
      ownVerbs: `${SHARED_VERBS} bin cache check constraints dedupe explain global import licenses list node npm plugin
        rebuild set unplug version workspaces`,
    },
    bun: {
      options: "cwd= F|filter= workspaces|all g|global p|package= registry= env-file= elide-lines= e|eval=",
      ownVerbs: `${SHARED_VERBS} build repl test`,
    },
  }),
);

const VERBS = new Map(
  Object.entries({
    add: "add a install i in ins inst insta instal isnt isnta isntal isntall install-test it",
    ci: "ci clean-install",
    update: "update up upgrade udpate",
    remove: "remove rm r uninstall un uni unlink",
    run: "run run-script rum urn",
    exec: "exec x dlx",
  }).flatMap(([verb, spellings]) => spellings.split(" ").map((spelling) => [spelling, verb])),
);

/** The scripts that npm runs without `run`. */
const NPM_SHORTHAND = /^(?:test|t|tst|start|stop|restart)$/;

export interface PackageCommand {
  /** `add`, `ci`, `update`, `remove`, `run` and `exec` stand for all their spellings: `pnpm dev` is a `run`. */
  verb: string;
  /** The word in the verb's place, where there is one. */
  typed: string | undefined;
  /** The words after the verb that are no options. */
  operands: string[];
  /** For `run` and `exec`: the script or bin, and the arguments that reach it. */
  rest: string[];
  options: Pick<ParsedOptions, "has" | "get" | "given">;
  /** The workspace packages that it works in, by name, folder or glob. With none, it works where it is started. */
  filters: string[];
}

/** What npm, pnpm, yarn or bun is asked to do. */
export function readPackageCommand(call: { program: string; args: string[] }): PackageCommand | undefined {
  const { program } = call;
  const manager = MANAGERS.get(program);
  if (!manager) return undefined;
  const parse = (words: string[], stopsAtOperand = true) =>
    parseOptions(words, manager.options, { stopsAtOperand });
  const spelled = call.args.map((arg) => (program === "npm" && arg === "-ws" ? "--workspaces" : arg));
  const { args, filters } =
    program === "yarn" ? readYarnWorkspaces(spelled, parse) : { args: spelled, filters: [] };
  const leading = parse(args);
  const isBunTool = program === "bun" && leading.operands[0] === "pm";
  const isBareYarn = program === "yarn" && !leading.has("v", "version", "h", "help");
  const [typed = isBareYarn ? "install" : undefined, ...words] = leading.operands.slice(isBunTool ? 1 : 0);
  if (typed === undefined) return undefined;

  const isOwn = isBunTool || VERBS.has(typed) || manager.ownVerbs?.split(/\s+/).includes(typed);
  const isShorthand = program === "npm" ? NPM_SHORTHAND.test(typed) : !isOwn;
  if (isShorthand) words.unshift(program !== "yarn" && /^(?:t|tst)$/.test(typed) ? "test" : typed);
  const verb = isShorthand ? "run" : (VERBS.get(typed) ?? typed);
  // npm takes its options from anywhere before `--`. The others leave what follows a command's name to the command.
  const own = parse(words, program !== "npm" && (verb === "run" || verb === "exec"));
  const options = {
    has: (...names: string[]) => leading.has(...names) || own.has(...names),
    get: (option: string) => own.get(option) ?? leading.get(option),
    given: [...leading.given, ...own.given],
  };
  const named = [...filters, ...leading.getAll("filter"), ...own.getAll("filter")];
  const isAll = named.length === 0 ? options.has("all") : program === "bun" && named.join("") === "*";
  return {
    verb,
    typed: leading.operands[isBunTool ? 1 : 0],
    operands: parse(words, false).operands,
    rest: (verb === "exec" ? parse(words) : own).operands,
    options,
    filters: isAll ? ["**"] : named,
  };
}

/** `yarn workspace <name> …`, `yarn workspaces run …` and `yarn workspaces foreach …`. */
function readYarnWorkspaces(
  args: string[],
  parse: (words: string[]) => ParsedOptions,
): { args: string[]; filters: string[] } {
  const { operands } = parse(args);
  const before = args.slice(0, args.length - operands.length);
  const [first, second = "", ...rest] = operands;
  if (first === "workspace") return { args: [...before, ...rest], filters: [second] };
  if (first === "workspaces" && second === "run")
    return { args: [...before, second, ...rest], filters: ["**"] };
  if (first !== "workspaces" || second !== "foreach") return { args, filters: [] };
  // Here `-p` is `--parallel`, and takes no value.
  const each = parse(rest.filter((word) => !/^-[a-z]*p[a-z]*$/i.test(word)));
  const filters = [...each.getAll("filter"), ...each.getAll("exclude").map((name) => `!${name}`)];
  return { args: [...before, ...each.operands], filters: filters.length > 0 ? filters : ["**"] };
}
