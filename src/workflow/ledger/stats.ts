import { getErrorMessage } from "../../platform/errors.ts";
import { lazy } from "../../platform/lazy.ts";
import { isDone, isFinished, type Ledger, type Risk, type Task } from "./format.ts";
import { readOutcomes } from "./outcomes.ts";
import { listTickets } from "./read.ts";
import { openLedger, type Workspace } from "./store.ts";
import { sum } from "../../platform/lists.ts";

export interface TicketStats {
  ticket: string;
  finished: boolean;
  tasks: number;
  done: number;
  /** From the ledger's creation to its finish, waiting included. */
  lead_time_ms: number | null;
  /** While a task's clock ran. */
  active_elapsed_ms: number;
  /** While verification actions ran. */
  verification_ms: number;
}

interface RiskStats {
  /** Those that were verified at least once. */
  tasks: number;
  /** Those of them that failed at least once. */
  retried: number;
  retries: number;
  retry_rate: number | null;
}

export interface LedgerStats {
  tickets: TicketStats[];
  lead_time_ms: number;
  active_elapsed_ms: number;
  verification_ms: number;
  by_risk: Record<Risk, RiskStats>;
  /** Why a ledger is left out. */
  problems: string[];
}

export function getLedgerStats(
  workspace: Workspace,
  names: readonly string[] = listTickets(workspace.repository.root),
): LedgerStats {
  const getOutcomes = lazy(() => readOutcomes(workspace.repository.root));
  const problems: string[] = [];
  const ledgers = names.flatMap((ticket) => {
    try {
      return openLedger(workspace, ticket, getOutcomes);
    } catch (error) {
      problems.push(getErrorMessage(error));
      return [];
    }
  });
  const tickets = ledgers.map(toTicketStats);
  const tasks = ledgers.flatMap((ledger) => ledger.tasks);
  return {
    tickets,
    lead_time_ms: sum(tickets.map((ticket) => ticket.lead_time_ms)),
    active_elapsed_ms: sum(tickets.map((ticket) => ticket.active_elapsed_ms)),
    verification_ms: sum(tickets.map((ticket) => ticket.verification_ms)),
    by_risk: { seam: toRiskStats(tasks, "seam"), interior: toRiskStats(tasks, "interior") },
    problems,
  };
}

function toTicketStats(ledger: Ledger): TicketStats {
  const finished = isFinished(ledger);
  return {
    ticket: ledger.ticket,
    finished,
    tasks: ledger.tasks.length,
    done: ledger.tasks.filter(isDone).length,
    lead_time_ms: finished ? ledger.lead_time_ms : null,
    active_elapsed_ms: ledger.active_elapsed_ms ?? 0,
    verification_ms: sum(ledger.tasks.map((task) => task.verification_ms)),
  };
}

function toRiskStats(all: readonly Task[], risk: Risk): RiskStats {
  const tasks = all.filter((task) => task.risk === risk && (isDone(task) || task.retries > 0));
  const retried = tasks.filter((task) => task.retries > 0).length;
  return {
    tasks: tasks.length,
    retried,
    retries: sum(tasks.map((task) => task.retries)),
    retry_rate: tasks.length === 0 ? null : retried / tasks.length,
  };
}
