// https://developers.openai.com/codex/hooks
import type { Client } from "../client.ts";
import { readPatch } from "../edits/patch.ts";
import { getFilled } from "../payload.ts";
import { readTool } from "../read-tool.ts";
import { shellTool, type ToolReader } from "../tools.ts";
import { readCommonSender, replyInCommonDialect } from "./dialect.ts";

const TOOLS: Record<string, ToolReader> = {
  Bash: shellTool(),
  apply_patch: (input, use) => readPatch(getFilled(input, "command") ?? "", { ...use, via: "tool" }),
};

const MATCHER = "^(apply_patch|Bash|mcp__.*)$";

/** At session start, only the transcript tells Codex from Claude Code: its name, or that there is none. */
const TRANSCRIPT = /[\\/]rollout-[^\\/]*$/;

export const codex: Client = {
  id: "codex",
  title: "Codex",

  isSender: (payload) =>
    payload.tool_name === "apply_patch" ||
    (payload.hook_event_name === "SessionStart" && payload.transcript_path === null) ||
    (!("prompt_id" in payload) &&
      ("turn_id" in payload || TRANSCRIPT.test(getFilled(payload, "transcript_path") ?? ""))),
  events: {
    "session-start": { name: "SessionStart" },
    "before-tool": { name: "PreToolUse", matcher: MATCHER },
    "after-tool": { name: "PostToolUse", matcher: MATCHER },
    "turn-end": { name: "Stop" },
  },
  readSender: (payload) => ({ ...readCommonSender(payload), turnId: getFilled(payload, "turn_id") }),
  readActions: (payload, use) => readTool(TOOLS, payload, use),
  takesContextBeforeTool: true,
  reply: replyInCommonDialect,

  settingsFile: ".codex/hooks.json",
  otherSettings: [".codex/config.toml"],
  home: {
    folder: ".codex",
    movedBy: { variable: "CODEX_HOME", folder: "." },
    settings: ["hooks.json", "config.toml"],
  },
  binaries: ["codex"],
  signs: ["AGENTS.md", ".codex"],
  memoryFile: "AGENTS.md",

  hookFormat: {
    tolerates: [],
    groupsHandlers: true,
    createHandler: (command, timeout) => ({ type: "command", command, timeout }),
  },
  readsParentSettings: true,
  offSwitches: [
    { key: ["features", "hooks"], value: false, files: [".codex/config.toml"], homeFiles: ["config.toml"] },
  ],
  // https://github.com/openai/codex/issues/32360
  minimum: {
    version: "0.177.3",
    fault: "may not tell the hook which folder a command runs in, and on Windows may ignore a block",
  },
  instructions: { files: ["AGENTS.override.md", "AGENTS.md"], create: "AGENTS.md" },
  skillsFolder: ".agents/skills",
  subagents: { folder: ".codex/agents", format: "toml" },
  manualStep:
    "In Codex, trust this project, then open /hooks and trust guardlint's hooks. Until then it skips them without a warning.",
  probe: {
    fields: () => ({ turn_id: "doctor" }),
    write: (file, text) => ({ tool_name: "apply_patch", tool_input: { command: toPatch(file, text) } }),
    shell: (command) => ({ tool_name: "Bash", tool_input: { command } }),
    briefPath: ["hookSpecificOutput", "additionalContext"],
  },
};

function toPatch(file: string, text: string): string {
  const added = text.trimEnd().replace(/^/gm, "+");
  return `*** Begin Patch\n*** Add File: ${file}\n${added}\n*** End Patch`;
}
