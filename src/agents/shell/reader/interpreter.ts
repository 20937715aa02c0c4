import { isKnown, UNKNOWN, type ExecAction } from "../../actions.ts";
import { LimitError, LIMITS, TOO_DEEP } from "../limits.ts";
import { getShown } from "../programs/shown.ts";
import { runRedirected } from "./redirects.ts";
import type { Scope } from "../scope.ts";
import { runSimpleCommand, type Shell } from "./simple-command.ts";
import { concatenate, EMPTY_STREAM, UNKNOWN_STREAM, type Stream } from "../stream.ts";
import {
  forEachChild,
  isCutShort,
  type AndOr,
  type For,
  type SyntaxNode,
  type While,
} from "../../../platform/shell/syntax.ts";
import { expandWord } from "../words/expand.ts";

/** Follows a piece of syntax as bash would run it, taking every branch, and returns what it prints. */
export function runNode(node: SyntaxNode, shell: Shell, scope: Scope, stdin: Stream): Stream {
  const run = (child: SyntaxNode) => runNode(child, shell, scope, stdin);

  switch (node.type) {
    case "Command":
      return runSimpleCommand(node, shell, scope, stdin);
    case "Script":
      if (isCutShort(node)) throw new LimitError(TOO_DEEP);
      return concatenate(node.commands.map(run));
    case "CompoundList":
      return concatenate(node.commands.map(run));
    case "Statement":
      return runNode(node.command, shell, node.background ? scope.fork() : scope, stdin);
    case "BraceGroup":
      return run(node.body);
    case "Subshell":
    case "Coproc":
      return runNode(node.body, shell, scope.fork(), stdin);
    case "Pipeline":
      return runPipeline(node.commands, shell, scope, stdin);
    case "AndOr":
      return runAndOr(node, shell, scope, stdin);
    case "Redirected":
      return runRedirected(node.redirects, shell.getExpander(scope), stdin, (input) =>
        runNode(node.command, shell, scope, input),
      );
    case "Function":
      scope.functions.set(node.name.value, node.body);
      return EMPTY_STREAM;
    case "If":
      run(node.clause);
      return runAlternatives(
        [node.then, ...node.elif, ...(node.else ? [node.else] : [])],
        shell,
        scope,
        stdin,
      );
    case "Case":
      run(node.word);
      return runAlternatives(node.items, shell, scope, stdin);
    case "For":
      return runFor(node, shell, scope, stdin);
    case "While":
      return runWhile(node, shell, scope, stdin);
    case "Select":
      return runRounds(node.name.value, [UNKNOWN], node.body, shell, scope, stdin);
    case "ArithmeticFor":
      return runUncertain(shell, scope, (branch) => {
        forEachChild(node, (child) => runNode(child, shell, branch, stdin));
      });
    case "ArithmeticWord":
      // It may be the target of `++` or `=`.
      if (scope.get(node.value)) scope.set(node.value, [UNKNOWN]);
      forEachChild(node, run);
      return UNKNOWN_STREAM;
    case "CommandExpansion":
    case "ProcessSubstitution":
    case "ArithmeticCommandExpansion": {
      const start = shell.effects.actions.length;
      const output = node.script ? runNode(node.script, shell, scope.fork(), UNKNOWN_STREAM) : UNKNOWN_STREAM;
      shell.effects.limitReads("nothing", start);
      return output;
    }
    default:
      // Tests, arithmetic and the like do nothing themselves, but may hold commands.
      forEachChild(node, run);
      return UNKNOWN_STREAM;
  }
}

function runPipeline(commands: readonly SyntaxNode[], shell: Shell, scope: Scope, stdin: Stream): Stream {
  const { effects } = shell;
  let start = effects.actions.length;
  return commands.reduce((input, command) => {
    const end = effects.actions.length;
    const output = runNode(command, shell, commands.length > 1 ? scope.fork() : scope, input);
    const shown = end > start ? getShown(effects.actions.slice(end)) : "text";
    effects.limitReads(shown, start, end);
    if (shown === "nothing") start = end;
    return output;
  }, stdin);
}

function runUncertain(shell: Shell, scope: Scope, run: (branch: Scope) => void): Stream {
  const branch = scope.fork();
  shell.effects.uncertainly(() => {
    run(branch);
  });
  scope.mergeUncertain(branch);
  return UNKNOWN_STREAM;
}

/** Each alternative starts from the same state, since only one of them runs. */
function runAlternatives(nodes: readonly SyntaxNode[], shell: Shell, scope: Scope, stdin: Stream): Stream {
  const before = scope.fork();
  for (const node of nodes) {
    const branch = before.fork();
    shell.effects.uncertainly(() => runNode(node, shell, branch, stdin));
    scope.mergeUncertain(branch);
  }
  return UNKNOWN_STREAM;
}

/** Commands are taken to succeed, so what follows `&&` runs, and what follows `||` only may. */
function runAndOr({ commands, operators }: AndOr, shell: Shell, scope: Scope, stdin: Stream): Stream {
  const { actions } = shell.effects;
  let passed: ExecAction[] = [];
  const outputs = commands.map((command, index) => {
    if (operators[index - 1] === "||") {
      passed = [];
      return runUncertain(shell, scope, (branch) => runNode(command, shell, branch, stdin));
    }
    const start = actions.length;
    const output = runNode(command, shell, scope, stdin);
    const started = actions.slice(start).filter((action) => action.kind === "exec");
    if (passed.length > 0)
      for (const action of started) action.requires = [...passed, ...(action.requires ?? [])];
    // A pipeline or a `!` has another exit code than its command.
    const last = command.type === "Command" ? started.at(-1) : undefined;
    if (last?.program === "guardlint") passed.push(last);
    return output;
  });
  return concatenate(outputs);
}

function runFor({ name, wordlist, body }: For, shell: Shell, scope: Scope, stdin: Stream): Stream {
  const expander = shell.getExpander(scope);
  const values = wordlist?.flatMap((word) => expandWord(word, expander)) ?? scope.args ?? [UNKNOWN];
  return runRounds(name.value, values, body, shell, scope, stdin);
}

/** `while read name` over known lines is a loop like `for`. Any other runs an unknown number of times. */
function runWhile({ kind, clause, body }: While, shell: Shell, scope: Scope, stdin: Stream): Stream {
  const test = clause.commands.length === 1 ? clause.commands[0]?.command : undefined;
  const words = test?.type === "Command" ? [test.name, ...test.args].map((word) => word?.text).join(" ") : "";
  const name = kind === "while" ? /^read (?:-r )?(\w+)$/.exec(words)?.[1] : undefined;
  if (name !== undefined) {
    const text = stdin();
    const lines = isKnown(text) ? text.split("\n").slice(0, -1) : [UNKNOWN];
    return runRounds(name, lines, body, shell, scope, UNKNOWN_STREAM);
  }
  runNode(clause, shell, scope, stdin);
  return runUncertain(shell, scope, (branch) => runNode(body, shell, branch, UNKNOWN_STREAM));
}

function runRounds(
  name: string,
  values: readonly string[],
  body: SyntaxNode,
  shell: Shell,
  scope: Scope,
  stdin: Stream,
): Stream {
  const runRound = (value: string, inScope: Scope) => {
    shell.spendSteps(1);
    inScope.set(name, [value]);
    return runNode(body, shell, inScope, stdin);
  };
  const rounds = values.length > LIMITS.repeats ? [UNKNOWN] : values;
  return concatenate(
    rounds.map((value) =>
      isKnown(value)
        ? runRound(value, scope)
        : runUncertain(shell, scope, (branch) => runRound(value, branch)),
    ),
  );
}
