import type { Table } from "../../project/events/tables.ts";
import { RISKS } from "./format.ts";
import type { LedgerStats, TicketStats } from "./stats.ts";
import { formatDuration } from "./time.ts";

/** The ledger's figures, as `ledger stats` and the page of `stats --html` both show them. */
export function getLedgerTables(stats: LedgerStats): Table[] {
  const getTimes = (of: LedgerStats | TicketStats) =>
    [of.lead_time_ms, of.active_elapsed_ms, of.verification_ms].map(formatDuration);
  return [
    {
      title: "Ledger: time by ticket",
      header: ["Ticket", "Done", "Lead time", "Active time", "Verification time"],
      rows: [
        ...stats.tickets.map((ticket) => [
          ticket.ticket,
          `${ticket.done}/${ticket.tasks}`,
          ...getTimes(ticket),
        ]),
        ["Total", "", ...getTimes(stats)],
      ],
    },
    {
      title: "Ledger: retries by risk",
      header: ["Risk", "Verified tasks", "Retried", "Retry rate", "Retries"],
      rows: RISKS.map((risk) => {
        const { tasks, retried, retries, retry_rate } = stats.by_risk[risk];
        return [
          risk,
          tasks,
          retried,
          retry_rate === null ? "-" : `${Math.round(retry_rate * 100)}%`,
          retries,
        ];
      }),
    },
  ];
}
