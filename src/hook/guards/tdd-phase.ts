import { loadConfigOrDefaults } from "../../project/config/load.ts";
import { isAgentsOwn } from "../targets.ts";
import type { Guard, GuardContext, Verdict } from "../guard.ts";
import { isTestWriter } from "./tdd-phase/subagents.ts";

/** Each TDD phase may write only its own kind of file, within `tdd.paths`. */
export const tddPhaseGuard: Guard = {
  id: "tdd-phase",
  // It keeps its own record of what files held before, so it needs none made ahead of a tool.
  watch:
    ({ call, config }) =>
    () =>
      call.event !== "before-tool" && config.tdd.paths.length > 0,
  on: {
    "before-tool": judgeWrites,
    async "turn-end"(context) {
      const { repository, config, turn } = context;
      if (!turn || !repository || config.tdd.paths.length === 0) return [];
      return (await import("./tdd-phase/turn-end.ts")).judgeTurnPhase(context, repository);
    },
  },
  async judge(action, { call: { subagent }, config }) {
    if (action.kind !== "read" || subagent === undefined || !isTestWriter(config, subagent)) return undefined;
    return (await import("./tdd-phase/judge.ts")).judgeTestWriterRead(action, subagent);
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
    const written = targets.filter(isAgentsOwn);
    const verdict = await judgePhase({ repository, config }, written, context.call.subagent);
    if (verdict) verdicts.push(verdict);
  }
  return verdicts;
}
