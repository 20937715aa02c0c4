import type { Answer, HookCall, Reply } from "../agents/call.ts";
import type { Client } from "../agents/client.ts";
import { findUnreadCall, readCall, replyUnjudged } from "../agents/read-call.ts";
import { getFilled, type Payload } from "../agents/payload.ts";
import { GuardlintError } from "../platform/errors.ts";
import type { Repository } from "../platform/git/repository.ts";
import { composeAnswer, describeRulings, joinMessages } from "./answer.ts";
import { holdMessage, isRepeatDelivery, pruneCallState, takeMessages } from "./call-state.ts";
import { judgeCall, type JudgeOptions } from "./judge.ts";
import { PROBE_SESSION_ID } from "../agents/probe.ts";
import { recordCall, recordFailure } from "./record.ts";
import { toErrorRuling, type Ruling } from "./ruling.ts";

/** One hook call from end to end: reads it, judges it, logs it, and answers in the client's dialect. */
export async function handlePayload(payload: Payload, options: JudgeOptions): Promise<Reply> {
  const received = readCall(payload);
  if (!received) return passUnjudged(payload);
  const { client, call, deliveryKey } = received;

  const judgement = await judgeCall(call, options);
  const { repository } = judgement.context;
  const hasState = repository !== undefined && call.sessionId !== PROBE_SESSION_ID;
  if (call.lacksTurnEnd && call.event === "after-tool")
    judgement.rulings.push(...(await (await import("./mid-turn.ts")).judgeTurnSoFar(judgement, options)));
  const session = call.event === "session-start" ? await import("./session.ts") : undefined;
  const brief = await session?.startSession(judgement, options);
  judgement.rulings.push(...(brief?.failures ?? []));

  // A fault that lasts, such as a broken ESLint config, would otherwise interrupt the person at every call.
  const isNews = ({ guard, path, message }: Ruling) =>
    !hasState || !isRepeatDelivery(repository, JSON.stringify([call.sessionId, guard, path, message]));
  let answer = composeAnswer(judgement, isNews);
  if (brief) answer.context = brief.render(answer.context);

  if (hasState) {
    if (deliveryKey === undefined || !isRepeatDelivery(repository, call.event + deliveryKey)) {
      recordCall(repository, call, judgement.rulings);
      answer = exchangeHeldMessages(answer, call, client, repository);
    }
    if (call.event === (call.lacksTurnEnd ? "session-start" : "turn-end")) pruneCallState(repository);
  }
  return client.reply(answer, call.event, payload);
}

function passUnjudged(payload: Payload): Reply {
  const problem = findUnreadCall(payload);
  if (problem === undefined) return replyUnjudged(payload);
  const error = new GuardlintError(problem);
  recordFailure(error, getFilled(payload, "cwd"));
  return replyUnjudged(payload, describeRulings([toErrorRuling("hook", error)]));
}

/** The answer to a call whose handling broke off: it passes, and the person hears why. */
export function replyToFailure(payload: Payload, error: unknown): Reply {
  const received = readCall(payload);
  const notice = describeRulings([toErrorRuling("hook", error)]);
  return received?.client.reply({ notice }, received.call.event, payload) ?? replyUnjudged(payload);
}

/** Holds back what the client cannot take with this answer, and adds what was held for it. */
function exchangeHeldMessages(
  answer: Answer,
  call: HookCall,
  client: Client,
  repository: Repository,
): Answer {
  const { block, question } = answer;
  let { context, notice } = answer;

  if (!client.takesContextBeforeTool) {
    // By what the tool acts on, so that the warning of a call that the person refused goes to no other.
    const targets = call.actions.map((action) => ("path" in action ? action.path : action));
    const key = JSON.stringify([call.sessionId, targets]);
    if (call.event === "after-tool") context = joinMessages(takeMessages(repository, key), context);
    else if (call.event === "before-tool" && context !== undefined) holdMessage(repository, key, context);
  }

  // A block's text goes to the agent, and nothing else may be printed with it.
  if (block !== undefined && notice !== undefined) holdMessage(repository, call.sessionId, notice);
  if (block !== undefined) return { block: joinMessages(block, context) };
  if (call.event === "turn-end") notice = joinMessages(takeMessages(repository, call.sessionId), notice);
  return { question, context, notice };
}
