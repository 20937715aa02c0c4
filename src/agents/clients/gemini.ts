// https://github.com/google-gemini/gemini-cli/blob/main/docs/hooks/reference.md
import { getValueAt, readLooseJson } from "../../project/edit/json.ts";
import type { ClientSetup } from "./client.ts";
import { toPortableMarkdown } from "./subagent.ts";

const HOOK_NAME = "guardlint";
const SETTINGS_FILES = [".gemini/settings.json", "~/.gemini/settings.json"];

export const gemini: ClientSetup = {
  id: "gemini",
  title: "Gemini CLI",
  signs: ["GEMINI.md", ".gemini"],
  settingsFile: ".gemini/settings.json",
  tolerates: ["comments"],
  readsParentSettings: false,
  events: {
    "session-start": { name: "SessionStart" },
    "before-tool": { name: "BeforeTool", matcher: "^(write_file|replace|run_shell_command|read_file)$" },
    "after-tool": {
      name: "AfterTool",
      matcher: "^(write_file|replace|run_shell_command|web_fetch|mcp_.*[Cc]ontext7.*)$",
    },
    "turn-end": { name: "AfterAgent" },
  },
  groupsHandlers: true,
  createHandler: (command, seconds) => ({
    name: HOOK_NAME,
    type: "command",
    command,
    timeout: seconds * 1000,
  }),
  offSwitches: [
    {
      name: "hooksConfig.enabled",
      files: SETTINGS_FILES,
      read(text) {
        const value = getValueAt(readLooseJson(text), ["hooksConfig", "enabled"]);
        return typeof value === "boolean" ? !value : undefined;
      },
    },
    {
      name: "hooksConfig.disabled",
      files: SETTINGS_FILES,
      read(text) {
        const names = getValueAt(readLooseJson(text), ["hooksConfig", "disabled"]);
        return Array.isArray(names) && names.includes(HOOK_NAME) ? true : undefined;
      },
    },
  ],
  instructions: {
    candidates(settings) {
      const names = [getValueAt(settings, ["context", "fileName"])]
        .flat()
        .filter((name) => typeof name === "string");
      return names.length > 0 ? names : ["GEMINI.md"];
    },
  },
  skillsFolder: ".agents/skills",
  subagentFile: (subagent) => ({
    file: `.gemini/agents/${subagent.name}.md`,
    text: toPortableMarkdown(subagent),
  }),
  manualStep: "Restart Gemini CLI, and trust this folder. It warns once about the new hooks.",
  probe: {
    fields: () => ({ timestamp: new Date().toISOString() }),
    write: (file, content) => ({ tool_name: "write_file", tool_input: { file_path: file, content } }),
    shell: (command) => ({ tool_name: "run_shell_command", tool_input: { command } }),
    briefPath: ["hookSpecificOutput", "additionalContext"],
  },
};
