import type { Reply } from "../call.ts";
import type { Client, Sender } from "../client.ts";
import { getFilled, type Payload } from "../payload.ts";

/** The fields that Codex and Gemini CLI took over from Claude Code. */
export function readCommonSender(payload: Payload): Sender {
  return {
    sessionId: getFilled(payload, "session_id") ?? "",
    cwd: getFilled(payload, "cwd"),
    subagent: getFilled(payload, "agent_type"),
    isResumedTurn: payload.stop_hook_active === true,
  };
}

/** The one block that every client honours. Gemini CLI runs the tool if there is any JSON on stdout. */
export function refuse(reason: string): Reply {
  return { exitCode: 2, stderr: reason };
}

/** A pass never says "allow": that would skip the client's own permission prompt. */
export const replyInCommonDialect: Client["reply"] = (answer, _event, payload) => {
  const { block, question, context, notice } = answer;
  if (block !== undefined) return refuse(block);
  if ((question ?? context ?? notice) === undefined) return { exitCode: 0 };
  const hookSpecificOutput = (question ?? context) && {
    hookEventName: payload.hook_event_name,
    permissionDecision: question && "ask",
    permissionDecisionReason: question,
    additionalContext: context,
  };
  return { exitCode: 0, stdout: JSON.stringify({ systemMessage: notice, hookSpecificOutput }) };
};
