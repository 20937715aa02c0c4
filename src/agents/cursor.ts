// https://cursor.com/docs/agent/hooks
import type { Adapter, Reply, ToolReader } from "./adapter.ts";
import { refuse } from "./dialect.ts";
import { readCurrentText } from "./edits/current-text.ts";
import { readReplacement } from "./edits/replacement.ts";
import { getFilled, getList, getString, type Payload } from "./payload.ts";
import { pathTool, readTool, shellTool, writeTool } from "./tools.ts";

const PATH_KEYS = ["file_path", "path", "target_file"];

const write = writeTool(predictWrite, ...PATH_KEYS);

const TOOLS: Record<string, ToolReader> = {
  Shell: shellTool("working_directory", "cwd"),
  Write: write,
  Edit: write,
  StrReplace: write,
  Delete: pathTool("delete", ...PATH_KEYS),
  Read: pathTool("read", ...PATH_KEYS),
  Grep: pathTool("read", ...PATH_KEYS),
};

/** Events for one kind of tool, whose payload is the tool's input. */
const SINGLE_TOOL_EVENTS: Record<string, ToolReader> = {
  beforeShellExecution: shellTool(),
  afterFileEdit: write,
};

export const cursor: Adapter = {
  client: "cursor",
  isSender: (payload) =>
    ["cursor_version", "workspace_roots", "conversation_id"].some((key) => key in payload),
  events: {
    sessionStart: "session-start",
    preToolUse: "before-tool",
    beforeShellExecution: "before-tool",
    postToolUse: "after-tool",
    postToolUseFailure: "after-tool",
    afterFileEdit: "after-tool",
    stop: "turn-end",
    // Cursor runs the hooks in Claude Code's settings too.
    SessionStart: "session-start",
    PreToolUse: "before-tool",
    PostToolUse: "after-tool",
    Stop: "turn-end",
  },
  readSession: (payload) => ({
    sessionId: getFilled(payload, "conversation_id", "session_id") ?? "",
    turnId: getFilled(payload, "generation_id"),
    cwd: getFilled(payload, "cwd") ?? getWorkspaceRoot(payload),
    // A turn that the person stopped must not be started again either.
    isResumedTurn: Number(payload.loop_count) > 0 || payload.status === "aborted",
  }),
  readActions: (payload, use) =>
    SINGLE_TOOL_EVENTS[String(payload.hook_event_name)]?.(payload, use) ?? readTool(TOOLS, payload, use),
  takesContextBeforeTool: false,
  getDeliveryKey(payload) {
    const id = getFilled(payload, "tool_name" in payload ? "tool_use_id" : "generation_id");
    return (
      id && JSON.stringify([id, payload.loop_count, payload.tool_input ?? payload.command ?? payload.edits])
    );
  },
  reply({ block, context, notice }, event): Reply {
    if (block !== undefined && event === "before-tool") return refuse(block);
    const text = block ?? context;
    const key = event === "turn-end" ? "followup_message" : "additional_context";
    const stdout =
      text === undefined || event === "before-tool" ? undefined : JSON.stringify({ [key]: text });
    // Cursor has no field for the person on a pass. It shows stderr in its Hooks output.
    return { exitCode: 0, stdout, stderr: notice };
  },
};

/** On Windows, Cursor spells a root as in a URL: `/c:/app`. */
function getWorkspaceRoot(payload: Payload): string | undefined {
  const [root] = getList(payload, "workspace_roots");
  return typeof root === "string" && root !== "" ? root.replace(/^\/(?=[a-z]:)/i, "") : undefined;
}

/** How Cursor matches loosely is not documented, so only an exact match is worked out. */
function predictWrite(input: Payload, file: string): string | undefined {
  const edit = readReplacement(input, "replace_all");
  if (!edit) return getString(input, "content") ?? getString(input, "contents");
  const parts = (edit.search && readCurrentText(file)?.split(edit.search)) || [];
  return parts.length === 2 || (parts.length > 2 && edit.replacesAll)
    ? parts.join(edit.replacement)
    : undefined;
}
