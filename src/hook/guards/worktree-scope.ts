import { isInside } from "../../platform/files/paths.ts";
import type { Repository } from "../../platform/git/repository.ts";
import { hasActive, readActive } from "../../workflow/ledger/active.ts";
import { isAgentsOwn } from "../targets.ts";
import type { Guard, GuardContext, Verdict } from "../guard.ts";

/** No write outside the active task's scope or, between tasks, the ticket's. */
export const worktreeScopeGuard: Guard = {
  id: "worktree-scope",
  // It keeps its own record of what files held before, so it needs none made ahead of a tool.
  watch: ({ call, repository }) => {
    const isOn = call.event !== "before-tool" && repository !== undefined && hasActive(repository);
    return () => isOn;
  },
  on: {
    "before-tool": judgeWrites,
    async "turn-end"(context) {
      const { repository, turn } = context;
      const active = turn && repository && readActive(repository);
      if (!active) return [];
      return (await import("./worktree-scope/turn-end.ts")).judgeTurnScope(context, repository, active);
    },
  },
  async brief({ repository }) {
    const active = repository && readActive(repository);
    return active && (await import("./worktree-scope/judge.ts")).describeActive(repository, active);
  },
};

async function judgeWrites(context: GuardContext): Promise<Verdict[]> {
  const verdicts: Verdict[] = [];
  for (const group of context.targets) {
    const targets = group.targets.filter(isAgentsOwn);
    const ticket = findActiveTicket(group.repository, context.repository);
    if (!ticket || targets.length === 0) continue;
    const { judgeScope } = await import("./worktree-scope/judge.ts");
    const verdict = await judgeScope(context, ticket.repository, ticket.active, targets);
    if (verdict) verdicts.push(verdict);
  }
  return verdicts;
}

/** A worktree's own ticket decides. Without one, the agent's does, also for the main checkout and for submodules. */
function findActiveTicket(written: Repository, home: Repository | undefined) {
  const isRelated =
    home &&
    home.root !== written.root &&
    (home.commonDir === written.commonDir || isInside(home.root, written.root));
  for (const repository of isRelated ? [written, home] : [written]) {
    const active = readActive(repository);
    if (active) return { repository, active };
  }
  return undefined;
}
