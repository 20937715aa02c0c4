import { isProjectPath } from "../../lint/candidates.ts";
import type { Guard, GuardContext } from "../guard.ts";
import { isInReach } from "./lint/reach.ts";

/** Blocks the findings that an agent adds: before the write where its text is known, and afterwards where not. */
export const lintGuard: Guard = {
  id: "lint",
  runsLast: true,
  watch: (context) => (file) => isInReach(file, context),
  on: {
    "session-start": async (context) => (await import("./lint/session-start.ts")).startLinting(context),
    async "before-tool"(context) {
      const actions = getLintableActions(context);
      return actions.length === 0
        ? []
        : (await import("./lint/tool-call.ts")).checkBeforeTool(actions, context);
    },
    async "after-tool"(context) {
      const actions = getLintableActions(context).filter(({ via }) => via === "tool");
      return actions.length === 0
        ? []
        : (await import("./lint/tool-call.ts")).checkAfterTool(actions, context);
    },
    "turn-end": async (context) => (await import("./lint/turn-end.ts")).checkTurn(context),
  },
  brief: () =>
    "An edit may not add a finding of the project's guardlint rules (banned terms, hex colours, manual deep links, lost INVARIANT comments, edited migrations, vacuous assertions, rejected packages), or a comment that silences one. `guardlint file <path>` lints a file.",
};

function getLintableActions(context: GuardContext) {
  return context.call.actions
    .filter((action) => action.kind === "write" || action.kind === "delete")
    .filter(({ path, recursive }) => (recursive ? isProjectPath(path) : isInReach(path, context)));
}
