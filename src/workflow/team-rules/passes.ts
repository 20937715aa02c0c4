// A `run` rule's last pass, kept in git's folder, where no agent may write.
import { renderMessage } from "../../analysis/team-rules/expressions.ts";
import { coversPath } from "../../analysis/team-rules/judge-paths.ts";
import type { TeamRule } from "../../analysis/team-rules/rule.ts";
import { readSource } from "../../platform/files/read.ts";
import { removeFile, writeFile } from "../../platform/files/write.ts";
import { getWorktreeStatePath, type Repository } from "../../platform/git/repository.ts";
import { lazy } from "../../platform/lazy.ts";
import { hashScope, readWorkingContent, type Content } from "../ledger/content.ts";

/** Changes with the rule's commands, and with any file in its `changes`. */
export function describeState(rule: TeamRule, content: Content): string {
  return JSON.stringify([rule.run, hashScope(content, (file) => coversPath(rule, file))]);
}

/** Whether a rule's commands have passed on the files as they are when it is first asked. */
export function createPassTest(repository: Repository): (rule: TeamRule) => boolean {
  const getContent = lazy(() => readWorkingContent(repository.root));
  return (rule) => {
    const passed = readSource(getRecordPath(repository, rule));
    return passed !== undefined && passed === describeState(rule, getContent());
  };
}

export function recordPass(repository: Repository, rule: TeamRule, state: string): void {
  writeFile(getRecordPath(repository, rule), state);
}

export function forgetPass(repository: Repository, rule: TeamRule): void {
  removeFile(getRecordPath(repository, rule));
}

export function describeMissingRun(rule: TeamRule): string {
  const commands = rule.run.map((command) => `\`${command}\``).join(" and ");
  const order = rule.before === "stop" ? "" : ` You may put \`&& git ${rule.before} …\` after it.`;
  return `${renderMessage(rule)} No pass of ${commands} is recorded for the files as they are now. Run \`npx guardlint rule run ${rule.id}\`, and fix what it reports.${order}`;
}

function getRecordPath(repository: Repository, { id }: TeamRule): string {
  return getWorktreeStatePath(repository, "team-passes", `${id}.json`);
}
