import type { Command } from "commander";
import { amendLedger, releaseTicket } from "../../../src/workflow/ledger/amend.ts";
import type { Ledger } from "../../../src/workflow/ledger/format.ts";
import { getLedgerPath } from "../../../src/project/paths/ledger.ts";
import { createLedger } from "../../../src/workflow/ledger/plan.ts";
import { nameTicket, resolveSelection } from "../../../src/workflow/ledger/select.ts";
import { openWorkspace } from "../../../src/workflow/ledger/store.ts";
import { examples, print, printJson, printTable } from "../../output.ts";
import { printWarnings } from "../../workflow.ts";

export function registerPlanning(parent: Command): void {
  parent
    .command("new")
    .description("Make a ticket's ledger from the task table in its PRD (requirements document)")
    .argument("<prd>", "the PRD, docs/prd/<ticket>.md, or the ticket")
    .option("--json", "print the ledger as JSON")
    .addHelpText("after", examples("guardlint ledger new docs/prd/SHOP-12.md"))
    .action(async (prd: string, options: { json?: boolean }) => {
      const { ledger, warnings } = await createLedger(openWorkspace(), prd);
      printWarnings(warnings);
      if (options.json) printJson(ledger);
      else printTasks(ledger, "Pick up the first task with `guardlint ledger work`.");
    });

  parent
    .command("amend")
    .description("Take changed and added tasks from the PRD, keeping progress. For people, not agents")
    .argument("[ticket]", "the ticket or its PRD; default: the one under way")
    .option("--ticket <ticket>", "the same as the argument")
    .option(
      "--release",
      "only stop work on the active ticket, so that any file in this worktree may be edited again",
    )
    .addHelpText("after", examples("guardlint ledger amend SHOP-12", "guardlint ledger amend --release"))
    .action(async (argument: string | undefined, options: { ticket?: string; release?: boolean }) => {
      const workspace = openWorkspace();
      const { repository } = workspace;
      if (options.release) {
        print(`Put ${await releaseTicket(workspace)} down. \`guardlint ledger work\` takes it up again.`);
        return;
      }
      const typed = argument ?? options.ticket ?? resolveSelection(repository, {}).ticket;
      const source = /\.(?:md|markdown)$/i.test(typed) ? typed : nameTicket(repository.root, typed);
      const { ledger, warnings, ...changes } = await amendLedger(workspace, source);
      printWarnings(warnings);
      const summary = Object.entries(changes).flatMap(([kind, ids]) =>
        ids.length > 0 ? `Tasks ${kind}: ${ids.join(", ")}.` : [],
      );
      printTasks(ledger, summary.join(" ") || "No task changed.");
    });
}

function printTasks({ ticket, tasks }: Ledger, closing: string): void {
  printTable([
    ["Task", "Status", "Risk", "Title"],
    ...tasks.map((task) => [task.id, task.status, task.risk, task.title]),
  ]);
  print(`Wrote ${getLedgerPath(ticket)}. ${closing}`);
}
