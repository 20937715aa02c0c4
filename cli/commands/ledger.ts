import type { Command } from "commander";
import { examples } from "../output.ts";
import { registerPlanning } from "./ledger/plan.ts";
import { registerReports } from "./ledger/report.ts";
import { registerWork } from "./ledger/work.ts";

export function register(program: Command): void {
  const ledger = program
    .command("ledger")
    .description("Track a ticket's tasks, each done only when its commands exit 0")
    .addHelpText(
      "after",
      examples(
        "guardlint ledger new docs/prd/SHOP-12.md",
        "guardlint ledger work",
        "guardlint ledger verify",
        "guardlint ledger finish SHOP-12",
      ),
    );
  registerPlanning(ledger);
  registerWork(ledger);
  registerReports(ledger);
}
