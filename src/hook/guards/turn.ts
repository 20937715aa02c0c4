// The `lint` and `self-mod` guards both look at what a turn changed, and either may be off.
import { mayBeLinted } from "../../lint/candidates.ts";
import { takeSnapshot, readSnapshot } from "../../lint/session/snapshot.ts";
import { getSession, pruneSessions } from "../../lint/session/state.ts";
import { findTurnChanges, type TurnChanges } from "../../lint/session/turn-changes.ts";
import { clearTurn, getTurnStart } from "../../lint/session/turn-start.ts";
import type { Repository } from "../../platform/git/repository.ts";
import type { GuardContext } from "../guard.ts";
import { createHarness } from "./self-mod/harness.ts";

/** A client also starts the session anew when it compacts it, in the middle of a turn. */
const LONGEST_TURN_MS = 2 * 60 * 60 * 1000;

const begun = new WeakSet<GuardContext>();
const ended = new WeakMap<GuardContext, TurnChanges>();

export function beginSession(context: GuardContext): void {
  const { repository, call } = context;
  if (!repository || begun.has(context)) return;
  begun.add(context);
  pruneSessions(repository);
  const session = getSession(repository, call.sessionId);
  if (Date.now() - (getTurnStart(session)?.time ?? 0) < LONGEST_TURN_MS) return;
  clearTurn(session);
  takeSnapshot(session, createWatchTest(context, repository), false);
}

/** What the turn changed. From here on those changes count as old, so an agent is never sent back twice for one. */
export function endTurn(context: GuardContext): TurnChanges | undefined {
  const { repository, call } = context;
  // Subagents share the worktree, so only the main agent's turn tells whose work is done.
  if (!repository || call.subagent !== undefined) return undefined;
  const known = ended.get(context);
  if (known) return known;

  const session = getSession(repository, call.sessionId);
  const isWatched = createWatchTest(context, repository);
  const turn = findTurnChanges(session, isWatched);
  ended.set(context, turn);
  const seesToolCalls = getTurnStart(session) !== undefined || readSnapshot(session)?.seesToolCalls === true;
  takeSnapshot(session, isWatched, seesToolCalls);
  clearTurn(session);
  return turn;
}

function createWatchTest({ config, call }: GuardContext, repository: Repository): (file: string) => boolean {
  const harness = createHarness({ repository, config, cwd: call.cwd });
  return (file) => mayBeLinted(file, config.lint.extraRules) || harness.findProtection(file) !== undefined;
}
