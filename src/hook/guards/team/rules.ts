import { getTeamRuleId, type TeamRule } from "../../../analysis/team-rules/rule.ts";
import { loadTeamRules } from "../../../analysis/team-rules/stored.ts";
import type { Repository } from "../../../platform/git/repository.ts";
import type { Verdict } from "../../guard.ts";

export type RuleReader = (repository: Repository) => Promise<TeamRule[]>;

const OUTCOMES = { block: "blocked", ask: "asked", warn: "warned" } as const;

/** Reads each worktree's rules once. */
export function createRuleReader(): RuleReader {
  const read = new Map<string, TeamRule[]>();
  return async (repository) => {
    const rules = read.get(repository.root) ?? (await loadTeamRules(repository)).rules;
    read.set(repository.root, rules);
    return rules;
  };
}

export function toVerdict(rule: TeamRule, message: string, path?: string): Verdict {
  const id = getTeamRuleId(rule);
  return { outcome: OUTCOMES[rule.level], rule: id, message: `${id}: ${message}`, path };
}
