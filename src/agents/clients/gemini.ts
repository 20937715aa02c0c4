// https://geminicli.com/docs/hooks/reference
import type { Client } from "../client.ts";
import { readCurrentText } from "../edits/current-text.ts";
import { findGeminiTargets, resolveGeminiPath } from "../edits/gemini-paths.ts";
import { applyGeminiReplace, withLineEndsOf } from "../edits/gemini-replace.ts";
import { readReplacement } from "../edits/replacement.ts";
import { getFilled, getList, getString } from "../payload.ts";
import { readTool } from "../read-tool.ts";
import { searchTool } from "../search-tool.ts";
import { shellTool, toWrite, type ToolReader } from "../tools.ts";
import { readCommonSender, replyInCommonDialect } from "./dialect.ts";

const TOOLS: Record<string, ToolReader> = {
  run_shell_command: shellTool("dir_path"),

  read_file(input, { cwd }) {
    const named = getFilled(input, "file_path");
    return named === undefined ? [] : [{ kind: "read", path: resolveGeminiPath(named, cwd), via: "tool" }];
  },

  // Its globs leave out what git ignores, so only a plain path is certain to be read.
  read_many_files: (input, { cwd }) =>
    getList(input, "include")
      .filter((named) => typeof named === "string")
      .map((named) => ({ kind: "read", path: resolveGeminiPath(named, cwd), via: "tool" })),

  grep_search: searchTool("dir_path"),

  write_file(input, use) {
    const named = getFilled(input, "file_path");
    if (named === undefined) return [];
    const file = resolveGeminiPath(named, use.cwd);
    const content = getString(input, "content");
    return [toWrite(file, use, () => content && withLineEndsOf(readCurrentText(file), content))];
  },

  replace(input, use) {
    const named = getFilled(input, "file_path");
    if (named === undefined) return [];
    const edit = readReplacement(input, "allow_multiple");
    const files =
      edit?.search === "" ? [resolveGeminiPath(named, use.cwd)] : findGeminiTargets(named, use.cwd);
    // Among several, Gemini CLI fails or takes the one that its search reaches, so no result is certain.
    const certainEdit = files.length === 1 ? edit : undefined;
    return files.map((file) =>
      toWrite(file, use, () => certainEdit && applyGeminiReplace(readCurrentText(file), certainEdit)),
    );
  },
};

const CHANGING_TOOLS = "write_file|replace|run_shell_command|mcp_.*";
const HOOK_NAME = "guardlint";
const SETTINGS = { files: [".gemini/settings.json"], homeFiles: ["settings.json"] };

export const gemini: Client = {
  id: "gemini",
  title: "Gemini CLI",

  // Session start is the one event whose name it shares.
  isSender: (payload) =>
    payload.hook_event_name === "SessionStart"
      ? "timestamp" in payload
      : /^(?:Before|After)/.test(getString(payload, "hook_event_name") ?? ""),
  events: {
    "session-start": { name: "SessionStart" },
    "before-tool": {
      name: "BeforeTool",
      matcher: `^(${CHANGING_TOOLS}|read_file|read_many_files|grep_search)$`,
    },
    "after-tool": { name: "AfterTool", matcher: `^(${CHANGING_TOOLS}|web_fetch)$` },
    "turn-end": { name: "AfterAgent" },
  },
  readSender: readCommonSender,
  readActions: (payload, use) => readTool(TOOLS, payload, use),
  takesContextBeforeTool: false,
  reply: replyInCommonDialect,

  settingsFile: ".gemini/settings.json",
  otherSettings: [],
  home: {
    folder: ".gemini",
    movedBy: { variable: "GEMINI_CLI_HOME", folder: ".gemini" },
    settings: ["settings.json"],
    hookFile: "settings.json",
  },
  binaries: ["gemini", "gemini-cli"],
  projectVariable: "GEMINI_PROJECT_DIR",
  signs: ["GEMINI.md", ".gemini"],
  memoryFile: "GEMINI.md",

  hookFormat: {
    tolerates: ["comments"],
    groupsHandlers: true,
    createHandler: (command, seconds) => ({
      name: HOOK_NAME,
      type: "command",
      command,
      timeout: seconds * 1000,
    }),
  },
  readsParentSettings: false,
  offSwitches: [
    { key: ["hooksConfig", "enabled"], value: false, ...SETTINGS },
    { key: ["hooksConfig", "disabled"], value: HOOK_NAME, ...SETTINGS },
  ],
  minimum: { version: "0.26.0", fault: "runs no hooks unless they are switched on" },
  instructions: { files: ["GEMINI.md"], setting: ["context", "fileName"] },
  skillsFolder: ".agents/skills",
  subagents: { folder: ".gemini/agents", format: "markdown" },
  manualStep: "Restart Gemini CLI, and trust this folder. It warns once about the new hooks.",
  probe: {
    fields: () => ({ timestamp: new Date().toISOString() }),
    write: (file, content) => ({ tool_name: "write_file", tool_input: { file_path: file, content } }),
    shell: (command) => ({ tool_name: "run_shell_command", tool_input: { command } }),
    briefPath: ["hookSpecificOutput", "additionalContext"],
  },
};
