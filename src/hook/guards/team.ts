import type { Guard } from "../guard.ts";
import { createRuleReader } from "./team/rules.ts";

/** The team's own rules about commands and paths. Those that judge a file's text belong to the lint guard. */
export const teamGuard: Guard = {
  id: "team",
  on: {
    async "before-tool"(context) {
      const getRules = createRuleReader();
      const { actions } = context.call;
      if (!actions.some(({ kind }) => kind === "exec")) return [];
      return (await import("./team/commands.ts")).judgeCommands(context, getRules);
    },
  },
};
