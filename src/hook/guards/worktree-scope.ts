import { isInside } from "../../platform/files/paths.ts";
import type { Repository } from "../../platform/git/repository.ts";
import { readActive } from "../../workflow/ledger/active.ts";
import { isRestoration } from "../targets.ts";
import type { Guard, GuardContext, Verdict } from "../guard.ts";

/** No write outside the active task's scope or, between tasks, the ticket's. */
export const worktreeScopeGuard: Guard = {
  id: "worktree-scope",
  on: { "before-tool": judgeWrites },
  async brief({ repository }) {
    const active = repository && readActive(repository);
    return active && (await import("./worktree-scope/judge.ts")).describeActive(repository, active);
  },
};

async function judgeWrites(context: GuardContext): Promise<Verdict[]> {
  const verdicts: Verdict[] = [];
  for (const group of context.targets) {
    const targets = group.targets.filter((target) => !isRestoration(target));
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
