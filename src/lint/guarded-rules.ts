export function isTeamRule(ruleId: string | null): boolean {
  return ruleId?.startsWith("team/") === true;
}

/** Whether the hook, `check` and `file` run this ESLint rule, and keep an agent from silencing it. */
export function isGuardedRule(ruleId: string, extraRules: readonly string[]): boolean {
  return ruleId.startsWith("guardlint/") || isTeamRule(ruleId) || extraRules.includes(ruleId);
}
