// https://cursor.com/docs/agent/hooks. Cursor itself has not been run against this record.
import type { Client } from "../client.ts";
import { readCurrentText } from "../edits/current-text.ts";
import { readReplacement } from "../edits/replacement.ts";
import { getFilled, getList, getString, type Payload } from "../payload.ts";
import { readTool } from "../read-tool.ts";
import { searchTool } from "../search-tool.ts";
import { pathTool, replaceExactly, shellTool, writeTool, type ToolReader } from "../tools.ts";
import { refuse } from "./dialect.ts";

const PATH_KEYS = ["file_path", "path", "target_file"];

const write = writeTool(predictWrite, ...PATH_KEYS);

const TOOLS: Record<string, ToolReader> = {
  Shell: shellTool("working_directory", "cwd"),
  Write: write,
  Edit: write,
  StrReplace: write,
  Delete: pathTool("delete", ...PATH_KEYS),
  Read: pathTool("read", ...PATH_KEYS),
  Grep: searchTool(...PATH_KEYS),
};

/** Events for one kind of tool, whose payload is the tool's input. */
const SINGLE_TOOL_EVENTS: Record<string, ToolReader> = {
  beforeShellExecution: shellTool(),
  afterFileEdit: write,
};

const CHANGING_TOOLS = "Write|Edit|StrReplace|Delete|Shell|MCP:.*";

export const cursor: Client = {
  id: "cursor",
  title: "Cursor",

  isSender: (payload) =>
    ["cursor_version", "workspace_roots", "conversation_id"].some((key) => key in payload),
  // It runs the hooks in Claude Code's settings too, so it may use their names.
  events: {
    "session-start": { name: "sessionStart", aliases: ["SessionStart"] },
    "before-tool": {
      name: "preToolUse",
      matcher: `${CHANGING_TOOLS}|Read|Grep`,
      aliases: ["PreToolUse", "beforeShellExecution"],
    },
    "after-tool": {
      name: "postToolUse",
      matcher: `${CHANGING_TOOLS}|WebFetch`,
      aliases: ["PostToolUse", "postToolUseFailure", "afterFileEdit"],
    },
    // A headless run is reported to end without `stop`.
    "turn-end": { name: "stop", fallback: "sessionEnd", aliases: ["Stop"] },
  },
  readSender: (payload) => ({
    sessionId: getFilled(payload, "conversation_id", "session_id") ?? "",
    turnId: getFilled(payload, "generation_id"),
    cwd: getFilled(payload, "cwd") ?? getWorkspaceRoot(payload),
    // A turn that the person stopped must not be started again either, and a session that has ended cannot be.
    isResumedTurn:
      Number(payload.loop_count) > 0 ||
      payload.status === "aborted" ||
      payload.hook_event_name === "sessionEnd",
  }),
  readActions: (payload, use) =>
    SINGLE_TOOL_EVENTS[String(payload.hook_event_name)]?.(payload, use) ?? readTool(TOOLS, payload, use),
  takesContextBeforeTool: false,
  getDeliveryKey(payload) {
    if (payload.hook_event_name === "sessionEnd") return undefined;
    const id = getFilled(payload, "tool_name" in payload ? "tool_use_id" : "generation_id");
    return (
      id && JSON.stringify([id, payload.loop_count, payload.tool_input ?? payload.command ?? payload.edits])
    );
  },
  reply({ block, context, notice }, event) {
    if (block !== undefined && event === "before-tool") return refuse(block);
    const key = event === "turn-end" ? "followup_message" : "additional_context";
    // Cursor can take no output for invalid JSON, and block. `{}` is valid, and leaves the decision to its own prompts.
    const stdout = JSON.stringify(event === "before-tool" ? {} : { [key]: block ?? context });
    // It has no field for the person on a pass, and shows stderr in its Hooks output.
    return { exitCode: 0, stdout, stderr: notice };
  },

  settingsFile: ".cursor/hooks.json",
  otherSettings: [],
  home: { folder: ".cursor", settings: ["hooks.json"] },
  binaries: ["cursor-agent", "cursor", "agent"],
  projectVariable: "CURSOR_PROJECT_DIR",
  signs: [".cursor", ".cursorrules"],
  memoryFile: ".cursorrules",

  hookFormat: {
    requiredSettings: { version: 1 },
    tolerates: ["comments", "byte order mark"],
    groupsHandlers: false,
    createHandler: (command, timeout) => ({ command, timeout }),
  },
  readsParentSettings: false,
  offSwitches: [],
  instructions: { files: ["AGENTS.md"] },
  skillsFolder: ".agents/skills",
  subagents: { folder: ".cursor/agents", format: "markdown" },
  manualStep:
    "Trust this workspace in Cursor. Its support rests on its documentation alone, so try one blocked edit.",
  probe: {
    fields: (root) => ({ cursor_version: "doctor", workspace_roots: [root] }),
    write: (file, content) => ({ tool_name: "Write", tool_input: { file_path: file, content } }),
    shell: (command) => ({ tool_name: "Shell", tool_input: { command } }),
    briefPath: ["additional_context"],
  },
};

/** On Windows, Cursor spells a root as in a URL: `/c:/app`. */
function getWorkspaceRoot(payload: Payload): string | undefined {
  const [root] = getList(payload, "workspace_roots");
  return typeof root === "string" && root !== "" ? root.replace(/^\/(?=[a-z]:)/i, "") : undefined;
}

function predictWrite(input: Payload, file: string): string | undefined {
  const edit = readReplacement(input, "replace_all");
  if (edit) return replaceExactly(readCurrentText(file), edit);
  return getString(input, "content") ?? getString(input, "contents");
}
