import { loadConfigOrDefaults } from "../../project/config/load.ts";
import { isRestoration } from "../targets.ts";
import type { Guard, GuardContext, Verdict } from "../guard.ts";

const TEST_WRITER = "tdd-test-writer";

/** Each TDD phase may write only its own kind of file, within `tdd.paths`. */
export const tddPhaseGuard: Guard = {
  id: "tdd-phase",
  on: { "before-tool": judgeWrites },
  async judge(action, context) {
    if (action.kind !== "read" || context.call.subagent !== TEST_WRITER) return undefined;
    return (await import("./tdd-phase/judge.ts")).judgeTestWriterRead(action);
  },
  async brief({ repository, config }) {
    if (!repository || config.tdd.paths.length === 0) return undefined;
    return (await import("./tdd-phase/judge.ts")).describeForBrief({ repository, config });
  },
};

async function judgeWrites(context: GuardContext): Promise<Verdict[]> {
  const verdicts: Verdict[] = [];
  for (const { repository, targets } of context.targets) {
    const { config } =
      repository.root === context.repository?.root ? context : loadConfigOrDefaults(repository.root);
    if (config.tdd.paths.length === 0) continue;
    const { judgePhase } = await import("./tdd-phase/judge.ts");
    const written = targets.filter((target) => !isRestoration(target));
    const verdict = await judgePhase({ repository, config }, written, context.call.subagent);
    if (verdict) verdicts.push(verdict);
  }
  return verdicts;
}
