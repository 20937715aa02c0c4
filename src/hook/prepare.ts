import type { Action, WriteAction } from "../agents/actions.ts";
import type { HookCall } from "../agents/call.ts";
import { getStats } from "../platform/files/read.ts";
import { isTooLargeToLint, MAX_LINTED_BYTES } from "../project/limits.ts";
import type { Verdict } from "./guard.ts";
import { toErrorRuling, type Ruling } from "./ruling.ts";

/** Actions, and a ruling for each command that could not be read. */
interface Prepared {
  actions: Action[];
  skipped: Ruling[];
}

/** Puts after each command line what it is read into. */
export async function expandCommands({ actions: received, event }: HookCall): Promise<Prepared> {
  const actions: Action[] = [];
  const skipped: Ruling[] = [];
  for (const action of received) {
    actions.push(action);
    if (action.kind !== "run") continue;
    try {
      const { readCommand } = await import("../agents/shell/reader/read-command.ts");
      for (const part of readCommand(action.command, action.cwd, action)) {
        actions.push(part);
        if (part.kind === "unread") skipped.push(refuse(part.reason));
      }
    } catch (error) {
      skipped.push(toErrorRuling("hook", error));
    }
  }
  // After the tool, it has been said once already.
  return { actions, skipped: event === "before-tool" ? skipped : [] };
}

/** What was not read could hold anything, and a smaller command does the same work. */
function refuse(reason: string): Ruling {
  return {
    guard: "hook",
    outcome: "blocked",
    message: `This command is past a limit, and cannot be checked: ${reason}. Split it into smaller commands, and write a large file with your edit tool.`,
  };
}

/** Says which script a verdict is about, since the agent typed only its name. */
export function nameScript(verdict: Verdict, action: Action | undefined): Verdict {
  if (action?.script === undefined) return verdict;
  return { ...verdict, message: `In the package.json script \`${action.script}\`: ${verdict.message}` };
}

/** Takes the text off each write that is past the size limit, or is on disk by now. Its path is judged all the same. */
export function dropTexts(actions: Action[], event: HookCall["event"]): Action[] {
  return actions.map((action) => {
    if (action.kind !== "write") return action;
    if (event !== "before-tool") return { ...action, text: undefined };
    return isOversized(action) ? { ...action, text: undefined, isTooLarge: true } : action;
  });
}

function isOversized({ text, path: file, movedFrom, via }: WriteAction): boolean {
  if (text !== undefined) return isTooLargeToLint(text);
  try {
    return via === "tool" && (getStats(movedFrom ?? file)?.size ?? 0) > MAX_LINTED_BYTES;
  } catch {
    return false;
  }
}
