import path from "node:path";
import { isKnown, type ExecAction } from "../../agents/actions.ts";
import { readGitAction } from "../../agents/shell/git/command.ts";
import { RULES_FOLDER } from "../../analysis/team-rules/rule.ts";
import { getStats } from "../../platform/files/read.ts";
import { findRepository, type Repository } from "../../platform/git/repository.ts";
import { memoize } from "../../platform/lazy.ts";
import type { CallContext, Guard, GuardContext, Verdict } from "../guard.ts";
import { createSubjectFinder } from "./team/rules.ts";

const loadSession = () => import("./team/session.ts");

/** The team's own rules about commands, paths and changes. Those that judge a file's text belong to the lint guard. */
export const teamGuard: Guard = {
  id: "team",
  watch(context) {
    const isOn = hasRules(context);
    return () => isOn;
  },
  on: {
    "session-start": async (context) =>
      hasRules(context) ? (await loadSession()).reportFaults(context) : [],
    "before-tool": judgeTool,
    "turn-end": async (context) =>
      hasRules(context) ? (await import("./team/turn-end.ts")).judgeTurn(context) : [],
  },
  brief: async (context) => (hasRules(context) ? (await loadSession()).describeRules(context) : undefined),
};

function hasRules({ repository }: CallContext): boolean {
  return repository !== undefined && getStats(path.join(repository.root, RULES_FOLDER)) !== undefined;
}

async function judgeTool(context: GuardContext): Promise<Verdict[]> {
  const { actions } = context.call;
  const findSubjects = createSubjectFinder();
  const findAt = memoize((folder) =>
    folder === context.call.cwd ? context.repository : findRepository(folder),
  );
  // A command follows the rules of the repository that it runs in. Outside any, only git is free of the session's.
  const findOwner = (action: ExecAction): Repository | undefined => {
    const git = readGitAction(action);
    const folder = git?.cwd ?? action.cwd;
    return isKnown(folder) ? (findAt(folder) ?? (git ? undefined : context.repository)) : context.repository;
  };

  const execs = actions.filter((action) => action.kind === "exec");
  const handovers = execs.filter((action) =>
    /^(?:commit|push)$/.test(readGitAction(action)?.subcommand ?? ""),
  );
  const shown = actions.flatMap((action) =>
    action.kind === "read" && action.shows !== "nothing" && action.script === undefined ? action : [],
  );
  const commands = await findSubjects(execs, findOwner, ["command"]);
  const gates = await findSubjects(handovers, findOwner, ["run"]);
  const writes = await findSubjects(context.targets, ({ repository }) => repository, ["create", "edit"]);
  const reads = await findSubjects(shown, () => context.repository, ["read"]);
  return [
    commands.length > 0 ? (await import("./team/commands.ts")).judgeCommands(commands, actions) : [],
    gates.length > 0 ? (await import("./team/handover.ts")).judgeHandovers(gates, context) : [],
    writes.length > 0 ? await (await import("./team/paths.ts")).judgeWrites(writes, actions) : [],
    reads.length > 0 ? (await import("./team/paths.ts")).judgeReads(reads, actions) : [],
  ].flat();
}
