import { Command, CommanderError } from "commander";
import manifest from "../package.json" with { type: "json" };
import { GuardlintError, hasErrorCode } from "../src/platform/errors.ts";
import { examples, EXIT, printError } from "./output.ts";

/** In the order of `--help`. Only the command that runs is loaded. */
const COMMANDS: Record<string, () => Promise<{ register: (program: Command) => void }>> = {
  init: () => import("./commands/init.ts"),
  doctor: () => import("./commands/doctor.ts"),
  file: () => import("./commands/file.ts"),
  check: () => import("./commands/check.ts"),
  hook: () => import("./commands/hook.ts"),
  explain: () => import("./commands/explain.ts"),
  replay: () => import("./commands/replay.ts"),
  restore: () => import("./commands/restore.ts"),
  rule: () => import("./commands/rule.ts"),
  approve: () => import("./commands/approve.ts"),
  glossary: () => import("./commands/glossary.ts"),
  stats: () => import("./commands/stats.ts"),
  ledger: () => import("./commands/ledger.ts"),
  worktree: () => import("./commands/worktree.ts"),
  tdd: () => import("./commands/tdd.ts"),
  delegate: () => import("./commands/delegate.ts"),
  memory: () => import("./commands/memory.ts"),
  docs: () => import("./commands/docs.ts"),
};

export async function runProgram(args: string[]): Promise<void> {
  // A reader such as `head` may leave early. That is no fault, and must not change the exit code.
  process.stdout.on("error", (error) => {
    if (!hasErrorCode(error, "EPIPE")) fail(error);
  });
  // Nowhere is left to tell of this one, and unheard it would turn any exit code into 1.
  process.stderr.on("error", () => undefined);
  try {
    const program = new Command("guardlint")
      .description(manifest.description)
      .version(manifest.version)
      .addHelpText("after", examples("guardlint init", "guardlint check --help"))
      .addHelpText("after", "\nThe manual starts at node_modules/guardlint/README.md.")
      // After a command's name, `-V` is that command's to read: it may be a word to search for.
      .enablePositionalOptions()
      .exitOverride();
    const named = Object.entries(COMMANDS).filter(([name]) => name === args[0]);
    for (const [, load] of named.length > 0 ? named : Object.entries(COMMANDS))
      (await load()).register(program);
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError)
      process.exitCode = error.exitCode === 0 ? EXIT.clean : EXIT.couldNotRun;
    else fail(error);
  }
}

function fail(error: unknown): void {
  // A stack helps only with a bug of ours. System errors, which have a code, explain themselves.
  const isExplained = error instanceof GuardlintError || (error instanceof Error && "code" in error);
  printError(
    `guardlint: ${error instanceof Error ? (isExplained ? error.message : (error.stack ?? error.message)) : String(error)}`,
  );
  process.exitCode = EXIT.couldNotRun;
}
