import type { Command } from "commander";
import { openWorkspace, type Workspace } from "../../src/workflow/ledger/store.ts";
import { advancePhase, beginMaintenance, returnToRed, type Step } from "../../src/workflow/tdd/advance.ts";
import { findNotePath } from "../../src/workflow/tdd/evidence.ts";
import { NOTE_TOPICS } from "../../src/workflow/tdd/note.ts";
import { CYCLE, describePhase, PHASES } from "../../src/workflow/tdd/phases.ts";
import { readTddState, type TddState } from "../../src/workflow/tdd/state.ts";
import { examples, EXIT, print, printError, printJson } from "../output.ts";
import { createProgress } from "../workflow.ts";

interface Options {
  json?: boolean;
  reason?: string;
}

export function register(program: Command): void {
  const tdd = program
    .command("tdd")
    .description("Show and advance the test-driven phases, for the paths in tdd.paths")
    .addHelpText("after", examples("guardlint tdd", "guardlint tdd next"));
  const add = (name: string, description: string, example: string) =>
    tdd
      .command(name, { isDefault: name === "status" })
      .description(description)
      .option("--json", "print JSON")
      .addHelpText("after", examples(`guardlint tdd ${example}`));

  add("status", "Show the phase, what it may write and how it ends (the default)", "status --json")
    .argument("[command]")
    .usage("[options]")
    .action((unknown: string | undefined, options: Options) => {
      if (unknown !== undefined)
        tdd.error(`error: unknown command '${unknown}'. Use status, next, back or maintenance.`);
      const workspace = openWorkspace();
      if (workspace.config.tdd.paths.length > 0)
        printState(workspace, readTddState(workspace.repository), options);
      else if (options.json) printJson({ phase: null, paths: [] });
      else print("TDD is off. Set tdd.paths in guardlint.config.json to turn it on.");
    });

  add("next", "Check the evidence for this phase, and move on if it is there", "next")
    .alias("advance")
    .action(async (options: Options) => {
      const workspace = openWorkspace();
      const getPreset = async () => (await import("../../configs/plugin.ts")).default.configs.recommended;
      printStep(
        workspace,
        await advancePhase(workspace, { progress: createProgress(options), getPreset }),
        options,
      );
    });

  add("back", "Return to RED, to change or add tests", "back").action(async (options: Options) => {
    const workspace = openWorkspace();
    printStep(workspace, await returnToRed(workspace), options);
  });

  add(
    "maintenance",
    "Open source and tests for a refactor, an upgrade or dead code (logged)",
    'maintenance "upgrade zod"',
  )
    .argument("[reason...]", "why there is no failing test to start from")
    .option("--reason <why>", "the same as the argument")
    .action(async (words: string[], options: Options) => {
      const workspace = openWorkspace();
      printStep(workspace, await beginMaintenance(workspace, options.reason ?? words.join(" ")), options);
    });
}

function printStep(workspace: Workspace, { from, state, problems }: Step, options: Options): void {
  if (problems.length > 0) {
    const heading =
      state.phase === from ? `${from} is not over:` : `${from} failed, so it is back to ${state.phase}:`;
    printError([heading, ...problems.map((problem) => `- ${problem}`)].join("\n"));
    process.exitCode = EXIT.failed;
  } else if (state.phase === "PRE-FLIGHT" && from !== "LIFTED" && !options.json) {
    const next = state.task === undefined ? "" : " If the task is complete, run `guardlint ledger verify`.";
    print(
      `The full suite passes, which ends ${from === "VALIDATE" ? "this cycle" : "the maintenance"}.${next}`,
    );
  }
  if (options.json || state.phase !== from || problems.length === 0)
    printState(workspace, state, options, problems);
}

function printState(workspace: Workspace, state: TddState, { json }: Options, problems: string[] = []): void {
  const { phase } = state;
  const { paths } = workspace.config.tdd;
  const note = findNotePath(workspace, state);
  if (json) {
    printJson({
      phase,
      paths,
      note,
      may_write: PHASES[phase].mayWrite,
      to_leave: PHASES[phase].toLeave,
      problems,
    });
    return;
  }
  const position = CYCLE.findIndex((name) => name === phase) + 1;
  print(`${phase}${position > 0 ? ` (${position} of ${CYCLE.length})` : ""}, for ${paths.join(", ")}`);
  print(describePhase(phase));
  if (phase === "PRE-FLIGHT") print(`Note: ${note}, with the headings ${NOTE_TOPICS.join(", ")}`);
  if (phase === "AUDIT") print(`Note: ${note}, with a line such as "- P0: <title>" for each new test`);
}
