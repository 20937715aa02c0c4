// https://developers.openai.com/codex/hooks
import type { ClientSetup } from "./client.ts";

/** `hooks` in the `[features]` table, or the dotted key before any table. */
function readHooksFeature(toml: string): boolean | undefined {
  let table = "";
  for (const line of toml.split("\n")) {
    table = /^\s*\[+([^\]]*)\]/.exec(line)?.[1]?.trim().concat(".") ?? table;
    const [, key, value] = /^\s*([\w.]+)\s*=\s*(true|false)\b/.exec(line) ?? [];
    if (key !== undefined && table + key === "features.hooks") return value === "false";
  }
  return undefined;
}

function toPatch(file: string, text: string): string {
  const lines = text.trimEnd().split("\n");
  return [
    "*** Begin Patch",
    `*** Add File: ${file}`,
    ...lines.map((line) => `+${line}`),
    "*** End Patch",
  ].join("\n");
}

export const codex: ClientSetup = {
  id: "codex",
  title: "Codex",
  signs: ["AGENTS.md", ".codex"],
  settingsFile: ".codex/hooks.json",
  tolerates: [],
  readsParentSettings: true,
  events: {
    "session-start": { name: "SessionStart" },
    "before-tool": { name: "PreToolUse", matcher: "apply_patch|Bash" },
    "after-tool": { name: "PostToolUse", matcher: "^(apply_patch|Bash|mcp__.*[Cc]ontext7.*)$" },
    "turn-end": { name: "Stop" },
  },
  groupsHandlers: true,
  createHandler: (command, timeout) => ({ type: "command", command, timeout }),
  offSwitches: [
    { name: "features.hooks", files: [".codex/config.toml", "~/.codex/config.toml"], read: readHooksFeature },
  ],
  instructions: { candidates: () => ["AGENTS.override.md", "AGENTS.md"], create: "AGENTS.md" },
  skillsFolder: ".agents/skills",
  subagentFile: ({ name, description, prompt }) => ({
    file: `.codex/agents/${name}.toml`,
    // A JSON string is also a TOML basic string.
    text: Object.entries({ name, description, developer_instructions: prompt })
      .map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`)
      .join(""),
  }),
  manualStep:
    "In Codex, trust this project, then open /hooks and trust guardlint's hooks. Until then it skips them without a warning.",
  probe: {
    fields: () => ({ turn_id: "doctor" }),
    write: (file, text) => ({ tool_name: "apply_patch", tool_input: { command: toPatch(file, text) } }),
    shell: (command) => ({ tool_name: "Bash", tool_input: { command } }),
    briefPath: ["hookSpecificOutput", "additionalContext"],
  },
};
