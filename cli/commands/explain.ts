import type { Command } from "commander";
import { describeAction, explainCommand } from "../../src/hook/explain.ts";
import { lintService } from "../lint-service.ts";
import { examples, EXIT, print, printError, printJson, printTable } from "../output.ts";

export function register(program: Command): void {
  program
    .command("explain")
    .description("Show how the hook reads and judges a shell command, without running it")
    .argument("<command>", "the whole command line, in quotes")
    .option("--json", "print the actions and verdicts as JSON")
    .addHelpText("after", examples('guardlint explain "cd src && git commit -anm wip"'))
    .action(async (command: string, options: { json?: boolean }) => {
      const cwd = process.cwd();
      const explanation = await explainCommand(command, cwd, { env: process.env, lintService });
      const { verdict, actions, rulings, configProblem } = explanation;
      if (configProblem !== undefined) printError(configProblem);
      if (options.json) {
        printJson(explanation);
      } else {
        printTable(actions.map((action) => describeAction(action, cwd)));
        if (actions.length > 0) print("");
        for (const { outcome, guard, message } of rulings) print(`${outcome} (${guard}): ${message}`);
        if (verdict === "passed") print("passed: no guard objects.");
      }
      process.exitCode =
        verdict === "blocked" || verdict === "asked"
          ? EXIT.failed
          : verdict === "error"
            ? EXIT.couldNotRun
            : EXIT.clean;
    });
}
