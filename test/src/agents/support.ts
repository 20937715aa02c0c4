import fs from "node:fs";
import path from "node:path";
import { readCall } from "../../../src/agents/read-call.ts";
import { createTemporaryFolder, openProject, PACKAGE_ROOT } from "../../support/project.ts";

export const CASES = path.join(PACKAGE_ROOT, "test/cases");

const BEFORE_TOOL = {
  claude: { hook_event_name: "PreToolUse" },
  codex: { hook_event_name: "PreToolUse", turn_id: "turn-1" },
  gemini: { hook_event_name: "BeforeTool", timestamp: "2026-01-01T00:00:00.000Z" },
  cursor: { hook_event_name: "preToolUse", conversation_id: "chat-1", cursor_version: "3.0.0" },
};

/** A client's payload before a tool runs. */
export function toPayload(client, cwd, tool, input, fields = {}) {
  return {
    session_id: "session-1",
    cwd,
    ...BEFORE_TOOL[client],
    tool_name: tool,
    tool_input: input,
    ...fields,
  };
}

/** A recorded payload, moved from `/repo` to `root`. */
export function loadRecording(name, root) {
  return moveTo(root, fs.readFileSync(path.join(CASES, "payloads", `${name}.json`), "utf8"));
}

export function moveTo(root, json) {
  return JSON.parse(json.replaceAll('"/repo', JSON.stringify(root).slice(0, -1)));
}

/** A plain folder of files, and the actions of a tool call in it, with paths from its root. */
export function createFolder(files = {}) {
  const folder = openProject(createTemporaryFolder());
  folder.write(files);
  const shorten = (action) => {
    const paths = ["path", "cwd", "movedFrom"].filter((key) => key in action);
    return {
      ...action,
      ...Object.fromEntries(paths.map((key) => [key, path.relative(folder.root, action[key])])),
    };
  };
  const getActions = (payload) => readCall(payload)?.call.actions.map(shorten);
  const use = (client, tool, input, fields) =>
    getActions(toPayload(client, folder.root, tool, input, fields));
  return { ...folder, getActions, use };
}
