// The kind of team rule that judges a command.
import path from "node:path";
import { meetsConstraints, renderMessage, withTimeLimit } from "../../analysis/team-rules/expressions.ts";
import { matchesBranch, matchesFolder } from "../../analysis/team-rules/globs.ts";
import { atLine, prove, tryLines } from "../../analysis/team-rules/proof.ts";
import type { RuleFault, TeamRule } from "../../analysis/team-rules/rule.ts";
import { isInside, resolveLinks, toRelative } from "../../platform/files/paths.ts";
import { findRepository } from "../../platform/git/repository.ts";
import { isKnown, type Action, type ExecAction } from "../actions.ts";
import { findBranchAt } from "../shell/git/branches.ts";
import { readCommand } from "../shell/reader/read-command.ts";
import { getLevels, type Level } from "./commands.ts";
import { findReadings, type Command } from "./match.ts";
import { isPlain, matchWord, readPattern, type Bindings, type Pattern } from "./pattern.ts";

/** Where an action is judged. */
export interface CommandPlace {
  root: string;
  /** Asked only for a rule with `branch`. Without an answer, such a rule gives no verdict. */
  getBranch?: () => string | undefined;
  /** All of the command line, so that a message is found in a file that it writes. */
  actions?: readonly Action[];
}

export interface CommandMatch {
  /** With what the metavariables matched, and the rule's source. */
  message: string;
  bindings: Bindings;
}

/**
 * Whether a `command` rule reports an action. A rule that fails its examples reports nothing: `proveCommandRule` says
 * why. Throws a `GuardlintError` when it runs out of time.
 */
export function judgeCommand(rule: TeamRule, action: Action, place: CommandPlace): CommandMatch | undefined {
  const isProven = () => proveCommandRule(rule, place.root).length === 0;
  try {
    const bindings = find(rule, action, place);
    if (!bindings || !isProven()) return undefined;
    return { bindings, message: renderMessage(rule, (name) => bindings[name]?.replaceAll("\uFFFF", "…")) };
  } catch (error) {
    if (isProven()) throw error;
    return undefined;
  }
}

export function proveCommandRule(rule: TeamRule, root: string): RuleFault[] {
  return prove(
    rule,
    () => {
      for (const key of ["patterns", "not"] as const)
        atLine(rule.lines[key], () => rule[key].map(readPattern));
    },
    (example) =>
      tryLines(example, (line) => {
        const actions = readCommand(line.replace(/^\$ /, ""), path.join(root, example.cwd ?? "."));
        const getBranch = (action: Action) => {
          const repository = findRepository(root);
          return repository && findBranchAt(action, actions, repository, () => example.branch);
        };
        // Beside an example that names a branch, a correct one that names none is on some other branch.
        const isElsewhere = example.isCorrect && rule.examples.some(({ branch }) => branch !== undefined);
        const lacksBranch = example.branch === undefined && !isElsewhere;
        // What a script runs changes with package.json, and a rule's proof must not.
        const judged = {
          ...rule,
          scripts: !example.isCorrect && rule.scripts,
          ...(lacksBranch && { branch: [] }),
        };
        return actions.some((action) =>
          find(judged, action, { root, actions, getBranch: () => getBranch(action) }),
        );
      }),
  );
}

function find(rule: TeamRule, action: Action, place: CommandPlace): Bindings | undefined {
  if (action.kind !== "exec" || (action.script !== undefined && !rule.scripts)) return undefined;
  const levels = getLevels(action, place.actions ?? []);
  for (const level of levels) {
    for (const source of rule.patterns) {
      const pattern = mayName(source, level) ? readPattern(source) : undefined;
      if (!pattern || !mayFit(pattern, level) || isRuleCommand(action)) continue;
      const match = () => matchLevel(rule, pattern, level, levels);
      const bindings = [source, ...rule.not].every(isPlain) ? match() : withTimeLimit(rule, match);
      if (bindings && isInPlace(rule, level.read().cwd, place)) return bindings;
    }
  }
  return undefined;
}

/** Most rules are about another program, subcommand or script, and need not be read. Three of those have aliases. */
function mayName(source: string, { program, args }: Level): boolean {
  if (!source.includes(program)) return /^\S*[*$=]/.test(source);
  const name = /^(?:git|p?npm run|yarn run|bun run) (?!add |stage |test )(\w[\w:-]*) /.exec(
    `${source} `,
  )?.[1];
  return name === undefined || args.includes(name);
}

function mayFit({ program, operands: [first], ...pattern }: Pattern, level: Level): boolean {
  if (!matchWord(program, level.program, {})) return false;
  const { operands, flags } = level.read();
  const asksForHelp = ({ name }: { name: string }) => name === "help";
  if (flags.some(asksForHelp) && !pattern.flags.some(asksForHelp)) return false;
  if (level.isStandIn && first?.text !== "run") return false;
  if (!first || first.mayBeValue || !isPlain(first.text)) return true;
  return operands.some(({ text, also }) => first.text === also || matchWord(first.text, text, {}));
}

function matchLevel(rule: TeamRule, pattern: Pattern, level: Level, levels: Level[]): Bindings | undefined {
  const others = levels.filter((each) => each !== level).map(({ read }) => read());
  const allows = (bindings: Bindings, judged: TeamRule) =>
    Object.entries(bindings).every(([name, text = ""]) => meetsConstraints(judged, name, () => text));
  const isUncertain = (bindings: Bindings) =>
    Object.entries(bindings).some(
      ([name, text = ""]) => (rule.where[name] ?? rule.whereNot[name]) && !isKnown(text),
    );
  const isExcepted = (command: Command) =>
    rule.not.some((source) =>
      findReadings(readPattern(source), command, { isLenient: true }).some(
        (bindings) => isUncertain(bindings) || allows(bindings, rule),
      ),
    );

  for (const command of splitList(level.read())) {
    const readings = findReadings(pattern, command);
    // Where it is unclear which word is meant, one that `whereNot` accepts is enough.
    if (readings.some((each) => isUncertain(each) || !allows(each, { ...rule, where: {} }))) continue;
    const bindings = readings.find((each) => allows(each, rule));
    if (bindings && ![command, ...others].some(isExcepted)) return bindings;
  }
  return undefined;
}

/** `npm install a b` also counts as `npm install a` and as `npm install b`. */
function splitList(command: Command): Command[] {
  const [verb, ...items] = command.operands;
  if (!verb || !command.isList || items.length < 2) return [command];
  return [command, ...items.map((item) => ({ ...command, operands: [verb, item] }))];
}

function isInPlace(
  { cwd: folders, branch }: TeamRule,
  cwd: string,
  { root, getBranch }: CommandPlace,
): boolean {
  if (folders.length > 0) {
    const real = isKnown(cwd) && (isInside(root, cwd) ? cwd : resolveLinks(cwd));
    if (!real || !isInside(root, real) || !matchesFolder(folders, toRelative(root, real))) return false;
  }
  const name = branch.length > 0 ? getBranch?.() : undefined;
  return branch.length === 0 || (name !== undefined && matchesBranch(branch, name));
}

/** With these an agent meets or mends a rule, however it starts them. */
function isRuleCommand({ program, args }: ExecAction): boolean {
  const words = /^(?:npm|pnpm|yarn|bun)$/.test(program) ? args : [program, ...args];
  const [first, second] = words.slice(words.indexOf("guardlint")).filter((word) => word !== "--");
  return first === "guardlint" && second === "rule" && (words === args || program === first);
}
