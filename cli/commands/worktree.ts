import type { Command } from "commander";
import { getHandoffPath } from "../../src/project/paths/ledger.ts";
import { nameTicket } from "../../src/workflow/ledger/select.ts";
import { openWorkspace } from "../../src/workflow/ledger/store.ts";
import { quoteArgument } from "../../src/platform/process/quote.ts";
import { describeMaintenance } from "../../src/workflow/tdd/state.ts";
import { activateGitHooks } from "../../src/setup/push/activate.ts";
import { createWorktree } from "../../src/workflow/worktree/create.ts";
import { reviewWorktree, type Review } from "../../src/workflow/worktree/review.ts";
import { createLinter } from "../linter.ts";
import { examples, EXIT, print, printError, printJson } from "../output.ts";
import { createProgress, printWarnings } from "../workflow.ts";

export function register(program: Command): void {
  const worktree = program
    .command("worktree")
    .description("Give a ticket its own worktree, and review it before the merge")
    .addHelpText("after", examples("guardlint worktree new SHOP-12", "guardlint worktree review SHOP-12"));

  worktree
    .command("new")
    .description("Make a ticket's branch and its worktree beside the main checkout, and set it up")
    .argument("<ticket>", "the ticket")
    .option("--from <ref>", "where the branch starts; default: the default branch")
    .option("--json", "print the result as JSON")
    .addHelpText("after", examples("guardlint worktree new SHOP-12"))
    .action(create);

  worktree
    .command("review")
    .description("Report on a ticket's worktree, and print the merge for a person to run")
    .argument("<ticket>", "the ticket")
    .option("--json", "print the report as JSON")
    .addHelpText("after", examples("guardlint worktree review SHOP-12"))
    .action(async (typed: string, options: { json?: boolean }) => {
      // The main checkout's settings judge, so that the branch under review cannot loosen them.
      const workspace = openWorkspace(openWorkspace().repository.mainRoot);
      const linter = createLinter({ extraRules: workspace.config.lint.extraRules, typed: true });
      const review = await reviewWorktree(workspace, nameTicket(workspace.repository.root, typed), linter);
      if (options.json) printJson(review);
      else printReview(review);
      if (review.merge_command === null || review.out_of_scope.length > 0) process.exitCode = EXIT.failed;
    });
}

async function create(typed: string, options: { from?: string; json?: boolean }): Promise<void> {
  const workspace = openWorkspace();
  const ticket = nameTicket(workspace.repository.root, typed);
  const made = await createWorktree(workspace, ticket, {
    from: options.from,
    progress: createProgress(options),
    activateGitHooks,
  });
  printWarnings(made.warnings);
  if (options.json) printJson(made);
  else {
    if (made.copied.length > 0) print(`Copied ${made.copied.join(", ")}.`);
    if (made.moved.length > 0) print(`Moved the uncommitted ${made.moved.join(", ")} there.`);
    print(`The worktree of ${ticket}, on the branch ${made.branch}:\n${made.path}`);
  }
  if (made.failure === null) return;
  printError(
    `The set-up failed: ${made.failure} Fix the cause, and run \`guardlint worktree new ${ticket}\` again.`,
  );
  process.exitCode = EXIT.failed;
}

function printReview(review: Review): void {
  const { branch, default_branch: target, ledger_problem: problem } = review;
  const gate = (passes: boolean, good: string, bad: string, items: readonly string[] = []) => {
    print([passes ? `ok    ${good}` : `FAIL  ${bad}`, ...items].join("\n        "));
  };
  const note = (good: string | undefined, heading: string, items: readonly string[]) => {
    if (items.length > 0) print([`look  ${heading}:`, ...items].join("\n        "));
    else if (good !== undefined) print(`ok    ${good}`);
  };
  const describeScript = ({ file, script, before, after }: Review["changed_scripts"][number]) =>
    `${file}, ${script}: ${before ?? "(none)"} → ${after ?? "(none)"}`;

  print(`${review.ticket}, on ${branch} in ${review.worktree}\n`);
  gate(problem === null, "The ledger is finished.", `The ledger is not finished: ${problem ?? ""}.`);
  if (review.tdd_problem !== null) print(`FAIL  ${review.tdd_problem}`);
  const { uncommitted, out_of_scope: outside } = review;
  gate(uncommitted.length === 0, "The work is committed.", "Uncommitted:", uncommitted);
  if (review.handoff_uncommitted)
    print("look  The handoff note has uncommitted changes, which a pull request would lack.");
  gate(outside.length === 0, "Every change is in scope.", "Changed outside the scope:", outside);
  note(
    "No task touches a seam.",
    "Tasks with the risk seam",
    review.seam_tasks.map(({ id, title }) => `${id} ${title}`),
  );
  note(
    undefined,
    "Verification that cannot fail, and so proves nothing",
    review.actions_that_cannot_fail.map(({ task, action }) => `${task} ${action}`),
  );
  note("No package script changed.", "Changed package scripts", review.changed_scripts.map(describeScript));
  note(
    "No other worktree touches these files.",
    "Also touched by other worktrees",
    review.overlaps.flatMap((other) =>
      other.files.map((file) => `${file} (${other.branch ?? other.worktree})`),
    ),
  );
  note(undefined, "TDD maintenance", review.maintenance.map(describeMaintenance));
  note(undefined, "Verified without pick-up (irregular)", review.irregular_tasks);
  if (review.changed_since_finish)
    print("look  The scope has changed since `ledger finish` ran its actions.");
  gate(review.check_passes, "`guardlint check` passes.", "`guardlint check` has findings:", review.findings);
  const rebase = `Run \`git rebase ${target}\` in the worktree.`;
  gate(review.fast_forward, `${target} can fast-forward.`, `${target} cannot fast-forward. ${rebase}`);
  note(undefined, "Uncommitted in the main checkout, where git will not merge over them", review.in_the_way);

  const condition = outside.length > 0 ? "If the changes outside the scope are wanted, a" : "A";
  if (review.merge_command === null) {
    print("\nNot ready to merge.");
    return;
  }
  print(`\n${condition} person merges it from the main checkout:\n\n  ${review.merge_command}`);
  print("\nAfter that, this removes the worktree:\n");
  print(`  git worktree remove --force ${quoteArgument(review.worktree)}`);
  print(
    `\nFor a pull request instead, push ${branch}. ${getHandoffPath(review.ticket)} can be its description.`,
  );
}
