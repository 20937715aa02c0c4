/**
 * A program's options, separated by spaces. The spellings of one option are joined by `|`, and the last is its name.
 * `=` marks a value, and `?` a value that counts only when attached: `"f|force m|message= S|gpg-sign?"`.
 */
export type OptionTable = string;

interface Dialect {
  /** Options end at the first operand, as for a wrapper whose operands are another command. */
  stopsAtOperand?: boolean;
  /** As in git: a long option may be cut to any unambiguous prefix, and `--no-` undoes it. */
  isGit?: boolean;
}

export interface ParsedOptions {
  /** Whether any of these is on. */
  has: (...names: string[]) => boolean;
  /** Of these, the one that is on and was given last. */
  findLast: (...names: string[]) => string | undefined;
  /** Whether `--no-<name>` came last. */
  isNegated: (name: string) => boolean;
  get: (name: string) => string | undefined;
  getAll: (name: string) => string[];
  operands: string[];
  /** How many operands stand before `--`, where there is one. */
  separator: number | undefined;
  /** Every option as it was given, in order. */
  given: GivenOption[];
}

interface GivenOption {
  name: string;
  value: string | undefined;
  isNegation: boolean;
  /** For an option that the table lacks: the index of the operand right after it, which may be its value. */
  nextOperand?: number;
}

interface Option {
  name: string;
  value: "none" | "required" | "attached";
  isNegation: boolean;
  isUnlisted?: boolean;
}

/** Reads arguments as getopt does. An option that the table lacks counts as a flag under its own spelling. */
export function parseOptions(
  args: readonly string[],
  table: OptionTable,
  dialect: Dialect = {},
): ParsedOptions {
  const spellings = getSpellings(table, dialect.isGit ?? false);
  const found = new Map<string, string[] | false>();
  const operands: string[] = [];
  const given: GivenOption[] = [];
  let separator: number | undefined;
  let index = 0;

  const take = (option: Option, attached: string | undefined) => {
    const value = attached ?? (option.value === "required" ? args[++index] : undefined);
    const values = found.get(option.name) || [];
    if (value !== undefined) values.push(value);
    found.delete(option.name);
    found.set(option.name, option.isNegation ? false : values);
    const mayTakeNext = option.isUnlisted && value === undefined && !(args[index + 1] ?? "-").startsWith("-");
    const nextOperand = mayTakeNext ? operands.length : undefined;
    // Of `-abc`, only the last letter can take the next word.
    const previous = given.at(-1);
    if (previous?.nextOperand === operands.length) previous.nextOperand = undefined;
    given.push({ name: option.name, value, isNegation: option.isNegation, nextOperand });
  };

  for (; index < args.length; index++) {
    const arg = args[index] ?? "";
    const haveOptionsEnded = separator !== undefined || (dialect.stopsAtOperand && operands.length > 0);
    if (haveOptionsEnded || arg === "-" || !arg.startsWith("-")) {
      operands.push(arg);
    } else if (arg === "--") {
      separator = operands.length;
    } else if (arg.startsWith("--")) {
      const equals = arg.indexOf("=");
      const spelling = equals === -1 ? arg : arg.slice(0, equals);
      const option =
        spellings.get(spelling) ?? (dialect.isGit ? findByPrefix(spellings, spelling) : undefined);
      take(option ?? toFlag(spelling.slice(2)), equals === -1 ? undefined : arg.slice(equals + 1));
    } else {
      for (let at = 1; at < arg.length; at++) {
        const option = spellings.get(`-${arg.charAt(at)}`) ?? toFlag(arg.charAt(at));
        take(option, option.value === "none" ? undefined : arg.slice(at + 1) || undefined);
        if (option.value !== "none") break;
      }
    }
  }

  const getAll = (name: string) => found.get(name) || [];
  return {
    has: (...names) => names.some((name) => Boolean(found.get(name))),
    findLast: (...names) => [...found].findLast(([name, values]) => values && names.includes(name))?.[0],
    isNegated: (name) => found.get(name) === false,
    get: (name) => getAll(name).at(-1),
    getAll,
    operands,
    separator,
    given,
  };
}

const tables = new Map<OptionTable, Map<string, Option>>();

function getSpellings(table: OptionTable, hasNegations: boolean): Map<string, Option> {
  const known = tables.get(table);
  if (known) return known;
  const spellings = new Map<string, Option>();
  for (const entry of table.split(/\s+/).filter(Boolean)) {
    const names = entry.replace(/[=?]$/, "").split("|");
    const name = names.at(-1) ?? "";
    const value = entry.endsWith("=") ? "required" : entry.endsWith("?") ? "attached" : "none";
    for (const each of names) {
      spellings.set(each.length === 1 ? `-${each}` : `--${each}`, { name, value, isNegation: false });
      if (!hasNegations || each.length === 1) continue;
      const opposite = each.startsWith("no-") ? `--${each.slice(3)}` : `--no-${each}`;
      if (!spellings.has(opposite)) spellings.set(opposite, { name, value: "none", isNegation: true });
    }
  }
  tables.set(table, spellings);
  return spellings;
}

function findByPrefix(spellings: Map<string, Option>, prefix: string): Option | undefined {
  const matches = [...spellings].filter(([spelling]) => spelling.startsWith(prefix));
  return matches.length === 1 ? matches[0]?.[1] : undefined;
}

function toFlag(name: string): Option {
  return { name, value: "none", isNegation: false, isUnlisted: true };
}
