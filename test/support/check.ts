import path from "node:path";
import { createLinter } from "../../cli/linter.ts";
import { checkPush, parsePushedRefs } from "../../src/lint/check/pre-push.ts";
import { runCheck } from "../../src/lint/check/run-check.ts";
import { findRepository } from "../../src/platform/git/repository.ts";
import { listRuleFaults } from "../../src/workflow/team-rules/faults.ts";

const linter = createLinter({ extraRules: [] });

/** Adds `found`: each finding as `path:line rule`. */
function summarize(project, report) {
  const found = report.results.flatMap(({ filePath, messages }) =>
    messages.map(
      ({ line, ruleId }) =>
        `${path.relative(project.root, filePath)}:${line} ${ruleId?.replace("guardlint/", "") ?? "fatal"}`,
    ),
  );
  return { ...report, found };
}

/** `guardlint check` in this process. */
export async function check(project, options = {}) {
  return summarize(
    project,
    await runCheck(findRepository(project.root), { linter, listRuleFaults, ...options }),
  );
}

/** `guardlint check --pre-push` in this process, given git's lines. */
export async function checkPushed(project, ...lines) {
  const refs = parsePushedRefs(lines.join("\n"));
  return summarize(project, await checkPush(findRepository(project.root), refs, { linter }));
}
