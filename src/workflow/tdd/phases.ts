import type { FileKind } from "./files.ts";

export const CYCLE = ["PRE-FLIGHT", "RED", "AUDIT", "GREEN", "REVIEW", "VALIDATE"] as const;
export const PHASE_NAMES = [...CYCLE, "MAINTENANCE", "LIFTED"] as const;

export type Phase = (typeof PHASE_NAMES)[number];

interface PhaseRules {
  writes: readonly FileKind[];
  /** The same in words. */
  mayWrite: string;
  toLeave: string;
}

export const PHASES: Record<Phase, PhaseRules> = {
  "PRE-FLIGHT": {
    writes: [],
    mayWrite: "notes",
    toLeave:
      "write the note on past failures, library docs and anti-patterns, and run `guardlint docs search`",
  },
  RED: { writes: ["tests"], mayWrite: "tests", toLeave: "write tests that run and fail" },
  AUDIT: {
    writes: ["tests"],
    mayWrite: "tests and notes",
    toLeave: "class each new test in the note as P0, P1 or DELETE, and remove the DELETE ones",
  },
  GREEN: { writes: ["source"], mayWrite: "source, with the tests frozen", toLeave: "make the tests pass" },
  REVIEW: { writes: ["tests", "source"], mayWrite: "source and tests", toLeave: "keep the tests passing" },
  VALIDATE: { writes: [], mayWrite: "nothing", toLeave: "have the full suite pass" },
  MAINTENANCE: {
    writes: ["tests", "source"],
    mayWrite: "source and tests",
    toLeave: "have the full suite pass",
  },
  LIFTED: { writes: ["tests", "source"], mayWrite: "source and tests", toLeave: "begin a new cycle" },
};

/** The phase, what it allows and how it ends, for a brief or a block. */
export function describePhase(phase: Phase): string {
  const { mayWrite, toLeave } = PHASES[phase];
  return `The TDD phase is ${phase}, which may write ${mayWrite}. To move on, ${toLeave}, then run \`guardlint tdd next\`.`;
}
