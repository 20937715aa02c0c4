// https://code.claude.com/docs/en/hooks and https://code.claude.com/docs/en/permissions
import type { Client } from "../client.ts";
import { applyClaudeEdit } from "../edits/claude-edit.ts";
import { readCurrentText } from "../edits/current-text.ts";
import { readReplacement } from "../edits/replacement.ts";
import { getFilled, getList, getString, isPayload } from "../payload.ts";
import { readTool } from "../read-tool.ts";
import { searchTool } from "../search-tool.ts";
import { pathTool, shellTool, writeTool, type ToolReader } from "../tools.ts";
import { readCommonSender, replyInCommonDialect } from "./dialect.ts";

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
  Grep: searchTool("path"),
};

/** Cursor imports the matchers by translating each name between two bars. `Delete` is its own, and no name of its stands first. */
const CHANGING_TOOLS = "MultiEdit|NotebookEdit|Edit|Write|Delete|Bash|Monitor|PowerShell";
const MCP_TOOLS = "mcp__.*__.*";

/** `*` spans spaces, so no `git commit` rule has one before its flag: it would reach into the message. */
const DENIED_COMMANDS = [
  "git commit --no-verify *",
  "git commit -n *",
  "git push --no-verify *",
  "git push * --no-verify*",
  "git push --force *",
  "git push * --force",
  "git push * --force *",
  "git push -f *",
  "git push * -f",
  "git push * -f *",
];

/** By name, since `.env.*` would also hide `.env.example`. */
const SECRET_FILES = [
  ".env",
  ".env.local",
  ".env.*.local",
  ".env.development",
  ".env.staging",
  ".env.production",
  "*.p8",
  "*.p12",
  "*.jks",
];

/** In these, a hook's question is answered without the person: https://github.com/anthropics/claude-code/issues/89561 */
const UNATTENDED_MODES = ["bypassPermissions", "auto", "dontAsk"];

export const claude: Client = {
  id: "claude",
  title: "Claude Code",

  isSender: () => true,
  events: {
    "session-start": { name: "SessionStart" },
    "before-tool": { name: "PreToolUse", matcher: `^(${CHANGING_TOOLS}|Read|Grep|${MCP_TOOLS})$` },
    "after-tool": {
      name: "PostToolUse",
      // A command that fails may have written files first.
      fallback: "PostToolUseFailure",
      matcher: `^(${CHANGING_TOOLS}|WebFetch|${MCP_TOOLS})$`,
    },
    "turn-end": { name: "Stop" },
  },
  readSender: (payload) => ({
    ...readCommonSender(payload),
    turnId: getFilled(payload, "prompt_id"),
    canAsk: !UNATTENDED_MODES.includes(getString(payload, "permission_mode") ?? ""),
  }),
  readActions: (payload, use) => readTool(TOOLS, payload, use),
  takesContextBeforeTool: true,
  reply: replyInCommonDialect,

  settingsFile: ".claude/settings.json",
  otherSettings: [".claude/settings.local.json"],
  home: {
    folder: ".claude",
    movedBy: { variable: "CLAUDE_CONFIG_DIR", folder: "." },
    settings: ["settings.json", "settings.local.json"],
    hookFile: "settings.json",
  },
  binaries: ["claude", "claude-code"],
  projectVariable: "CLAUDE_PROJECT_DIR",
  signs: ["CLAUDE.md", ".claude"],
  memoryFile: "CLAUDE.md",

  hookFormat: {
    tolerates: ["byte order mark"],
    groupsHandlers: true,
    createHandler: (command, timeout) => ({ type: "command", command, timeout }),
  },
  readsParentSettings: false,
  hooksFollowAgent: true,
  denyList: {
    path: ["permissions", "deny"],
    rules: [
      ...DENIED_COMMANDS.map((command) => `Bash(${command})`),
      ...SECRET_FILES.map((file) => `Read(${file})`),
    ],
  },
  offSwitches: [
    {
      key: ["disableAllHooks"],
      value: true,
      files: [".claude/settings.local.json", ".claude/settings.json"],
      homeFiles: ["settings.json"],
    },
  ],
  minimum: {
    version: "2.1.0",
    fault: "may not know every hook event, and then skips the whole settings file",
  },
  // It reads AGENTS.md only while there is no CLAUDE.md, so creating one would hide the project's instructions.
  instructions: { files: ["CLAUDE.md", ".claude/CLAUDE.md", "AGENTS.md"] },
  skillsFolder: ".claude/skills",
  subagents: { folder: ".claude/agents", format: "claude" },
  manualStep: "Restart Claude Code, and trust this folder if it asks.",
  probe: {
    fields: () => ({ prompt_id: "doctor" }),
    write: (file, content) => ({ tool_name: "Write", tool_input: { file_path: file, content } }),
    shell: (command) => ({ tool_name: "Bash", tool_input: { command } }),
    briefPath: ["hookSpecificOutput", "additionalContext"],
  },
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
