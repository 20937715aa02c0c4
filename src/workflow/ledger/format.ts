import * as v from "valibot";
import { nonEmptyString } from "../../project/config/fields.ts";
import { createPathMatcher } from "./patterns.ts";

export const LEDGER_VERSION = 1;
export const RISKS = ["seam", "interior"] as const;

const milliseconds = v.nullish(v.pipe(v.number(), v.minValue(0)), null);
const time = v.pipe(
  v.string(),
  v.check((text) => !Number.isNaN(Date.parse(text)), "must be an ISO 8601 time"),
);

// Loose, so that a field which a team adds survives our writes.
const taskSchema = v.looseObject({
  id: nonEmptyString,
  title: v.string(),
  scope_paths: v.array(nonEmptyString),
  verification_actions: v.pipe(
    v.array(v.pipe(v.string(), v.regex(/\S/, "must not be blank"))),
    v.minLength(1, "must hold a command"),
  ),
  depends_on: v.optional(v.array(nonEmptyString), () => []),
  passes: v.boolean(),
  retries: v.pipe(v.number(), v.integer(), v.minValue(0)),
  status: v.picklist(["todo", "doing", "done"]),
  risk: v.picklist(RISKS),
  started_at: v.nullish(time, null),
  completed_at: v.nullish(time, null),
  elapsed_ms: milliseconds,
  verification_ms: milliseconds,
  /** It was verified without having been picked up. */
  irregular: v.optional(v.boolean()),
});

export const ledgerSchema = v.looseObject({
  version: v.optional(v.literal(LEDGER_VERSION), LEDGER_VERSION),
  ticket: nonEmptyString,
  prd: v.optional(nonEmptyString),
  depends_on: v.nullish(v.array(nonEmptyString), () => []),
  created_at: v.optional(time),
  finished_at: v.optional(time),
  /** Of the whole ticket's scope, when it was finished. */
  scope_hash: v.optional(v.string()),
  lead_time_ms: milliseconds,
  active_elapsed_ms: milliseconds,
  tasks: v.pipe(
    v.array(taskSchema),
    v.minLength(1, "must hold a task"),
    v.check((tasks) => new Set(tasks.map(({ id }) => id)).size === tasks.length, "has two tasks with one id"),
  ),
});

export type Ledger = v.InferOutput<typeof ledgerSchema>;
export type Task = Ledger["tasks"][number];
export type Risk = Task["risk"];

export function isDone(task: Task): boolean {
  return task.status === "done" && task.passes;
}

export function isFinished(ledger: Ledger): boolean {
  return (ledger.finished_at !== undefined || Boolean(ledger.lead_time_ms)) && ledger.tasks.every(isDone);
}

export function hasProgress(task: Task): boolean {
  return task.status !== "todo" || task.passes || task.retries > 0 || task.started_at !== null;
}

/** The ids of the tasks that must be done before this one can be picked up. */
export function getAwaitedTasks(ledger: Ledger, task: Task): string[] {
  return task.depends_on.filter((id) => ledger.tasks.some((other) => other.id === id && !isDone(other)));
}

/** Whether a path is in the scope of any of these tasks. */
export function createScopeMatcher(tasks: readonly Task[]): (file: string) => boolean {
  const matchers = tasks.map((task) => createPathMatcher(task.scope_paths));
  return (file) => matchers.some((matches) => matches(file));
}

export function listScope(tasks: readonly Task[]): string[] {
  return [...new Set(tasks.flatMap((task) => task.scope_paths))];
}
