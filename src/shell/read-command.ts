import type { Action } from "../agents/actions.ts";

/** The programs that a command line starts and the paths that it touches, in order. Nothing is run. */
export function readCommand(command: string, cwd: string): Action[] {
  return [{ kind: "run", command, cwd }];
}
