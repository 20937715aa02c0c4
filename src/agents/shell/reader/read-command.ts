import { homedir } from "node:os";
import { isKnown, UNKNOWN, type Action } from "../../actions.ts";
import { FOLDER_VARIABLES } from "../../clients/index.ts";
import { Effects } from "../effects.ts";
import { runNode } from "./interpreter.ts";
import type { Invocation, Surroundings } from "../invocation.ts";
import { createBudget, LimitError, LIMITS, TOO_DEEP } from "../limits.ts";
import { toBash } from "../programs/powershell.ts";
import { startHiddenCommand } from "../programs/unknown-wrappers.ts";
import { getShown } from "../programs/shown.ts";
import { getProgramName, INTERPRETERS, PROGRAMS, WRAPPERS } from "./programs.ts";
import { Scope } from "../scope.ts";
import type { Shell } from "./simple-command.ts";
import { concatenate, UNKNOWN_STREAM, type Stream } from "../stream.ts";
import { parse, type SyntaxNode } from "../../../platform/shell/syntax.ts";
import type { Expander } from "../words/expand.ts";

/** Folders that the client gives to its hooks and to its shell alike. Other variables of ours may differ from the shell's. */
const INHERITED_VARIABLES = ["TMPDIR", "XDG_CONFIG_HOME", ...FOLDER_VARIABLES];

interface ReadOptions {
  isPowerShell?: boolean;
  /** Those that the shell is known to have. Any other is unknown. */
  variables?: Record<string, string>;
}

/** The programs that a command line starts and the paths that it touches, in order. Nothing is run. */
export function readCommand(
  command: string,
  cwd: string,
  { isPowerShell = false, variables = {} }: ReadOptions = {},
): Action[] {
  const reader = new CommandReader(cwd);
  const { actions } = reader.effects;
  try {
    if (command.length > LIMITS.commandLength)
      throw new LimitError(`it is longer than ${LIMITS.commandLength} characters`);
    reader.evaluate(isPowerShell ? toBash(command) : command, createScope(cwd, variables), UNKNOWN_STREAM);
  } catch (error) {
    if (!(error instanceof LimitError || error instanceof RangeError)) throw error;
    // Syntax that nests deeply enough overflows the stack.
    const reason = error instanceof LimitError ? error.message : TOO_DEEP;
    actions.push({ kind: "unread", reason });
  }
  return actions;
}

function createScope(cwd: string, env: Record<string, string>): Scope {
  const scope = new Scope(cwd);
  scope.set("HOME", [homedir()]);
  for (const name of INHERITED_VARIABLES) {
    const value = process.env[name];
    if (value) scope.set(name, [value]);
  }
  for (const [name, value] of Object.entries(env)) scope.set(name, [value], { isExported: true });
  return scope;
}

class CommandReader implements Shell {
  readonly effects = new Effects();
  readonly spendSteps = createBudget(LIMITS.steps, "steps to follow");
  private readonly spendCharacters = createBudget(LIMITS.expandedLength, "characters to expand");
  private readonly runningFunctions = new Set<SyntaxNode>();
  private readonly startFolder: string;
  private depth = 0;
  /** The programs that have started the one being read. */
  private wrappers: string[][] = [];

  constructor(startFolder: string) {
    this.startFolder = startFolder;
  }

  getExpander(scope: Scope): Expander {
    return {
      scope,
      effects: this.effects,
      spendCharacters: this.spendCharacters,
      substitute: (node) => runNode(node, this, scope, UNKNOWN_STREAM),
    };
  }

  /** A script with a syntax error is read as far as the parser recovers it, since the shell may be another than bash. */
  evaluate(script: string, scope: Scope, stdin: Stream): Stream {
    this.spendCharacters(script.length);
    return runNode(parse(script), this, scope, stdin);
  }

  call(argv: readonly string[], scope: Scope, surroundings: Surroundings): Stream {
    const body = scope.functions.get(argv[0] ?? "");
    if (!body) return this.start(argv, scope, surroundings);
    if (this.runningFunctions.has(body)) return UNKNOWN_STREAM;

    this.runningFunctions.add(body);
    const run = () => this.nest(() => runNode(body, this, scope, surroundings.stdin));
    const output = scope.withExported(surroundings.env, () => scope.inFunction(argv.slice(1), run));
    this.runningFunctions.delete(body);
    return output;
  }

  private start([file = "", ...args]: readonly string[], scope: Scope, surroundings: Surroundings): Stream {
    const call = this.createInvocation(getProgramName(file), args, scope, surroundings);
    const script = file.includes("/") ? call.resolve(file) : undefined;
    const text = this.effects.isWritten(script) ? this.effects.open(script)() : "";
    if (/^#!.*\b(?:ba|z)?sh\b/.test(text)) return call.runScript(text, { args });

    const outer = this.wrappers;
    this.wrappers = [...outer, [call.program, ...args]];
    const output = WRAPPERS.get(call.program.toLowerCase())?.(call) ?? this.runProgram(call, outer);
    this.wrappers = outer;
    return output;
  }

  private runProgram(call: Invocation, wrappers: string[][]): Stream {
    const { program, args, env, cwd, stdin } = call;
    if (isKnown(program) && program !== "") {
      const place = isKnown(cwd) ? { cwd } : { cwd: this.startFolder, isCwdUnknown: true };
      const origin = wrappers.length > 0 && { wrappers };
      this.effects.actions.push({ kind: "exec", program, args, env, stdin, ...place, ...origin });
    }
    const describe = PROGRAMS.get(program);
    if (describe) {
      const { actions } = this.effects;
      const start = actions.length;
      const output = describe(call) ?? UNKNOWN_STREAM;
      if (actions[start]?.kind === "read" && !INTERPRETERS.has(program))
        this.effects.limitReads(getShown(actions.slice(start - 1, start)), start);
      return output;
    }
    startHiddenCommand(call);
    this.effects.isDiskStale = true;
    return UNKNOWN_STREAM;
  }

  private createInvocation(
    program: string,
    args: string[],
    scope: Scope,
    surroundings: Surroundings,
  ): Invocation {
    return {
      ...surroundings,
      program,
      args,
      scope,
      effects: this.effects,
      resolve: (operand) => this.effects.resolve(surroundings.cwd, operand),
      start: (argv, changes) => this.nest(() => this.start(argv, scope, { ...surroundings, ...changes })),
      forEachItem: (items, run) => {
        const outputs: Stream[] = [];
        for (const item of items) {
          const isLast = this.spendSteps(0) > LIMITS.steps / 2;
          outputs.push(run(isLast ? UNKNOWN : item));
          if (isLast) break;
        }
        return concatenate(outputs);
      },
      runScript: (script, changes) => {
        const { cwd, env, stdin } = { ...surroundings, ...changes };
        const child = Object.assign(createScope(cwd, env), { args: changes?.args });
        return this.nest(() => this.evaluate(script, child, stdin));
      },
      defineFunctions: (script) => {
        this.spendCharacters(script.length);
        for (const { command } of parse(script).commands) {
          if (command.type === "Function") scope.functions.set(command.name.value, command.body);
        }
      },
      evaluate: (script) =>
        scope.withExported(surroundings.env, () =>
          this.nest(() => this.evaluate(script, scope, surroundings.stdin)),
        ),
    };
  }

  private nest(run: () => Stream): Stream {
    this.spendSteps(1);
    if (++this.depth > LIMITS.depth) throw new LimitError(`it nests more than ${LIMITS.depth} commands`);
    const output = run();
    this.depth--;
    return output;
  }
}
