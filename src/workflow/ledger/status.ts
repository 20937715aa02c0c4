import { lazy } from "../../platform/lazy.ts";
import { readActive } from "./active.ts";
import { hashScope, readWorkingContent } from "./content.ts";
import { createScopeMatcher, getAwaitedTasks, isDone, isFinished, type Ledger, type Task } from "./format.ts";
import { readOutcomes } from "./outcomes.ts";
import { openLedger, type Workspace } from "./store.ts";

export type TaskStatus = Task & {
  /** It is this worktree's active task. */
  active: boolean;
  waits_for: string[];
  /** The scope's content has changed since the pass. */
  stale: boolean;
  /** The ledger says that it passes, but its last recorded attempt does not. */
  unproven: boolean;
};

export interface TicketStatus extends Pick<
  Ledger,
  "ticket" | "depends_on" | "lead_time_ms" | "active_elapsed_ms"
> {
  finished: boolean;
  tasks: TaskStatus[];
}

export function getStatus(workspace: Workspace, tickets: readonly string[]): TicketStatus[] {
  const { repository } = workspace;
  const getContent = lazy(() => readWorkingContent(repository.root));
  const getOutcomes = readOutcomes(repository.root);
  const active = readActive(repository);
  const hash = (tasks: readonly Task[]) => hashScope(getContent(), createScopeMatcher(tasks));

  return tickets.map((ticket) => {
    const ledger = openLedger(workspace, ticket, () => getOutcomes);
    const finished = isFinished(ledger);
    // `finish` ran every action, so for as long as nothing has changed since, it vouches for all the tasks.
    const isConfirmed = finished && ledger.scope_hash === hash(ledger.tasks);
    const tasks = ledger.tasks.map((task) => {
      const outcomes = isDone(task) && !isConfirmed ? getOutcomes(ticket, task.id) : undefined;
      const lastPass = outcomes?.findLast((outcome) => outcome.passed);
      return {
        ...task,
        irregular: task.irregular ?? false,
        active: active?.ticket === ticket && active.task === task.id,
        waits_for: getAwaitedTasks(ledger, task),
        stale: lastPass !== undefined && lastPass.scope_hash !== hash([task]),
        unproven: outcomes !== undefined && !outcomes.at(-1)?.passed,
      };
    });
    const { depends_on, lead_time_ms, active_elapsed_ms } = ledger;
    return { ticket, finished, depends_on, lead_time_ms, active_elapsed_ms, tasks };
  });
}
