import path from "node:path";
import * as v from "valibot";
import { readSource } from "../../platform/files/read.ts";
import { writeFile } from "../../platform/files/write.ts";
import type { CommandResult } from "../../platform/process/run-command.ts";
import { groupBy } from "../../platform/group-by.ts";
import type { Task } from "./format.ts";
import { ATTRIBUTES_FILE, OUTCOMES_FILE } from "../../project/paths/ledger.ts";

/** With git's built-in union driver, two branches that both appended keep all their lines. */
const UNION_MERGE = `${path.posix.basename(OUTCOMES_FILE)} merge=union`;

const outcomeSchema = v.object({
  version: v.literal(1),
  time: v.string(),
  ticket: v.string(),
  task: v.string(),
  passed: v.boolean(),
  risk: v.optional(v.string()),
  scope_hash: v.string(),
});

type Outcome = v.InferOutput<typeof outcomeSchema>;

/** Looks up a task's attempts, oldest first. */
export type OutcomeLookup = (ticket: string, task: string) => Outcome[];

/** One run of a task's actions. */
export interface Attempt {
  ticket: string;
  task: Task;
  stage: "verify" | "finish";
  time: string;
  passed: boolean;
  scopeHash: string;
  results: CommandResult[];
  outOfScope: string[];
}

export function prepareOutcomesForMerging(root: string): void {
  const file = path.join(root, ATTRIBUTES_FILE);
  const text = readSource(file) ?? "";
  if (!text.includes(UNION_MERGE)) writeFile(file, `${text}${getMissingLineEnd(text)}${UNION_MERGE}\n`);
}

/** Call it under `withWorkflowLock`. The commands' output stays out, since this file is committed. */
export function appendOutcome(root: string, attempt: Attempt): void {
  const { time, ticket, task, stage, passed, results } = attempt;
  const line = JSON.stringify({
    version: 1,
    time,
    ticket,
    task: task.id,
    stage,
    passed,
    risk: task.risk,
    irregular: task.irregular ?? false,
    scope_hash: attempt.scopeHash,
    actions: results.map(({ command, exitCode, timedOut, durationMs }) => ({
      command,
      exit_code: exitCode,
      timed_out: timedOut,
      duration_ms: durationMs,
    })),
    out_of_scope: attempt.outOfScope,
  });
  prepareOutcomesForMerging(root);
  const file = path.join(root, OUTCOMES_FILE);
  // Not an append, which a full disk would cut off in a file that is committed.
  const text = readSource(file) ?? "";
  writeFile(file, `${text}${getMissingLineEnd(text)}${line}\n`);
}

/** A damaged line proves nothing, and is skipped. */
export function readOutcomes(root: string): OutcomeLookup {
  const lines = readSource(path.join(root, OUTCOMES_FILE))?.split("\n") ?? [];
  const outcomes = lines.flatMap((line) => parseOutcome(line) ?? []);
  const byTask = groupBy(outcomes, ({ ticket, task }) => `${ticket}/${task}`);
  // A union merge keeps no order.
  return (ticket, task) =>
    byTask.get(`${ticket}/${task}`)?.sort((a, b) => a.time.localeCompare(b.time)) ?? [];
}

function parseOutcome(line: string): Outcome | undefined {
  try {
    return v.parse(outcomeSchema, JSON.parse(line));
  } catch {
    return undefined;
  }
}

function getMissingLineEnd(text: string): string {
  return text === "" || text.endsWith("\n") ? "" : "\n";
}
