import { UNKNOWN } from "../../actions.ts";
import type { Effects } from "../effects.ts";
import type { Surroundings } from "../invocation.ts";
import { printsArguments } from "../programs/shown.ts";
import { runRedirected } from "./redirects.ts";
import type { Scope } from "../scope.ts";
import { EMPTY_STREAM, type Stream } from "../stream.ts";
import type { Assignment, Command } from "../../../platform/shell/syntax.ts";
import { expandText, expandWord, type Expander } from "../words/expand.ts";

/** What stays the same while one command line is read. */
export interface Shell {
  effects: Effects;
  spendSteps: (count: number) => void;
  getExpander: (scope: Scope) => Expander;
  /** Calls a function of the scope by that name, or else starts the program. */
  call: (argv: readonly string[], scope: Scope, surroundings: Surroundings) => Stream;
}

/** Assignments, a program with its arguments, and redirections: any of them may be missing. */
export function runSimpleCommand(command: Command, shell: Shell, scope: Scope, stdin: Stream): Stream {
  shell.spendSteps(1);
  const expander = shell.getExpander(scope);
  const start = shell.effects.actions.length;
  const forWords = printsArguments(command.name?.value) ? toPrinted(expander, shell) : expander;
  const words = command.name ? [command.name, ...command.args] : [];
  const argv = words.flatMap((word) => {
    if (word.type === "Word") return expandWord(word, forWords);
    // `export A=1` and `local a=(x y)` assign here, and leave the builtin a plain `name=value`.
    const values = assign(word, expander);
    return values.length === 1 ? `${word.name}=${values.join("")}` : word.name;
  });
  const assignments = command.prefix.filter((part) => part.type === "Assignment");

  if (argv.length === 0) {
    for (const assignment of assignments) assign(assignment, expander);
    // `$(< file)` is the file's text.
    const isRead = command.redirects.length === 1 && command.redirects[0]?.operator === "<";
    return runRedirected(command.redirects, expander, stdin, (input) => (isRead ? input : EMPTY_STREAM));
  }

  const env = scope.getExported();
  for (const assignment of assignments) env[assignment.name] = getValues(assignment, expander).join(" ");
  const run = (input: Stream) => shell.call(argv, scope, { cwd: scope.cwd, env, stdin: input });
  return runRedirected(command.redirects, expander, stdin, run, start);
}

/** A substitution keeps what it reads from the agent, unless the command prints it. */
function toPrinted(expander: Expander, shell: Shell): Expander {
  return {
    ...expander,
    substitute: (node) =>
      (node.type === "CommandExpansion" || node.type === "ProcessSubstitution") && node.script
        ? shell.getExpander(expander.scope.fork()).substitute(node.script)
        : expander.substitute(node),
  };
}

function assign(assignment: Assignment, expander: Expander): readonly string[] {
  const values = getValues(assignment, expander);
  expander.scope.set(assignment.name, values);
  return values;
}

function getValues({ name, value, append, index }: Assignment, expander: Expander): readonly string[] {
  const before = append ? (expander.scope.get(name) ?? [UNKNOWN]) : [];
  if (value.type === "ArrayValue") {
    expander.spendCharacters(before.length);
    return before.concat(value.elements.flatMap((word) => expandWord(word, expander)));
  }
  const text = (before[0] ?? "") + expandText(value, expander);
  return [index ? UNKNOWN : text];
}
