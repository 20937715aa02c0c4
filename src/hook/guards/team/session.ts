import { describeFault, RULES_FOLDER } from "../../../analysis/team-rules/rule.ts";
import { loadTeamRules } from "../../../analysis/team-rules/stored.ts";
import type { Repository } from "../../../platform/git/repository.ts";
import { listSome } from "../../../platform/lists.ts";
import { createMemo } from "../../../platform/memo.ts";
import { proveRule } from "../../../workflow/team-rules/faults.ts";
import type { GuardContext, Verdict } from "../../guard.ts";

const MAX_LISTED = 20;

const surveys = createMemo<ReturnType<typeof survey>>();

/** A rule that is off is never off in silence. */
export async function reportFaults({ repository }: GuardContext): Promise<Verdict[]> {
  if (!repository) return [];
  const { faults } = await surveys(repository, "", () => survey(repository));
  return faults.map((fault) => ({
    outcome: "warned",
    isForPerson: true,
    message: `This rule is off. ${describeFault(fault)}`,
  }));
}

export async function describeRules({ repository }: GuardContext): Promise<string | undefined> {
  if (!repository) return undefined;
  const { rules, faults } = await surveys(repository, "", () => survey(repository));
  const ids = rules.map(({ id }) => id);
  const gates = rules
    .filter(({ kind }) => kind === "run")
    .map(({ id, before }) => `${id} before you ${before}`);
  const lines = [
    faults.length > 0 &&
      `Team rules that are off (tell the user; \`guardlint rule test\` has more): ${listSome(faults.map(describeFault), 3)}`,
    gates.length > 0 && `After a change, \`guardlint rule run <id>\` must pass: ${listSome(gates)}.`,
    ids.length > 0 && `Team rules, in ${RULES_FOLDER}: ${listSome(ids, MAX_LISTED)}.`,
  ];
  return lines.filter(Boolean).join("\n") || undefined;
}

async function survey(repository: Repository) {
  const { rules, faults } = await loadTeamRules(repository);
  const failing = rules.flatMap((rule) => proveRule(rule, repository.root).slice(0, 1));
  return {
    rules: rules.filter((rule) => !failing.some(({ file }) => file === rule.file)),
    faults: [...faults, ...failing],
  };
}
