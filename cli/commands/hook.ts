import type { Command } from "commander";
import { examples } from "../output.ts";

export function register(program: Command): void {
  program
    .command("hook")
    .summary("Judge a coding agent's tool call, given on stdin")
    .description(
      "Judge the hook payload of Claude Code, Codex, Gemini CLI, Cursor, Copilot CLI or OpenCode, given on stdin. " +
        "Exit 0 allows the call, and exit 2 blocks it with the reason on stderr. Copilot CLI gets its answer as JSON. `guardlint init` installs it.",
    )
    .addHelpText(
      "after",
      examples(
        `echo '{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"git push --force"}}' | guardlint hook`,
      ),
    )
    // Wrong use would exit 2, which a client takes for a block of every call.
    .allowUnknownOption()
    .allowExcessArguments()
    .action(async () => {
      const { runHook } = await import("../hook.ts");
      await runHook();
    });
}
