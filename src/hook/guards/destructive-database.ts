import { DATABASE_PROGRAMS } from "../../agents/shell/programs/databases.ts";
import type { Guard } from "../guard.ts";

/** These run a command on another machine. */
const REMOTE_SHELL = /^(?:ssh|kubectl|oc|fly|flyctl|heroku)$/;

const load = () => import("./destructive-database/judge.ts");

/** A person decides before data is dropped or overwritten, unless it is certainly local or for tests. */
export const destructiveDatabaseGuard: Guard = {
  id: "destructive-database",
  async judge(action, context) {
    if (action.kind !== "exec") return undefined;
    const at = REMOTE_SHELL.test(action.program) ? action.args.findIndex(namesTool) : -1;
    if (at !== -1) return (await load()).judgeRemote(action, action.args.slice(at), context);
    return DATABASE_PROGRAMS.has(action.program) ? (await load()).judgeTool(action, context) : undefined;
  },
};

function namesTool(text: string): boolean {
  return text.split(/\s+/).some((word) => DATABASE_PROGRAMS.has(word));
}
