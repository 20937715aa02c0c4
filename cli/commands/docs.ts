import type { Command } from "commander";
import { examples } from "../output.ts";
import { registerReading } from "./docs/read.ts";
import { registerTransfer } from "./docs/transfer.ts";
import { registerWriting } from "./docs/write.ts";

// A search is timed as a whole process, so each subcommand loads what it needs with `import()`.
export function register(program: Command): void {
  const docs = program
    .command("docs")
    .description("Keep and search dev-logs, ADRs, research and finished PRDs")
    .addHelpText(
      "after",
      examples("guardlint docs import docs/adr", 'guardlint docs search "token refresh loop"'),
    );
  registerReading(docs);
  registerWriting(docs);
  registerTransfer(docs);
}
