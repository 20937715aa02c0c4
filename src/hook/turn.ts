import { getSessionRecords } from "../lint/session/state.ts";
import type { TurnChanges } from "../lint/session/turn-changes.ts";
import { noteRestoredRevisions, noteToolCall } from "../lint/session/turn-start.ts";
import { resolveLinks } from "../platform/files/paths.ts";
import { lazy } from "../platform/lazy.ts";
import type { CallContext, Guard } from "./guard.ts";
import { listRestoredRevisions } from "./restored-revisions.ts";

/** Keeps the record of the turn for the files that the guards watch. At the turn's end, returns what it changed. */
export async function followTurn(
  context: CallContext,
  guards: readonly Guard[],
): Promise<TurnChanges | undefined> {
  const { repository, call } = context;
  if (!repository || !guards.some(({ watch }) => watch)) return undefined;
  const session = getSessionRecords(repository, call.sessionId);
  const getTests = lazy(() => guards.flatMap(({ watch }) => watch?.(context) ?? []));
  const isWatched = (file: string) => getTests().some((test) => test(file));

  if (call.event === "before-tool") {
    const changed = call.actions.flatMap((action) =>
      action.kind === "write" || action.kind === "delete" ? resolveLinks(action.path) : [],
    );
    noteToolCall(session, changed.filter(isWatched));
    const revisions = await listRestoredRevisions(call.actions, repository);
    if (revisions.length > 0) noteRestoredRevisions(session, revisions);
  }
  if (call.event === "session-start")
    (await import("./turn-snapshots.ts")).beginSession(session, isWatched, call);
  if (call.event === "turn-end" && call.lacksTurnEnd)
    return (await import("../lint/session/turn-changes.ts")).findTurnChanges(session, isWatched);
  // Subagents share the worktree, so only the main agent's turn tells whose work is done.
  if (call.event !== "turn-end" || call.subagent !== undefined) return undefined;
  return (await import("./turn-snapshots.ts")).endTurn(session, isWatched);
}
