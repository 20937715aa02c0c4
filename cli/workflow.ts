import { InvalidArgumentError, Option } from "commander";
import { GateError } from "../src/workflow/ledger/store.ts";
import type { Progress } from "../src/platform/process/run-command.ts";
import { EXIT, printError } from "./output.ts";

const SECONDS_IN: Record<string, number> = { ms: 0.001, s: 1, m: 60, h: 3600 };

/** Streams commands' output as it comes. With `--json` all of it goes to stderr, which keeps stdout for the result. */
export function createProgress({ json = false }: { json?: boolean } = {}): Progress {
  return { say: printError, relay: (text, stream) => process[json ? "stderr" : stream].write(text) };
}

export function printWarnings(warnings: readonly string[]): void {
  for (const warning of warnings) printError(`warning: ${warning}`);
}

/** An action for which a closed gate is exit 1, where any other error is exit 2. */
export function withGate<Args extends unknown[]>(action: (...args: Args) => Promise<void>) {
  return async (...args: Args): Promise<void> => {
    try {
      await action(...args);
    } catch (error) {
      if (!(error instanceof GateError)) throw error;
      printError(`guardlint: ${error.message}`);
      process.exitCode = EXIT.failed;
    }
  };
}

export function createTimeoutOption(): Option {
  return new Option("--timeout <seconds>", "the limit for each command, such as 90, 500ms or 5m").argParser(
    (text) => {
      const [, amount, unit = "s"] = /^(\d+(?:\.\d+)?)(ms|s|m|h)?$/.exec(text) ?? [];
      const seconds = Number(amount) * (SECONDS_IN[unit] ?? 1);
      if (seconds > 0) return seconds;
      throw new InvalidArgumentError("Give a number of seconds, or a time such as 500ms or 5m.");
    },
  );
}
