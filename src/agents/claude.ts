// https://code.claude.com/docs/en/hooks
import type { Adapter, ToolReader } from "./adapter.ts";
import { readCommonSession, replyInCommonDialect } from "./dialect.ts";
import { applyClaudeEdit } from "./edits/claude-edit.ts";
import { readCurrentText } from "./edits/current-text.ts";
import { readReplacement } from "./edits/replacement.ts";
import { getFilled, getList, getString, isPayload } from "./payload.ts";
import { pathTool, readTool, shellTool, writeTool } from "./tools.ts";

const TOOLS: Record<string, ToolReader> = {
  Bash: shellTool(),
  Monitor: shellTool(),
  PowerShell: (input, use) => shellTool()(input, use).map((run) => ({ ...run, isPowerShell: true })),
  Write: writeTool((input) => getString(input, "content"), "file_path"),
  Edit: writeTool((input, file) => applyEdits(file, [input]), "file_path"),
  // Only older versions have it.
  MultiEdit: writeTool((input, file) => applyEdits(file, getList(input, "edits")), "file_path"),
  NotebookEdit: writeTool(() => undefined, "notebook_path"),
  Read: pathTool("read", "file_path"),
  Grep: pathTool("read", "path"),
};

export const claude: Adapter = {
  client: "claude",
  // The others copied its payload and added to it, so it is whatever they do not claim.
  isSender: () => true,
  events: {
    SessionStart: "session-start",
    PreToolUse: "before-tool",
    PostToolUse: "after-tool",
    PostToolUseFailure: "after-tool",
    Stop: "turn-end",
  },
  readSession: (payload) => ({ ...readCommonSession(payload), turnId: getFilled(payload, "prompt_id") }),
  readActions: (payload, use) => readTool(TOOLS, payload, use),
  takesContextBeforeTool: true,
  reply: replyInCommonDialect,
};

function applyEdits(file: string, edits: unknown[]): string | undefined {
  let text = readCurrentText(file);
  for (const input of edits) {
    const edit = isPayload(input) ? readReplacement(input, "replace_all") : undefined;
    text = edit && applyClaudeEdit(text, edit);
    if (text === undefined) break;
  }
  return text;
}
