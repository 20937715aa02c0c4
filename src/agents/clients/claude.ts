// https://code.claude.com/docs/en/hooks and https://code.claude.com/docs/en/permissions
import { getValueAt, readLooseJson } from "../../project/edit/json.ts";
import type { ClientSetup } from "./client.ts";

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

function refusesCommand(rule: string, command: string): boolean {
  const pattern = /^Bash\((.*)\)$/s.exec(rule)?.[1]?.replace(/:\*$/, " *");
  if (pattern === undefined) return rule === "Bash";
  const parts = pattern.split("*").map((part) => part.replace(/[$()+.?[\\\]^{|}]/g, "\\$&"));
  // A final space and `*` is a word boundary: it also matches the command with nothing after it.
  return new RegExp(`^${parts.join(".*").replace(/ \.\*$/, "(?: .*)?")}$`, "s").test(command);
}

export const claude: ClientSetup = {
  id: "claude",
  title: "Claude Code",
  signs: ["CLAUDE.md", ".claude"],
  settingsFile: ".claude/settings.json",
  tolerates: ["byte order mark"],
  readsParentSettings: false,
  projectVariable: "CLAUDE_PROJECT_DIR",
  events: {
    "session-start": { name: "SessionStart" },
    "before-tool": {
      name: "PreToolUse",
      matcher: "Edit|Write|MultiEdit|NotebookEdit|Bash|Monitor|PowerShell|Read|Grep",
    },
    "after-tool": {
      name: "PostToolUse",
      matcher: "^(Edit|Write|MultiEdit|NotebookEdit|Bash|WebFetch|mcp__.*[Cc]ontext7.*)$",
    },
    "turn-end": { name: "Stop" },
  },
  groupsHandlers: true,
  createHandler: (command, timeout) => ({ type: "command", command, timeout }),
  denyList: {
    path: ["permissions", "deny"],
    rules: [
      ...DENIED_COMMANDS.map((command) => `Bash(${command})`),
      ...SECRET_FILES.map((file) => `Read(${file})`),
    ],
    refusesCommand,
  },
  offSwitches: [
    {
      name: "disableAllHooks",
      files: [".claude/settings.local.json", ".claude/settings.json", "~/.claude/settings.json"],
      read(text) {
        const value = getValueAt(readLooseJson(text), ["disableAllHooks"]);
        return typeof value === "boolean" ? value : undefined;
      },
    },
  ],
  // It reads AGENTS.md only while there is no CLAUDE.md, so creating one would hide the project's instructions.
  instructions: { candidates: () => ["CLAUDE.md", ".claude/CLAUDE.md", "AGENTS.md"] },
  skillsFolder: ".claude/skills",
  subagentFile: ({ name, source }) => ({ file: `.claude/agents/${name}.md`, text: source }),
  manualStep: "Restart Claude Code, and trust this folder if it asks.",
  probe: {
    fields: () => ({ prompt_id: "doctor" }),
    write: (file, content) => ({ tool_name: "Write", tool_input: { file_path: file, content } }),
    shell: (command) => ({ tool_name: "Bash", tool_input: { command } }),
    briefPath: ["hookSpecificOutput", "additionalContext"],
  },
};
