import { getCurrentBranch } from "../../platform/git/repository.ts";
import { listSome } from "../../platform/lists.ts";
import { createScopeMatcher, isDone, type Ledger } from "../ledger/format.ts";
import type { Workspace } from "../ledger/store.ts";
import { enterPhase } from "./checkpoints.ts";
import { listUnvalidated } from "./open-cycle.ts";
import { readTddState } from "./state.ts";

// What a ticket's steps do to the phase. Call these under `withWorkflowLock`.

/** Each task begins in PRE-FLIGHT, unless a cycle that was begun without a task, or maintenance, is still open. */
export function beginTaskCycle(workspace: Workspace, ledger: Ledger, id: string | undefined): void {
  const { ticket } = ledger;
  const state = readTddState(workspace.repository);
  const task = id === undefined ? ticket : `${ticket}-${id}`;
  if (state.phase === "MAINTENANCE" || (state.phase !== "LIFTED" && (state.task ?? task) === task)) {
    enterPhase(workspace, { ...state, task });
    return;
  }
  // The new task's VALIDATE will cover these too, so the reviewer is told that they had no cycle of their own.
  const previous = ledger.tasks.filter((other) => isDone(other) && state.task === `${ticket}-${other.id}`);
  const left =
    previous.length > 0 ? listUnvalidated(workspace, ledger).filter(createScopeMatcher(previous)) : [];
  const reason = `${state.task ?? ticket} was left in ${state.phase}, with changes to ${listSome(left)}`;
  const skipped = left.length > 0 ? [{ reason, ticket, started_at: new Date().toISOString() }] : [];
  const maintenance = [...state.maintenance, ...skipped];
  enterPhase(workspace, { phase: "PRE-FLIGHT", since: Date.now(), task, maintenance });
}

export function liftPhase(workspace: Workspace): void {
  const { repository } = workspace;
  const { maintenance } = readTddState(repository);
  enterPhase(workspace, {
    phase: "LIFTED",
    since: Date.now(),
    branch: getCurrentBranch(repository),
    maintenance,
  });
}
