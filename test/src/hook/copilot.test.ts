import { describe, expect, test } from "vitest";
import { handlePayload } from "../../../src/hook/handle.ts";
import { createProject } from "../../support/project.ts";
import { createFolder, loadRecording } from "../agents/support.ts";
import { saying } from "./support.ts";

const project = createProject();
const send = async (payload, guards) => {
  const reply = await handlePayload(payload, { env: {}, guards });
  return { ...reply, stdout: reply.stdout && JSON.parse(reply.stdout) };
};

describe("Copilot CLI", () => {
  const folder = createFolder({ "a.ts": "one\r\ntwo\r\n" });
  const use = (toolName, toolArgs) =>
    folder.getActions({ timestamp: 1, cwd: folder.root, toolName, toolArgs });

  test.each([
    ["edit", { path: "a.ts", old_str: "one\ntwo", new_str: "1\n2" }, { text: "1\r\n2\r\n" }],
    ["edit", JSON.stringify({ path: "a.ts", old_str: "one\n" }), { text: "two\r\n" }],
    ["str_replace_editor", { command: "create", path: "b.ts", file_text: "b" }, { path: "b.ts", text: "b" }],
    [
      "str_replace_editor",
      { command: "insert", path: "a.ts", new_str: "b" },
      { kind: "write", path: "a.ts" },
    ],
    ["str_replace_editor", { command: "view", path: "a.ts" }, { kind: "read" }],
    ["apply_patch", { input: "*** Begin Patch\n*** Delete File: a.ts\n*** End Patch" }, { kind: "delete" }],
    ["grep", { pattern: "KEY", glob: ".env" }, { kind: "read", path: "", search: { include: [".env"] } }],
    ["powershell", { command: "dir" }, { kind: "run", isPowerShell: true }],
  ])("reads %s %j", (tool, input, action) => expect(use(tool, input)).toMatchObject([action]));

  const said = expect.stringContaining("No.");
  test.each([
    [
      "own-preToolUse-create",
      "before-tool",
      "blocked",
      { permissionDecision: "deny", permissionDecisionReason: said },
    ],
    [
      "own-preToolUse-create",
      "before-tool",
      "asked",
      { permissionDecision: "ask", permissionDecisionReason: said },
    ],
    ["own-preToolUse-create", "before-tool", "warned", { additionalContext: said }],
    ["own-preToolUse-create", "turn-end", "blocked", undefined],
    ["own-postToolUse-bash", "after-tool", "blocked", { additionalContext: said }],
    ["own-agentStop", "turn-end", "blocked", { decision: "block", reason: said }],
    ["claude-Stop", "turn-end", "warned", { type: "progress", message: said }],
  ])("answers %s with exit 0 when a guard at %s has %s", async (name, event, outcome, stdout) => {
    const guards = [saying("lint", event, { outcome, message: "No." })];
    expect(await send(loadRecording(`copilot/${name}`, project.root), guards)).toEqual({
      exitCode: 0,
      stdout,
    });
  });

  test("judges a call alike in both dialects, logs it once, and logs a later one like it again", async () => {
    const { root, events } = createProject();
    const [own, claudes] = ["own-preToolUse-create", "claude-PreToolUse-Write"].map((name) =>
      JSON.parse(
        JSON.stringify(loadRecording(`copilot/${name}`, root)).replace("src/n.ts", "eslint.config.js"),
      ),
    );
    const first = await send(own);
    expect(first.stdout.permissionDecisionReason).toContain("guardlint (self-mod)");
    expect(await send(claudes)).toEqual(first);
    expect(events()).toMatchObject([{ client: "copilot", verdict: "blocked" }]);
    await send({ ...own, timestamp: own.timestamp + 1 });
    expect(events()).toHaveLength(2);
  });
});

describe("a payload that gives no action", () => {
  const before = (tool_name, tool_input) => ({ hook_event_name: "PreToolUse", tool_name, tool_input });
  const getErrors = async (payload) => {
    const known = project.events().length;
    expect((await send({ cwd: project.root, ...payload })).exitCode).toBe(0);
    return project.events().slice(known);
  };

  test.each([
    { event: "pre_tool", tool: "write", args: { path: "secret-name.ts" } },
    { agent_action_name: "pre_write_code", tool_info: { file_path: "secret-name.ts" } },
    { hook_event_name: "ToolWillRun", tool_name: "Bash", tool_input: { command: "secret-name" } },
    before("Write", { target: "secret-name.ts", body: "" }),
    before("create_file", { filePath: "secret-name.ts" }),
    { ...before("run_in_terminal", { command: "secret-name" }), timestamp: "2026-01-01T00:00:00.000Z" },
  ])("is logged as an error, without its values: %j", async (payload) => {
    const errors = await getErrors(payload);
    expect(errors).toMatchObject([{ verdict: "error", detail: expect.stringContaining("fits no client") }]);
    expect(errors[0].detail).not.toContain("secret-name");
  });

  test.each([
    { hook_event_name: "UserPromptSubmit", prompt: "hello" },
    { ...before("Bash", { command: "ls" }), hook_event_name: "PermissionRequest" },
    before("TodoWrite", { todos: [{}] }),
    before("Grep", { pattern: "x" }),
    before("Bash", { command: "", description: "nothing" }),
    before("SlashCommand", { command: "/review" }),
    before("mcp__github__create_or_update_file", { owner: "a", path: "a.ts" }),
    { ...before("github_create_or_update_file", { owner: "a", path: "a.ts" }), client: "opencode" },
    { timestamp: 1, toolName: "github-create_or_update_file", toolArgs: { owner: "a", path: "a.ts" } },
    { timestamp: 1, prompt: "hello" },
  ])("passes in silence: %j", async (payload) => expect(await getErrors(payload)).toEqual([]));
});
