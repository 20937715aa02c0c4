import type { HookCall } from "../agents/call.ts";
import type { GuardContext, Verdict } from "./guard.ts";
import { judgeCall, type JudgeOptions } from "./judge.ts";
import { recordCall } from "./record.ts";

export type FilesCheck = (context: GuardContext) => Promise<Verdict[]>;

/** A hook call with no client's payload: `check` stands in for the lint guard, under its mode, deadline and log. */
export async function judgeNamedFiles(check: FilesCheck, options: Omit<JudgeOptions, "guards">) {
  const call: HookCall = {
    client: "file",
    event: "after-tool",
    sessionId: "",
    cwd: process.cwd(),
    actions: [],
  };
  const { context, rulings } = await judgeCall(call, {
    ...options,
    guards: [{ id: "lint", on: { "after-tool": check } }],
  });
  if (context.repository) recordCall(context.repository, call, rulings);
  return {
    isBlocked: rulings.some(({ outcome }) => outcome === "blocked"),
    messages: rulings.map(({ outcome, message }) =>
      outcome === "error" ? `guardlint: ${message}` : message,
    ),
  };
}
