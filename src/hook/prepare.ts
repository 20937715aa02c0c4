import type { Action, WriteAction } from "../agents/actions.ts";
import type { HookCall } from "../agents/call.ts";
import { getStats } from "../files/read.ts";
import { isTooLargeToLint, MAX_LINTED_BYTES } from "../lint/limits.ts";
import { toErrorRuling, type Ruling } from "./ruling.ts";

/** The call as guards see it, with each command line read and oversized text left out, and what could not be done. */
export async function prepareCall(call: HookCall): Promise<{ call: HookCall; rulings: Ruling[] }> {
  const rulings: Ruling[] = [];
  const groups: Action[][] = [];
  for (const action of call.actions) {
    groups.push([action]);
    if (action.kind !== "run") continue;
    try {
      const { readCommand } = await import("../shell/read-command.ts");
      groups.push(readCommand(action.command, action.cwd));
    } catch (error) {
      rulings.push(toErrorRuling("hook", error));
    }
  }

  const actions = groups.flat().map((action) => {
    if (action.kind !== "write") return action;
    if (call.event === "before-tool") {
      if (!isOversized(action)) return action;
      const message = `The text was not checked: it is larger than ${MAX_LINTED_BYTES / 2 ** 20} MiB.`;
      rulings.push({ guard: "lint", outcome: "error", path: action.path, message });
    }
    return { ...action, text: undefined };
  });
  return { call: { ...call, actions }, rulings };
}

function isOversized({ text, path, movedFrom, via }: WriteAction): boolean {
  if (text !== undefined) return isTooLargeToLint(text);
  try {
    return via === "tool" && (getStats(movedFrom ?? path)?.size ?? 0) > MAX_LINTED_BYTES;
  } catch {
    return false;
  }
}
