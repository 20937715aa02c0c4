import type { Command } from "commander";
import { listTickets } from "../../../src/workflow/ledger/read.ts";
import { nameTicket } from "../../../src/workflow/ledger/select.ts";
import { getLedgerStats, type LedgerStats } from "../../../src/workflow/ledger/stats.ts";
import { getLedgerTables } from "../../../src/workflow/ledger/stats-tables.ts";
import { getStatus, type TaskStatus, type TicketStatus } from "../../../src/workflow/ledger/status.ts";
import { openLedger, openWorkspace, type Workspace } from "../../../src/workflow/ledger/store.ts";
import { formatDuration } from "../../../src/workflow/ledger/time.ts";
import { examples, EXIT, print, printError, printJson, printTable } from "../../output.ts";

const NO_LEDGER = "There is no ledger here. `guardlint ledger new docs/prd/<ticket>.md` makes one.";

interface Options {
  ticket?: string;
  json?: boolean;
}

export function registerReports(parent: Command): void {
  const addReport = (name: string) =>
    parent
      .command(name)
      .argument("[ticket]", "the ticket; default: all")
      .option("--ticket <ticket>", "the same as the argument")
      .option("--json", "print JSON");

  addReport("status")
    .description("Show each task's state, and which tasks passed on code that has changed since")
    .addHelpText("after", examples("guardlint ledger status", "guardlint ledger status SHOP-12 --json"))
    .action((argument: string | undefined, options: Options) => {
      const workspace = openWorkspace();
      const named = argument ?? options.ticket;
      const tickets = getStatus(workspace, selectTickets(workspace, named));
      if (options.json) printJson(tickets);
      else if (tickets.length === 0) print(NO_LEDGER);
      else for (const ticket of tickets) printStatus(ticket, !ticket.finished || tickets.length === 1);
    });

  addReport("stats")
    .description("Show lead, active and verification time, and the retry rate by risk")
    .addHelpText("after", examples("guardlint ledger stats --json"))
    .action((argument: string | undefined, options: Options) => {
      const workspace = openWorkspace();
      const stats = getLedgerStats(workspace, selectTickets(workspace, argument ?? options.ticket));
      if (options.json) printJson(stats);
      else if (stats.tickets.length > 0) printStats(stats);
      else if (stats.problems.length === 0) print(NO_LEDGER);
      for (const problem of stats.problems) printError(`guardlint: ${problem}`);
      if (stats.problems.length > 0) process.exitCode = EXIT.couldNotRun;
    });
}

function selectTickets(workspace: Workspace, named: string | undefined): string[] {
  const { root } = workspace.repository;
  return named === undefined ? listTickets(root) : [openLedger(workspace, nameTicket(root, named)).ticket];
}

function printStatus({ ticket, finished, depends_on, tasks }: TicketStatus, showsTasks: boolean): void {
  const state = finished
    ? "finished"
    : `${tasks.filter((task) => task.passes).length} of ${tasks.length} done`;
  print(`${ticket}: ${state}${depends_on.length > 0 ? `, depends on ${depends_on.join(", ")}` : ""}`);
  if (!showsTasks) return;
  printTable([
    ["Task", "Status", "Risk", "Retries", "Time", "Title"],
    ...tasks.map((task) => [
      task.id,
      describe(task),
      task.risk,
      task.retries,
      formatDuration(task.elapsed_ms),
      task.title,
    ]),
  ]);
  if (!finished && tasks.some((task) => task.stale || task.unproven)) {
    print("`guardlint ledger verify <task>` checks a pass again.");
  }
}

function describe(task: TaskStatus): string {
  const marks: string[] = (["active", "stale", "unproven", "irregular"] as const).filter(
    (mark) => task[mark],
  );
  if (task.status === "todo" && task.waits_for.length > 0)
    marks.push(`waits for ${task.waits_for.join(", ")}`);
  return marks.length > 0 ? `${task.status} (${marks.join(", ")})` : task.status;
}

function printStats(stats: LedgerStats): void {
  for (const [index, { header, rows }] of getLedgerTables(stats).entries()) {
    if (index > 0) print("");
    printTable([header, ...rows]);
  }
}
