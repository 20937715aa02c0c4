import type { Command } from "commander";
import { runDoctor } from "../../src/setup/doctor/doctor.ts";
import { summarize, type CheckResult } from "../../src/setup/doctor/result.ts";
import { createLinter } from "../linter.ts";
import { examples, EXIT, print, printJson, printTable } from "../output.ts";

export function register(program: Command): void {
  program
    .command("doctor")
    .description("Test the setup: each hook must block a bad call and pass a good one")
    .option("--json", "print the checks as a JSON array")
    .addHelpText("after", examples("guardlint doctor"))
    .action(async ({ json }: { json?: boolean }) => {
      const results = await runDoctor(process.cwd(), createLinter({ extraRules: [] }));
      if (json) printJson(results);
      else printResults(results);
      process.exitCode = results.some(({ status }) => status === "failed") ? EXIT.failed : EXIT.clean;
    });
}

function printResults(results: CheckResult[]): void {
  printTable([
    ["Status", "Layer", "Client", "Check", "Detail"],
    ...results.flatMap(({ status, layer, client = "", check, detail, remedy }) => [
      [status === "failed" ? "FAILED" : status, layer, client, check, detail],
      ...(remedy === undefined ? [] : [["", "", "", "", `→ ${remedy}`]]),
    ]),
  ]);
  print(`\n${summarize(results)}`);
}
