// https://cursor.com/docs/agent/hooks. Cursor itself has not been run against these settings.
import type { ClientSetup } from "./client.ts";
import { toPortableMarkdown } from "./subagent.ts";

export const cursor: ClientSetup = {
  id: "cursor",
  title: "Cursor",
  signs: [".cursor", ".cursorrules"],
  settingsFile: ".cursor/hooks.json",
  requiredSettings: { version: 1 },
  tolerates: ["comments", "byte order mark"],
  readsParentSettings: false,
  events: {
    "session-start": { name: "sessionStart" },
    "before-tool": { name: "preToolUse", matcher: "Write|Edit|StrReplace|Delete|Shell|Read|Grep" },
    "after-tool": { name: "postToolUse", matcher: "Write|Edit|StrReplace|Shell|WebFetch|MCP:.*" },
    "turn-end": { name: "stop" },
  },
  groupsHandlers: false,
  createHandler: (command, timeout) => ({ command, timeout }),
  offSwitches: [],
  instructions: { candidates: () => ["AGENTS.md"] },
  skillsFolder: ".agents/skills",
  subagentFile: (subagent) => ({
    file: `.cursor/agents/${subagent.name}.md`,
    text: toPortableMarkdown(subagent),
  }),
  manualStep:
    "Trust this workspace in Cursor. Its support rests on its documentation alone, so try one blocked edit.",
  probe: {
    fields: (root) => ({ cursor_version: "doctor", workspace_roots: [root] }),
    write: (file, content) => ({ tool_name: "Write", tool_input: { file_path: file, content } }),
    shell: (command) => ({ tool_name: "Shell", tool_input: { command } }),
    briefPath: ["additional_context"],
  },
};
