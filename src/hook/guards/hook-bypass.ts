import { readGitAction } from "../../agents/shell/git/command.ts";
import type { Guard } from "../guard.ts";
import { describeGit } from "./hook-bypass/git.ts";
import { describeCommitter, describeManager } from "./hook-bypass/tools.ts";
import { describeLastingExport } from "./hook-bypass/variables.ts";

const WAY_FORWARD =
  "Let the hooks run, and fix what they report. If a hook itself is broken, tell the person.";
const WAY_FORWARD_FROM_SCRIPT = "Run its steps yourself with the hooks on, or ask the person to run it.";

/** Stops the ways to commit or push without the repository's git hooks. */
export const hookBypassGuard: Guard = {
  id: "hook-bypass",
  judge(action, { call: { actions } }) {
    if (action.kind !== "exec") return undefined;
    const git = readGitAction(action);
    const reason = git
      ? describeGit(git, action, actions)
      : (describeCommitter(action) ??
        describeManager(action, actions) ??
        describeLastingExport(action, actions));
    const advice = action.script === undefined ? WAY_FORWARD : WAY_FORWARD_FROM_SCRIPT;
    return reason === undefined ? undefined : { outcome: "blocked", message: `${reason} ${advice}` };
  },
};
