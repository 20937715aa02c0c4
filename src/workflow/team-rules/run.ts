import type { TeamRule } from "../../analysis/team-rules/rule.ts";
import type { Repository } from "../../platform/git/repository.ts";
import { describeFailure, runUntilFailure, type Progress } from "../../platform/process/run-command.ts";
import { readWorkingContent } from "../ledger/content.ts";
import { createPassTest, describeState, forgetPass, recordPass } from "./passes.ts";

const TIMEOUT_SECONDS = 60 * 60;
/** A formatter or a generator changes the files once, and then leaves them. */
const ROUNDS = 2;

/** Runs the commands of `run` rules at the root, and records each pass. Returns why the others have none. */
export async function runRules(
  repository: Repository,
  rules: readonly TeamRule[],
  progress: Progress,
): Promise<Map<TeamRule, string>> {
  const options = { cwd: repository.root, timeoutSeconds: TIMEOUT_SECONDS, progress };
  const failures = new Map<TeamRule, string>();
  let pending = rules;
  for (let round = 0; round < ROUNDS && pending.length > 0; round++) {
    if (round > 0) progress.say("The files changed during the run, so it starts again.");
    for (const rule of pending) {
      // A pass holds for the files that the commands started on.
      const state = describeState(rule, readWorkingContent(repository.root));
      forgetPass(repository, rule);
      const { failure } = await runUntilFailure(rule.run, options);
      if (failure) failures.set(rule, describeFailure(failure));
      else recordPass(repository, rule, state);
    }
    const hasPassed = createPassTest(repository);
    pending = rules.filter((rule) => !failures.has(rule) && !hasPassed(rule));
  }
  for (const rule of pending) {
    forgetPass(repository, rule);
    failures.set(
      rule,
      `Its files change with every run. Leave what the command writes out of \`changes\` in ${rule.file}.`,
    );
  }
  return failures;
}
