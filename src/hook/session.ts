import { readRecentErrors } from "../project/events/health.ts";
import { startBackgroundPull } from "../workflow/knowledge/background-pull.ts";
import { withDeadline } from "./deadline.ts";
import type { Judgement, JudgeOptions } from "./judge.ts";
import { PROBE_SESSION_ID } from "../agents/probe.ts";
import { toErrorRuling, type Ruling } from "./ruling.ts";

/** Claude Code keeps about 2 kB of what a session-start hook says. */
const MAX_BRIEF_BYTES = 1800;
const MAX_FAILURES = 3;
const MAX_FAILURE_BYTES = 200;
const DEADLINE_MS = 3000;

interface Brief {
  /** What is not set up, and the guards whose lines could not be had. */
  failures: Ruling[];
  /** Its text, with the warnings that the guards gave at this call. */
  render(warnings: string | undefined): string;
}

/** Starts the background work of a session, and gathers what the agent should know. */
export async function startSession(judgement: Judgement, { completeSetup }: JudgeOptions): Promise<Brief> {
  const { context, guards, rulings } = judgement;
  const failures: Ruling[] = [];
  const { call, repository, config, env } = context;
  const attempt = async <T>(guard: string, work: () => T | Promise<T>) => {
    try {
      return await withDeadline(work(), Date.now() + DEADLINE_MS);
    } catch (error) {
      failures.push(toErrorRuling(guard, error));
      return undefined;
    }
  };

  if (repository && call.sessionId !== PROBE_SESSION_ID) {
    startBackgroundPull(repository, config, env);
    for (const verdict of (await attempt("setup", () => completeSetup?.(repository))) ?? [])
      failures.push({ guard: "setup", ...verdict });
  }

  const lines = await Promise.all(guards.map(({ id, brief }) => attempt(id, () => brief?.(context))));
  const modes = [...new Set(guards.map(({ id, mode }) => (mode === "block" ? id : `${id} (${mode}s)`)))];
  const opening = [
    "guardlint checks your edits and shell commands in this project. When it blocks one, do what its message says.",
    `Guards: ${modes.join(", ") || "all are off"}.`,
    ...describeFailures({ ...judgement, rulings: [...rulings, ...failures] }),
  ];
  return {
    failures,
    render: (warnings) => fitLines([...opening, ...lines, warnings].filter((line) => line !== undefined)),
  };
}

function describeFailures({ context, rulings, configProblem }: Judgement): string[] {
  const now = rulings.filter(({ outcome }) => outcome === "error");
  const earlier = context.repository ? readRecentErrors(context.repository) : [];
  const failures = new Set([
    ...(configProblem === undefined ? [] : [configProblem]),
    ...now.map(({ guard, message }) => `${guard}: ${message.split("\n", 1).join("")}`),
    ...earlier.map(({ guard, detail }) => `${guard ?? "hook"}: ${detail ?? "it failed"}`),
  ]);
  const shown = [...failures].slice(0, MAX_FAILURES).map((failure) => `- ${cut(failure, MAX_FAILURE_BYTES)}`);
  const heading = "Checks that could not run in the last day (tell the user; `guardlint doctor` has more):";
  return shown.length === 0 ? [] : [[heading, ...shown].join("\n")];
}

/** Short lines stay whole, and the long ones share the room that is left. */
function fitLines(lines: readonly string[]): string {
  const sizes = lines.map((line) => Buffer.byteLength(line)).sort((a, b) => a - b);
  let room = MAX_BRIEF_BYTES - lines.length;
  let share = Infinity;
  for (const [index, size] of sizes.entries()) {
    if (size * (sizes.length - index) > room) {
      share = Math.floor(room / (sizes.length - index));
      break;
    }
    room -= size;
  }
  return lines.map((line) => cut(line, share)).join("\n");
}

function cut(text: string, maxBytes: number): string {
  if (Buffer.byteLength(text) <= maxBytes) return text;
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(maxBytes - Buffer.byteLength("…")));
  return `${text.slice(0, read)}…`;
}
