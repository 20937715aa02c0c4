import * as v from "valibot";
import { writeJson } from "../../platform/files/write.ts";
import { getCurrentBranch, getWorktreeStatePath, type Repository } from "../../platform/git/repository.ts";
import { readStateFile, STATE_VERSION } from "../ledger/state-file.ts";
import { PHASE_NAMES } from "./phases.ts";

const maintenanceSchema = v.object({
  reason: v.string(),
  ticket: v.optional(v.string()),
  started_at: v.string(),
  ended_at: v.optional(v.string()),
});

const stateSchema = v.object({
  phase: v.picklist(PHASE_NAMES),
  /** The task that the cycle is for, as the name of its note. */
  task: v.optional(v.string()),
  /** Evidence from before this time, in milliseconds since the epoch, was for earlier work. */
  since: v.optional(v.number(), 0),
  /** The note that PRE-FLIGHT accepted. */
  note: v.optional(v.string()),
  /** HEAD when RED began. The cycle's tests are those that differ from it. */
  base: v.optional(v.string()),
  /** The full suite sent the cycle back, so the failing test may be any. */
  runsFullSuite: v.optional(v.boolean()),
  /** The cycle's test files with their object ids, from the end of AUDIT. */
  frozen: v.optional(v.record(v.string(), v.string())),
  /** The branch on which the phases were lifted. */
  branch: v.optional(v.string()),
  maintenance: v.optional(v.array(maintenanceSchema), () => []),
});

export type TddState = v.InferOutput<typeof stateSchema>;
export type Maintenance = v.InferOutput<typeof maintenanceSchema>;

const getStateFile = (repository: Repository) => getWorktreeStatePath(repository, "tdd.json");

/** A worktree is in PRE-FLIGHT until something else is recorded, and again once it leaves a finished ticket's branch. */
export function readTddState(repository: Repository): TddState {
  const state = readStateFile(getStateFile(repository), stateSchema);
  if (!state) return { phase: "PRE-FLIGHT", since: 0, maintenance: [] };
  const hasLeft = state.phase === "LIFTED" && (getCurrentBranch(repository) ?? state.branch) !== state.branch;
  return hasLeft ? { ...state, phase: "PRE-FLIGHT" } : state;
}

/** Call it under `withWorkflowLock`. */
export function writeTddState(repository: Repository, state: TddState): void {
  writeJson(getStateFile(repository), { version: STATE_VERSION, ...state });
}

/** This worktree's maintenance, apart from what was done for other tickets. */
export function listMaintenance(repository: Repository, ticket: string): Maintenance[] {
  return readTddState(repository).maintenance.filter((entry) => (entry.ticket ?? ticket) === ticket);
}

export function describeMaintenance({ reason, ended_at }: Maintenance): string {
  return ended_at === undefined ? `${reason} (did not end on a green suite)` : reason;
}
