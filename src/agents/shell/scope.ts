import { UNKNOWN } from "../actions.ts";
import { LimitError, LIMITS } from "./limits.ts";
import type { SyntaxNode } from "../../platform/shell/syntax.ts";

interface Variable {
  /** One for a plain variable, and any number for an array. */
  values: readonly string[];
  isExported: boolean;
}

/** What one shell process knows. A variable that the command did not set is unknown, never empty. */
export class Scope {
  /** May be `UNKNOWN`. */
  cwd: string;
  /** The folders that `popd` returns to. */
  folders: readonly string[] = [];
  /** `$1` and onwards, where they are known. */
  args: readonly string[] | undefined;
  /** `set -a`. */
  exportsAll = false;
  /** The names that the running function has declared its own. */
  locals = new Set<string>();
  functions = new Map<string, SyntaxNode>();
  private variables = new Map<string, Variable>();

  constructor(cwd: string) {
    this.cwd = cwd;
  }

  get(name: string): readonly string[] | undefined {
    return name === "PWD" ? [this.cwd] : this.variables.get(name)?.values;
  }

  set(name: string, values: readonly string[], { isExported = false } = {}): void {
    this.checkSize();
    const wasExported = this.variables.get(name)?.isExported ?? false;
    this.variables.set(name, { values, isExported: isExported || wasExported || this.exportsAll });
  }

  unset(name: string): void {
    this.checkSize();
    this.variables.set(name, { values: [], isExported: false });
  }

  getExported(): Record<string, string> {
    const exported = [...this.variables].filter(([, variable]) => variable.isExported);
    return Object.fromEntries(exported.map(([name, { values }]) => [name, values[0] ?? ""]));
  }

  /** Runs a function or an `eval` with the assignments that stand before its name. */
  withExported<T>(env: Record<string, string>, run: () => T): T {
    const exported = this.getExported();
    const added = Object.entries(env).filter(([name, value]) => exported[name] !== value);
    const before = new Map(this.variables);
    for (const [name, value] of added) this.set(name, [value], { isExported: true });
    const result = run();
    for (const [name] of added) this.restore(name, before);
    return result;
  }

  /** Runs a function's body with its arguments, and puts back what it declared local. */
  inFunction<T>(args: readonly string[], run: () => T): T {
    const outer = { args: this.args, locals: this.locals };
    const before = new Map(this.variables);
    Object.assign(this, { args, locals: new Set() });
    const result = run();
    for (const name of this.locals) this.restore(name, before);
    Object.assign(this, outer);
    return result;
  }

  private checkSize(): void {
    if (this.variables.size + this.functions.size > LIMITS.names) {
      throw new LimitError(`it defines more than ${LIMITS.names} variables and functions`);
    }
  }

  private restore(name: string, before: Map<string, Variable>): void {
    const variable = before.get(name);
    if (variable) this.variables.set(name, variable);
    else this.variables.delete(name);
  }

  /** A subshell's scope. */
  fork(): Scope {
    this.checkSize();
    return Object.assign(new Scope(this.cwd), this, {
      functions: new Map(this.functions),
      variables: new Map(this.variables),
    });
  }

  /** Takes in a fork that may or may not have run: whatever it changed is unknown from here on. */
  mergeUncertain(branch: Scope): void {
    if (branch.cwd !== this.cwd) this.cwd = UNKNOWN;
    if (branch.args !== this.args) this.args = undefined;
    this.functions = branch.functions;
    for (const [name, variable] of branch.variables) {
      if (variable !== this.variables.get(name)) this.variables.set(name, { ...variable, values: [UNKNOWN] });
    }
  }
}
