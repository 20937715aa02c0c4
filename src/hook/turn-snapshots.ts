import type { HookCall } from "../agents/call.ts";
import { readSnapshot, takeSnapshot } from "../lint/session/snapshot.ts";
import { pruneSessions, type SessionRecords } from "../lint/session/state.ts";
import { findTurnChanges, type TurnChanges } from "../lint/session/turn-changes.ts";
import { clearTurn, getTurnStart } from "../lint/session/turn-start.ts";
import type { FileTest } from "./guard.ts";

/** A client also starts the session anew when it compacts it, in the middle of a turn. */
const LONGEST_TURN_MS = 2 * 60 * 60 * 1000;

export function beginSession(session: SessionRecords, isWatched: FileTest, { lacksTurnEnd }: HookCall): void {
  pruneSessions(session.repository);
  if (!lacksTurnEnd && Date.now() - (getTurnStart(session)?.time ?? 0) < LONGEST_TURN_MS) return;
  clearTurn(session);
  takeSnapshot(session, isWatched, false);
}

/** What the turn changed. From here on those changes count as old, so an agent is never sent back twice for one. */
export function endTurn(session: SessionRecords, isWatched: FileTest): TurnChanges {
  const turn = findTurnChanges(session, isWatched);
  const seesToolCalls = getTurnStart(session) !== undefined || readSnapshot(session)?.seesToolCalls === true;
  takeSnapshot(session, isWatched, seesToolCalls);
  clearTurn(session);
  return turn;
}
