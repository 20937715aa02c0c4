import { getTeamRuleId, type RuleKind, type TeamRule } from "../../../analysis/team-rules/rule.ts";
import { loadTeamRules } from "../../../analysis/team-rules/stored.ts";
import type { Repository } from "../../../platform/git/repository.ts";
import type { Verdict } from "../../guard.ts";

/** Something that a call does, with the rules that may be about it. */
export interface Subject<T> {
  item: T;
  repository: Repository;
  rules: TeamRule[];
}

const OUTCOMES = { block: "blocked", ask: "asked", warn: "warned" } as const;

/** The finder leaves out each item whose repository has no rule of these kinds. It reads a worktree's rules once. */
export function createSubjectFinder() {
  const read = new Map<string, TeamRule[]>();
  return async <T>(
    items: readonly T[],
    findOwner: (item: T) => Repository | undefined,
    kinds: RuleKind[],
  ) => {
    const subjects: Subject<T>[] = [];
    for (const item of items) {
      const repository = findOwner(item);
      if (!repository) continue;
      const all = read.get(repository.root) ?? (await loadTeamRules(repository)).rules;
      read.set(repository.root, all);
      const rules = all.filter(({ kind }) => kinds.includes(kind));
      if (rules.length > 0) subjects.push({ item, repository, rules });
    }
    return subjects;
  };
}

export function toVerdict(rule: TeamRule, message: string, path?: string): Verdict {
  const id = getTeamRuleId(rule);
  return { outcome: OUTCOMES[rule.level], rule: id, message: `${id}: ${message}`, path };
}
