import { InvalidArgumentError, type Command } from "commander";
import { checkAssignment, readAssignment } from "../../src/workflow/delegate/check.ts";
import { runDelegation } from "../../src/workflow/delegate/run.ts";
import { getSpecPath } from "../../src/project/paths/ledger.ts";
import { nameTicket } from "../../src/workflow/ledger/select.ts";
import { openWorkspace } from "../../src/workflow/ledger/store.ts";
import { examples, EXIT, print, printError, printJson } from "../output.ts";
import { createProgress, printWarnings, withGate } from "../workflow.ts";

interface Options {
  base?: string;
  json?: boolean;
  task?: string;
  maxAttempts?: number;
}

export function register(program: Command): void {
  const delegate = program
    .command("delegate")
    .description("Hand a spec to a cheaper agent, and check its work automatically")
    .addHelpText("after", examples("guardlint delegate run SHOP-12", "guardlint delegate check SHOP-12"));
  const add = (name: string, description: string) =>
    delegate
      .command(name)
      .description(description)
      .argument("<ticket>", "the ticket, whose spec is docs/spec/<ticket>.md")
      .option("--base <ref>", "what to compare with; default: where the branch left the default branch")
      .option("--json", "print the result as JSON")
      .addHelpText("after", examples(`guardlint delegate ${name} SHOP-12`));

  add("check", "Compare the diff with the spec, and find new exports that no production code uses").action(
    check,
  );
  add("run", "Give the spec to delegate.command, then check and verify, feeding failures back")
    .option("--task <task>", "the task to verify; default: those whose scope the spec touches")
    .option("--max-attempts <n>", "how often to try; default: the setting delegate.maxAttempts", parseCount)
    .action(withGate(run));
}

function open(typed: string, { base }: Options) {
  const workspace = openWorkspace();
  return {
    workspace,
    assignment: readAssignment(workspace, nameTicket(workspace.repository.root, typed), base),
  };
}

function check(typed: string, options: Options): void {
  const { workspace, assignment } = open(typed, options);
  const deviations = checkAssignment(workspace, assignment);
  if (assignment.note !== undefined) printWarnings([assignment.note]);
  if (options.json) printJson(deviations);
  else
    print(
      deviations.map(({ message }) => message).join("\n") ||
        `The diff matches ${getSpecPath(assignment.ticket)}.`,
    );
  if (deviations.length > 0) process.exitCode = EXIT.failed;
}

async function run(typed: string, options: Options): Promise<void> {
  const { workspace, assignment } = open(typed, options);
  const result = await runDelegation(workspace, assignment, {
    ...options,
    progress: createProgress(options),
  });
  const { passed, attempts, tasks, failures } = result;
  if (tasks.length === 0)
    printWarnings([`${assignment.ticket} has no ledger, so no command verified the work.`]);
  if (options.json) printJson(result);
  else if (passed)
    print(
      `Attempt ${attempts} matches the spec${tasks.length > 0 ? `, and passes ${tasks.join(", ")}` : ""}.`,
    );
  else
    printError(
      [`The work still fails after attempt ${attempts}. Its changes are left in place.`, ...failures].join(
        "\n",
      ),
    );
  if (!passed) process.exitCode = EXIT.failed;
}

function parseCount(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number from 1.");
}
