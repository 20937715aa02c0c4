import { recordEvent } from "../../project/events/log.ts";
import { findCommit } from "../../platform/git/objects.ts";
import { readActive } from "../ledger/active.ts";
import { withWorkflowLock, type Workspace } from "../ledger/store.ts";
import { GuardlintError } from "../../platform/errors.ts";
import { lazy } from "../../platform/lazy.ts";
import { enterPhase } from "./checkpoints.ts";
import { readCycleFiles } from "./cycle-tests.ts";
import {
  checkAudit,
  checkFrozen,
  checkPreFlight,
  checkSuitePasses,
  checkTestsFail,
  checkTestsPass,
  findNotePath,
  type Cycle,
} from "./evidence.ts";
import type { Phase } from "./phases.ts";
import { readTddState, type TddState } from "./state.ts";

export interface Step {
  from: Phase;
  state: TddState;
  /** The evidence that is missing. With any, the phase has stayed, or gone back to RED. */
  problems: string[];
}

interface Transition {
  check: (cycle: Cycle) => string[] | Promise<string[]>;
  onPass: (cycle: Cycle) => TddState;
  onFail?: (cycle: Cycle) => TddState;
}

const TRANSITIONS: Record<Phase, Transition> = {
  "PRE-FLIGHT": {
    check: checkPreFlight,
    onPass: (cycle) => ({
      ...cycle.state,
      phase: "RED",
      note: findNotePath(cycle, cycle.state),
      base: findCommit(cycle.repository.root, "HEAD")?.oid,
    }),
  },
  RED: { check: checkTestsFail, onPass: ({ state }) => ({ ...state, phase: "AUDIT" }) },
  AUDIT: { check: checkAudit, onPass: (cycle) => freezeTests(cycle, "GREEN") },
  GREEN: {
    check(cycle) {
      const thawed = checkFrozen(cycle);
      return thawed.length > 0 ? thawed : checkTestsPass(cycle);
    },
    onPass: ({ state }) => ({ ...state, phase: "REVIEW" }),
  },
  REVIEW: { check: checkTestsPass, onPass: (cycle) => freezeTests(cycle, "VALIDATE") },
  VALIDATE: {
    check: checkSuitePasses,
    onPass: ({ state }) => toNextCycle(state),
    onFail: ({ state }) => ({ ...state, phase: "RED", runsFullSuite: true, frozen: undefined }),
  },
  MAINTENANCE: {
    check: checkSuitePasses,
    onPass({ state }) {
      const ended = state.maintenance
        .slice(-1)
        .map((entry) => ({ ...entry, ended_at: new Date().toISOString() }));
      return toNextCycle({ ...state, maintenance: [...state.maintenance.slice(0, -1), ...ended] });
    },
  },
  LIFTED: { check: () => [], onPass: ({ state }) => toNextCycle(state) },
};

/** Checks the evidence for leaving the current phase, and moves on when it is there. */
export async function advancePhase(
  workspace: Workspace,
  tools: Pick<Cycle, "progress" | "getPreset">,
): Promise<Step> {
  const { repository } = workspace;
  const before = requireState(workspace);
  const getFiles = () => readCycleFiles(repository, before.base);
  const cycle = { ...workspace, ...tools, state: before, getFiles: lazy(getFiles) };
  const { check, onPass, onFail } = TRANSITIONS[before.phase];
  const problems = await check(cycle);
  // The files are read afresh, since a test run may have written snapshots.
  const next = (problems.length === 0 ? onPass : onFail)?.({ ...cycle, getFiles });
  if (!next) return { from: before.phase, state: before, problems };

  await withWorkflowLock(repository, () => {
    if (JSON.stringify(readTddState(repository)) !== JSON.stringify(before)) {
      throw new GuardlintError(
        "The phase changed while its evidence was being checked. `guardlint tdd` shows it.",
      );
    }
    enterPhase(workspace, next, { hasSuitePassed: check === checkSuitePasses && problems.length === 0 });
  });
  return { from: before.phase, state: next, problems };
}

/** Returns to RED, to change or add tests. They go through AUDIT again. */
export function returnToRed(workspace: Workspace): Promise<Step> {
  return changeState(workspace, (state) => {
    if (!["RED", "AUDIT", "GREEN", "REVIEW", "VALIDATE"].includes(state.phase)) {
      throw new GuardlintError(`RED does not lie behind ${state.phase}. \`guardlint tdd next\` moves on.`);
    }
    return { ...state, phase: "RED", frozen: undefined };
  });
}

/** Opens source and tests together, for work that no failing test can start. It is logged, and shown in the review. */
export async function beginMaintenance(workspace: Workspace, reason: string): Promise<Step> {
  const { repository } = workspace;
  if (reason.trim() === "") {
    throw new GuardlintError(
      'Maintenance needs a reason for the reviewer: `guardlint tdd maintenance "<reason>"`.',
    );
  }
  const step = await changeState(workspace, (state) => {
    if (state.phase === "MAINTENANCE") {
      throw new GuardlintError(
        "Maintenance is under way. `guardlint tdd next` ends it once the full suite passes.",
      );
    }
    const entry = { reason, ticket: readActive(repository)?.ticket, started_at: new Date().toISOString() };
    return { ...state, phase: "MAINTENANCE", maintenance: [...state.maintenance, entry] };
  });
  recordEvent(repository, {
    client: "cli",
    verdict: "bypassed",
    guard: "tdd-phase",
    detail: `maintenance: ${reason}`,
  });
  return step;
}

function changeState(workspace: Workspace, change: (state: TddState) => TddState): Promise<Step> {
  return withWorkflowLock(workspace.repository, () => {
    const before = requireState(workspace);
    const state = change(before);
    enterPhase(workspace, state);
    return { from: before.phase, state, problems: [] };
  });
}

function requireState({ repository, config }: Workspace): TddState {
  if (config.tdd.paths.length > 0) return readTddState(repository);
  throw new GuardlintError("TDD is off. A person turns it on by setting tdd.paths in guardlint.config.json.");
}

function freezeTests({ state, getFiles }: Cycle, phase: Phase): TddState {
  return { ...state, phase, frozen: Object.fromEntries(getFiles().map(({ file, id }) => [file, id])) };
}

/** A task's note and search hold for all its cycles. Without a task, each cycle needs its own. */
function toNextCycle({ task, since, note, maintenance }: TddState): TddState {
  const evidence = task === undefined ? { since: Date.now() } : { task, since, note };
  return { phase: "PRE-FLIGHT", ...evidence, maintenance };
}
