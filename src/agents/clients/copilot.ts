// https://docs.github.com/en/copilot/reference/hooks-reference
import type { Answer, HookEvent } from "../call.ts";
import type { Client } from "../client.ts";
import { readCurrentText } from "../edits/current-text.ts";
import { readPatch } from "../edits/patch.ts";
import { getFilled, getObject, getString, isPayload, type Payload } from "../payload.ts";
import { readTool } from "../read-tool.ts";
import { searchTool } from "../search-tool.ts";
import { pathTool, replaceInAnyLineEnds, shellTool, writeTool, type ToolReader } from "../tools.ts";
import { readCommonSender } from "./dialect.ts";

const view = pathTool("read", "path");
const write = writeTool(predictWrite, "path");

const powershell: ToolReader = (input, use) =>
  shellTool()(input, use).map((run) => ({ ...run, isPowerShell: true }));

const search: ToolReader = (input, use) =>
  [input.paths ?? input.path].flat().flatMap((each) => searchTool("path")({ ...input, path: each }, use));

/** Which edit tools there are depends on the model. Claude Code's names tell less than their arguments do. */
const edit: ToolReader = (input, use) => {
  const patch = getFilled(input, "input", "patch");
  if (patch !== undefined) return readPatch(patch, { ...use, via: "tool" });
  return (input.command === "view" ? view : write)(input, use);
};

const TOOLS: Record<string, ToolReader> = {
  bash: shellTool(),
  powershell,
  create: edit,
  edit,
  str_replace_editor: edit,
  apply_patch: edit,
  view,
  grep: search,
  rg: search,
  Bash: process.platform === "win32" ? powershell : shellTool(),
  Write: edit,
  Edit: edit,
  Read: view,
  Grep: search,
};

/** An MCP tool is named `<server>-<tool>`. */
const CHANGING_TOOLS = "bash|powershell|create|edit|str_replace_editor|apply_patch|.+-.+";
const SETTINGS_FILE = ".github/hooks/guardlint.json";
const SHARED_SETTINGS = [".github/copilot/settings.local.json", ".github/copilot/settings.json"];

export const copilot: Client = {
  id: "copilot",
  title: "Copilot CLI",

  isSender(payload) {
    if (!("hook_event_name" in payload)) return "timestamp" in payload && "cwd" in payload;
    if (["file_text", "old_str"].some((key) => key in getObject(payload, "tool_input"))) return true;
    // Gemini CLI has a time stamp too, and shares the name of this one event.
    return payload.hook_event_name === "SessionStart"
      ? "timestamp" in payload && "source" in payload && !("transcript_path" in payload)
      : "timestamp" in payload &&
          !["prompt_id", "turn_id", "cursor_version"].some((key) => key in payload) &&
          !/^(?:Before|After)/.test(getString(payload, "hook_event_name") ?? "");
  },
  translate,
  // It runs the hooks in Claude Code's settings too. Those get Claude Code's names, with its own arguments.
  events: {
    "session-start": { name: "sessionStart", aliases: ["SessionStart"] },
    "before-tool": {
      name: "preToolUse",
      matcher: `^(${CHANGING_TOOLS}|view|grep|rg)$`,
      aliases: ["PreToolUse"],
    },
    "after-tool": {
      name: "postToolUse",
      matcher: `^(${CHANGING_TOOLS}|web_fetch)$`,
      aliases: ["PostToolUse", "postToolUseFailure", "PostToolUseFailure"],
    },
    "turn-end": { name: "agentStop", aliases: ["Stop"] },
  },
  readSender: (payload) => ({
    ...readCommonSender(payload),
    // A subagent has a session of its own, and works in its parent's turn.
    sessionId: getFilled(payload, "parent_agent_id", "session_id") ?? "",
    // With nobody to ask, it denies the call and gives the agent the reason.
    canAsk: true,
  }),
  readActions: (payload, use) => readTool(TOOLS, payload, use),
  takesContextBeforeTool: true,
  // Every hook of one event gets the same time, as a number or as text.
  getDeliveryKey: ({ session_id, timestamp, tool_input }) =>
    typeof timestamp === "string" || typeof timestamp === "number"
      ? JSON.stringify([session_id, new Date(timestamp), tool_input])
      : undefined,
  // Exit 2 would lose the reason before a tool, and do nothing at the end of a turn.
  reply(answer, event) {
    const { notice } = answer;
    const output = toOutput(answer, event);
    if (output) return { exitCode: 0, stdout: JSON.stringify(output), stderr: notice };
    return { exitCode: 0, stdout: notice && JSON.stringify({ type: "progress", message: notice }) };
  },

  settingsFile: SETTINGS_FILE,
  otherSettings: [".github/hooks", ...SHARED_SETTINGS],
  home: {
    folder: ".copilot",
    movedBy: { variable: "COPILOT_HOME", folder: "." },
    settings: ["settings.json", "config.json", "hooks"],
  },
  binaries: ["copilot"],
  projectVariable: "COPILOT_PROJECT_DIR",
  signs: [".github/copilot-instructions.md", ".github/instructions", ".github/copilot", ".github/hooks"],

  hookFormat: {
    requiredSettings: { version: 1 },
    tolerates: [],
    groupsHandlers: false,
    // Any other exit code denies the tool, so a machine without Node would have every call blocked.
    createHandler: (command, timeoutSec) => ({ type: "command", command: `${command} ; exit 0`, timeoutSec }),
  },
  readsParentSettings: true,
  offSwitches: [
    { key: ["disableAllHooks"], value: true, files: SHARED_SETTINGS, homeFiles: ["settings.json"] },
    { key: ["disableAllHooks"], value: true, files: [SETTINGS_FILE], homeFiles: ["settings.json"] },
  ],
  minimum: { version: "1.0.102", fault: "is older than guardlint supports, and may ignore a block" },
  instructions: { files: [".github/copilot-instructions.md", "AGENTS.md", "CLAUDE.md"], create: "AGENTS.md" },
  skillsFolder: ".agents/skills",
  subagents: { folder: ".github/agents", format: "markdown" },
  manualStep:
    "Restart Copilot CLI, and trust this folder. It runs no hook of a folder that it does not trust.",
  probe: {
    fields: () => ({ timestamp: Date.now() }),
    respell: ({ session_id, hook_event_name: event, cwd, timestamp, tool_name, tool_input }) => ({
      sessionId: session_id,
      timestamp,
      cwd,
      toolName: tool_name,
      toolArgs: tool_input,
      source: event === "sessionStart" ? "new" : undefined,
      toolResult: event === "postToolUse" ? { resultType: "success" } : undefined,
      stopReason: event === "agentStop" ? "end_turn" : undefined,
    }),
    write: (file, text) => ({ tool_name: "create", tool_input: { path: file, file_text: text } }),
    shell: (command) => ({ tool_name: "bash", tool_input: { command } }),
    briefPath: ["additionalContext"],
  },
};

function translate(payload: Payload): Payload {
  const tool = getFilled(payload, "toolName", "tool_name");
  return {
    hook_event_name: findEventName(payload),
    session_id: payload.sessionId,
    agent_type: payload.agentType,
    parent_agent_id: payload.parentAgentId,
    ...payload,
    tool_name: tool?.includes("-") && !tool.startsWith("mcp__") ? `mcp__${tool}` : tool,
    tool_input: tool && readArguments(payload.toolArgs ?? payload.tool_input),
  };
}

/** In its own dialect a payload does not name its event. */
function findEventName(payload: Payload): string | undefined {
  if ("toolResult" in payload) return "postToolUse";
  if ("toolName" in payload) return "error" in payload ? "postToolUseFailure" : "preToolUse";
  if ("stopReason" in payload || "stop_hook_active" in payload)
    return "agentName" in payload ? "subagentStop" : "agentStop";
  return "source" in payload ? "sessionStart" : undefined;
}

/** They come as an object, as JSON text, or as a bare patch. */
function readArguments(value: unknown): unknown {
  if (typeof value !== "string") return value;
  try {
    const parsed: unknown = JSON.parse(value);
    return isPayload(parsed) ? parsed : { input: parsed };
  } catch {
    return { input: value };
  }
}

function predictWrite(input: Payload, file: string): string | undefined {
  const search = getString(input, "old_str");
  if (search === undefined) return getString(input, "file_text");
  const replacement = getString(input, "new_str") ?? "";
  return replaceInAnyLineEnds(readCurrentText(file), { search, replacement, replacesAll: false });
}

function toOutput({ block, question, context }: Answer, event: HookEvent | undefined): Payload | undefined {
  const reason = block ?? question;
  if (reason !== undefined && event === "before-tool") {
    const permissionDecision = block === undefined ? "ask" : "deny";
    return { permissionDecision, permissionDecisionReason: reason, additionalContext: context };
  }
  if (block !== undefined && event === "turn-end") return { decision: "block", reason: block };
  // After a tool, `decision` would hide the tool's own result.
  const additionalContext = block ?? context;
  return additionalContext === undefined ? undefined : { additionalContext };
}
