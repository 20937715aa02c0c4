import type { Effects } from "./effects.ts";
import type { Scope } from "./scope.ts";
import type { Stream } from "./stream.ts";

/** What a process starts with. */
export interface Surroundings {
  /** May be `UNKNOWN`. */
  cwd: string;
  env: Record<string, string>;
  stdin: Stream;
}

/** One start of a program, as its description sees it. */
export interface Invocation extends Surroundings {
  program: string;
  args: string[];
  /** The shell that starts it, for a builtin to change. */
  scope: Scope;
  effects: Effects;
  /** The absolute path of an operand, where it can be known. */
  resolve: (operand: string | undefined) => string | undefined;
  /** Starts another program. */
  start: (argv: readonly string[], changes?: Partial<Surroundings>) => Stream;
  /** Runs once for each file. Long before the limit on steps, the files that are left count as one that is unknown. */
  forEachItem: (items: readonly string[], run: (item: string) => Stream) => Stream;
  /** Runs a script in a new shell, with `args` as `$1` and onwards. */
  runScript: (script: string, changes?: Partial<Surroundings> & { args?: readonly string[] }) => Stream;
  /** Runs a script in the shell that starts it. */
  evaluate: (script: string) => Stream;
  /** Defines a script's functions in the shell that starts it, and runs nothing. */
  defineFunctions: (script: string) => void;
}

/** Records what a program does, and returns what it prints where that can be known. */
export type Program = (call: Invocation) => Stream | undefined;

/** Starts the command that it wraps and returns its output, or returns nothing when it wraps none. */
export type Wrapper = (call: Invocation) => Stream | undefined;

/** A table with one entry for each of the names in a key: `{ "rm unlink": remove }`. */
export function byName<T>(...tables: Record<string, T>[]): Map<string, T> {
  const values = new Map<string, T>();
  for (const table of tables)
    for (const names in table) for (const name of names.split(" ")) values.set(name, table[names] as T);
  return values;
}
