// For a client that cannot send the agent back at the end of a turn. It hears after each tool what it would hear there.
import { getSessionRecords } from "../lint/session/state.ts";
import { keepNews } from "../lint/session/turn-start.ts";
import { judgeCall, type Judgement, type JudgeOptions } from "./judge.ts";
import type { Ruling } from "./ruling.ts";

/** What the end of the turn would say now, less what the agent has just heard. `afterTool` is the tool's own judgement. */
export async function judgeTurnSoFar(afterTool: Judgement, options: JudgeOptions): Promise<Ruling[]> {
  const { call, repository } = afterTool.context;
  if (!repository || call.actions.every(({ kind }) => kind === "read" || kind === "lookup")) return [];
  const { rulings } = await judgeCall({ ...call, event: "turn-end", actions: [] }, options);
  const session = getSessionRecords(repository, call.sessionId);
  return keepNews(session, "told", rulings, ({ guard, message }) => guard + message).filter(
    ({ guard, path }) => !afterTool.rulings.some((said) => said.guard === guard && said.path === path),
  );
}
