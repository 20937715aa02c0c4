import type { Command } from "commander";
import { finishTicket } from "../../../src/workflow/lifecycle/finish.ts";
import { isDone, isFinished } from "../../../src/workflow/ledger/format.ts";
import { getHandoffPath } from "../../../src/project/paths/ledger.ts";
import { resolveSelection, type Selection } from "../../../src/workflow/ledger/select.ts";
import { openWorkspace } from "../../../src/workflow/ledger/store.ts";
import { formatDuration } from "../../../src/workflow/ledger/time.ts";
import { describeRejection, verifyTask, type Verification } from "../../../src/workflow/lifecycle/verify.ts";
import { pickUpTask } from "../../../src/workflow/lifecycle/work.ts";
import { mayMeetPhases } from "../../../src/workflow/tdd/files.ts";
import { describeOpenCycle } from "../../../src/workflow/tdd/open-cycle.ts";
import { describePhase } from "../../../src/workflow/tdd/phases.ts";
import { readTddState } from "../../../src/workflow/tdd/state.ts";
import { examples, EXIT, print, printError, printJson } from "../../output.ts";
import { createProgress, createTimeoutOption, printWarnings, withGate } from "../../workflow.ts";

interface Options {
  ticket?: string;
  json?: boolean;
  timeout?: number;
}

export function registerWork(parent: Command): void {
  const addTaskCommand = (name: string, fallback: string) =>
    parent
      .command(name)
      .usage("[options] [ticket] [task]")
      .argument("[task]", `the task; default: ${fallback}`)
      .argument("[task-of-ticket]", "the task, when the first argument is its ticket")
      .option("--ticket <ticket>", "the ticket, where more than one could be meant")
      .option("--json", "print the result as JSON");

  addTaskCommand("work", "the first that is ready")
    .description("Pick up a task and start its clock")
    .addHelpText("after", examples("guardlint ledger work", "guardlint ledger work T2 --ticket SHOP-12"))
    .action(withGate(work));

  addTaskCommand("verify", "the active one")
    .description("Run a task's commands; it is done if all exit 0 and nothing changed outside its scope")
    .addOption(createTimeoutOption())
    .addHelpText("after", examples("guardlint ledger verify", "guardlint ledger verify T2 --timeout 20m"))
    .action(withGate(verify));

  parent
    .command("finish")
    .description("Run every task's commands once more, and commit the ledger with a handoff note")
    .argument("[ticket]", "the ticket; default: the one under way")
    .option("--ticket <ticket>", "the same as the argument")
    .addOption(createTimeoutOption())
    .addHelpText("after", examples("guardlint ledger finish SHOP-12"))
    .action(withGate(finish));
}

function select(first: string | undefined, second: string | undefined, { ticket }: Options): Selection {
  return second === undefined ? { ticket, task: first } : { ticket: first, task: second };
}

async function work(first: string | undefined, second: string | undefined, options: Options): Promise<void> {
  const workspace = openWorkspace();
  const { ticket, task, isResumed } = await pickUpTask(workspace, select(first, second, options));
  if (options.json) {
    printJson({ ticket, ...task });
    return;
  }
  print(`${isResumed ? "Still on" : "Picked up"} ${task.id} of ${ticket} (${task.risk}): ${task.title}`);
  print(`Scope:  ${task.scope_paths.join(", ") || "no file"}`);
  for (const action of task.verification_actions) print(`Verify: ${action}`);
  if (mayMeetPhases(workspace.config, task.scope_paths))
    print(describePhase(readTddState(workspace.repository).phase));
  print("It is done when `guardlint ledger verify` exits 0.");
}

async function verify(
  first: string | undefined,
  second: string | undefined,
  options: Options,
): Promise<void> {
  const workspace = openWorkspace();
  const verification = await verifyTask(workspace, select(first, second, options), {
    progress: createProgress(options),
    timeoutSeconds: options.timeout,
  });
  const { ledger, task, passed, outOfScope, isStale } = verification;
  if (!passed) {
    printError(
      [`${task.id} is not done (retries: ${task.retries}).`, ...describeRejection(verification)].join("\n"),
    );
    process.exitCode = EXIT.failed;
  }
  if (task.irregular && task.started_at === null) {
    printWarnings([`${task.id} was never picked up, so it is marked irregular and has no elapsed time.`]);
  }
  if (passed && isStale) printWarnings(["The scope changed while the actions ran, so this pass is stale."]);
  const openCycle = passed ? describeOpenCycle(workspace, ledger) : undefined;
  if (openCycle !== undefined) printWarnings([`${ledger.ticket} cannot finish like this. ${openCycle}`]);
  if (options.json) printJson({ ticket: ledger.ticket, ...task, out_of_scope: outOfScope });
  else if (passed) print(`${task.id} is done.${getNextStep(verification)}`);
}

function getNextStep({ ledger }: Verification): string {
  if (isFinished(ledger)) return "";
  const command = ledger.tasks.every(isDone) ? `finish ${ledger.ticket}` : "work";
  return ` Commit, then run \`guardlint ledger ${command}\`.`;
}

async function finish(argument: string | undefined, options: Options): Promise<void> {
  const workspace = openWorkspace();
  const { ticket } = resolveSelection(workspace.repository, { ticket: argument ?? options.ticket });
  const actionOptions = { progress: createProgress(), timeoutSeconds: options.timeout };
  const { ledger, isHandoffNew, warnings } = await finishTicket(workspace, ticket, actionOptions);
  printWarnings(warnings);
  print(
    `${ticket} is finished, with a lead time of ${formatDuration(ledger.lead_time_ms)}. Its ledger is committed.`,
  );
  if (isHandoffNew) print(`Drafted ${getHandoffPath(ticket)} for the reviewer: fill it in, and commit it.`);
  if (workspace.repository.isLinkedWorktree) {
    print(`Next, from the main checkout: guardlint worktree review ${ticket}`);
  }
}
