// https://developers.openai.com/codex/hooks
import type { Adapter, ToolReader } from "./adapter.ts";
import { readCommonSession, replyInCommonDialect } from "./dialect.ts";
import { readPatch } from "./edits/patch.ts";
import { getFilled } from "./payload.ts";
import { readTool, shellTool } from "./tools.ts";

const TOOLS: Record<string, ToolReader> = {
  Bash: shellTool(),
  apply_patch: (input, use) => readPatch(getFilled(input, "command") ?? "", { ...use, via: "tool" }),
};

/** At session start, only the transcript tells Codex from Claude Code: its name, or that there is none. */
const TRANSCRIPT = /[\\/]rollout-[^\\/]*$/;

export const codex: Adapter = {
  client: "codex",
  isSender: (payload) =>
    payload.tool_name === "apply_patch" ||
    (payload.hook_event_name === "SessionStart" && payload.transcript_path === null) ||
    (!("prompt_id" in payload) &&
      ("turn_id" in payload || TRANSCRIPT.test(getFilled(payload, "transcript_path") ?? ""))),
  events: {
    SessionStart: "session-start",
    PreToolUse: "before-tool",
    PostToolUse: "after-tool",
    Stop: "turn-end",
  },
  readSession: (payload) => ({ ...readCommonSession(payload), turnId: getFilled(payload, "turn_id") }),
  readActions: (payload, use) => readTool(TOOLS, payload, use),
  takesContextBeforeTool: true,
  reply: replyInCommonDialect,
};
