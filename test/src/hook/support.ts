import { handlePayload } from "../../../src/hook/handle.ts";
import { createProject } from "../../support/project.ts";
import { toPayload } from "../agents/support.ts";

const SHELL_TOOLS = { claude: "Bash", codex: "Bash", gemini: "run_shell_command", cursor: "Shell" };
const EVENTS = {
  "session-start": {
    claude: "SessionStart",
    codex: "SessionStart",
    gemini: "SessionStart",
    cursor: "sessionStart",
  },
  "before-tool": { claude: "PreToolUse", codex: "PreToolUse", gemini: "BeforeTool", cursor: "preToolUse" },
  "after-tool": { claude: "PostToolUse", codex: "PostToolUse", gemini: "AfterTool", cursor: "postToolUse" },
  "turn-end": { claude: "Stop", codex: "Stop", gemini: "AfterAgent", cursor: "stop" },
};

/** A guard that gives the same verdicts at one event. */
export function saying(id, event, ...verdicts) {
  return { id, on: { [event]: () => verdicts } };
}

/** A project whose hook runs in this process, with `guards` in place of the real ones. */
export function createHook(guards, files) {
  const project = createProject(files);

  /** Sends `event` about a shell command, unless `fields` names another tool. JSON on stdout comes back parsed. */
  async function send(client, event, fields = {}) {
    const payload = toPayload(
      client,
      project.root,
      SHELL_TOOLS[client],
      { command: "ls" },
      {
        hook_event_name: EVENTS[event][client],
        ...fields,
      },
    );
    const reply = await handlePayload(payload, { env: {}, guards });
    return { ...reply, stdout: reply.stdout && JSON.parse(reply.stdout) };
  }
  const getVerdicts = () =>
    project.events().map(({ guard, verdict }) => [guard, verdict].filter(Boolean).join(" "));
  return { ...project, send, getVerdicts };
}
