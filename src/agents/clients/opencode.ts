// https://opencode.ai/docs/plugins. It has no command hooks: its payloads come from setup/templates/opencode-plugin.js.
import { OPENCODE_PLUGIN } from "../../project/paths/opencode.ts";
import type { Client } from "../client.ts";
import { readCurrentText } from "../edits/current-text.ts";
import { readPatch } from "../edits/patch.ts";
import { getFilled, getString, type Payload } from "../payload.ts";
import { readTool } from "../read-tool.ts";
import { searchTool } from "../search-tool.ts";
import { pathTool, replaceInAnyLineEnds, shellTool, writeTool, type ToolReader } from "../tools.ts";
import { readCommonSender, replyInCommonDialect } from "./dialect.ts";

/** In each pair, version 1's name comes first. */
const PATH_KEYS = ["filePath", "path"];

const patch: ToolReader = (input, use) =>
  readPatch(getFilled(input, "patchText") ?? "", { ...use, via: "tool" });

const TOOLS: Record<string, ToolReader> = {
  bash: shellTool("workdir"),
  shell: shellTool("workdir"),
  apply_patch: patch,
  patch,
  write: writeTool((input) => getString(input, "content"), ...PATH_KEYS),
  edit: writeTool(predictEdit, ...PATH_KEYS),
  read: pathTool("read", ...PATH_KEYS),
  grep: searchTool("path"),
};

const CONFIGS = ["opencode.jsonc", "opencode.json"];
const PROJECT_CONFIGS = [...CONFIGS.map((file) => `.opencode/${file}`), ...CONFIGS];

export const opencode: Client = {
  id: "opencode",
  title: "OpenCode",

  isSender: (payload) => payload.client === "opencode",
  // An MCP tool is named `<server>_<tool>`.
  translate(payload) {
    const tool = getString(payload, "tool_name");
    return tool?.includes("_") && !(tool in TOOLS) ? { ...payload, tool_name: `mcp__${tool}` } : payload;
  },
  events: {
    "session-start": { name: "SessionStart" },
    "before-tool": { name: "PreToolUse" },
    "after-tool": { name: "PostToolUse" },
    "turn-end": { name: "Stop" },
  },
  readSender: (payload) => ({ ...readCommonSender(payload), lacksTurnEnd: true }),
  readActions: (payload, use) => readTool(TOOLS, payload, use),
  // The plugin keeps it for the tool's result.
  takesContextBeforeTool: true,
  reply: replyInCommonDialect,

  settingsFile: OPENCODE_PLUGIN,
  otherSettings: [".opencode/plugins", ".opencode/plugin", ...CONFIGS],
  home: {
    folder: ".config/opencode",
    movedBy: { variable: "XDG_CONFIG_HOME", folder: "opencode" },
    settings: [...CONFIGS, "plugins", "plugin"],
  },
  binaries: ["opencode", "opencode2"],
  signs: [".opencode", ...CONFIGS],

  pluginTemplate: "opencode-plugin.js",
  readsParentSettings: true,
  offSwitches: [{ key: ["plugins"], value: "-guardlint", files: PROJECT_CONFIGS, homeFiles: CONFIGS }],
  minimum: { version: "1.19.5", fault: "is older than guardlint supports, and may not load its plugin" },
  // Version 1 reads CLAUDE.md only while there is no AGENTS.md, so creating one would hide it. Version 2 never reads it.
  instructions: { files: ["AGENTS.md", "CLAUDE.md"], create: "AGENTS.md" },
  skillsFolder: ".agents/skills",
  subagents: { folder: ".opencode/agents", format: "markdown", frontMatter: "mode: subagent\n" },
  manualStep: "Restart OpenCode, without --pure.",
  probe: {
    fields: () => ({ client: "opencode" }),
    write: (file, content) => ({ tool_name: "write", tool_input: { filePath: file, content } }),
    shell: (command) => ({ tool_name: "bash", tool_input: { command } }),
    briefPath: ["hookSpecificOutput", "additionalContext"],
  },
};

function predictEdit(input: Payload, file: string): string | undefined {
  const search = getString(input, "oldString");
  const replacement = getString(input, "newString");
  if (search === undefined || replacement === undefined) return undefined;
  const text = readCurrentText(file);
  if (search === "" && text === undefined) return replacement;
  return replaceInAnyLineEnds(text, { search, replacement, replacesAll: input.replaceAll === true });
}
