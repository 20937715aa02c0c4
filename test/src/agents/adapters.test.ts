import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isPayload } from "../../../src/agents/payload.ts";
import { readCall } from "../../../src/agents/read-call.ts";
import { CASES, createFolder, loadRecording, toPayload } from "./support.ts";

const folder = createFolder({
  "src/a.ts": "export const a = 1;\n",
  "src/m.ts": "function f() {\n  return 1;\n}\n",
  "src/old.ts": "",
  "src/x/deep.ts": "one\n",
});

const write = (file, text, more) => ({ kind: "write", path: file, via: "tool", text, ...more });
const remove = (file) => ({ kind: "delete", path: file, via: "tool" });
const read = (file) => ({ kind: "read", path: file, via: "tool" });
const run = (command, cwd = "") => ({ kind: "run", command, cwd });

const ECHO = "echo hi > out.txt";
const IGNORED = undefined;

const RECORDINGS = {
  "claude/PostToolUse-Bash": ["after-tool", run(ECHO)],
  "claude/PostToolUse-Edit": ["after-tool", write("src/a.ts")],
  "claude/PostToolUse-NotebookEdit": ["after-tool", write("n.ipynb")],
  "claude/PostToolUse-Read": ["after-tool", read("src/a.ts")],
  "claude/PostToolUse-Write": ["after-tool", write("src/b.ts")],
  "claude/PostToolUseFailure-Bash": ["after-tool", run("sleep 1; exit 3")],
  "claude/PreToolUse-Agent": IGNORED,
  "claude/PreToolUse-Bash": ["before-tool", run(ECHO)],
  "claude/PreToolUse-Edit": ["before-tool", write("src/a.ts", "export const a = 2;\n")],
  "claude/PreToolUse-Monitor": ["before-tool", run("echo mon > mon.txt")],
  "claude/PreToolUse-NotebookEdit": ["before-tool", write("n.ipynb")],
  "claude/PreToolUse-Read": ["before-tool", read("src/a.ts")],
  "claude/PreToolUse-Write-subagent": ["before-tool", write("src/sub.ts", "export const sub = 1;\n")],
  "claude/PreToolUse-Write": ["before-tool", write("src/b.ts", "export const b = 1;\n")],
  "claude/SessionStart": ["session-start"],
  "claude/Stop": ["turn-end"],
  "claude/SubagentStart": IGNORED,
  "claude/SubagentStop": IGNORED,
  "codex/PostToolUse-Bash": ["after-tool", run(ECHO)],
  "codex/PostToolUse-apply_patch": ["after-tool", write("src/a.ts")],
  "codex/PreToolUse-Bash-heredoc-patch": ["before-tool", run(expect.stringMatching(/^apply_patch <</))],
  "codex/PreToolUse-Bash-workdir": ["before-tool", run("echo x > wd.txt", "src")],
  "codex/PreToolUse-Bash": ["before-tool", run(ECHO)],
  "codex/PreToolUse-apply_patch-multi": [
    "before-tool",
    write("src/b.ts", "export const b = 1;\n"),
    remove("src/old.ts"),
    write("src/moved.ts", "function f() {\n  return 2;\n}\n", { movedFrom: "src/m.ts" }),
    remove("src/m.ts"),
  ],
  "codex/PreToolUse-apply_patch-subagent": ["before-tool", write("src/sub.ts", "export const sub = 1;\n")],
  "codex/PreToolUse-apply_patch": ["before-tool", write("src/a.ts", "export const a = 2;\n")],
  "codex/SessionStart": ["session-start"],
  "codex/Stop": ["turn-end"],
  "codex/SubagentStart": IGNORED,
  "codex/SubagentStop": IGNORED,
  "gemini/AfterAgent": ["turn-end"],
  "gemini/AfterTool-read_file": ["after-tool", read("src/a.ts")],
  "gemini/AfterTool-replace": ["after-tool", write("src/a.ts")],
  "gemini/AfterTool-run_shell_command": ["after-tool", run(ECHO, "src")],
  "gemini/AfterTool-write_file": ["after-tool", write("src/b.ts")],
  "gemini/BeforeTool-invoke_agent": IGNORED,
  "gemini/BeforeTool-read_file": ["before-tool", read("src/a.ts")],
  "gemini/BeforeTool-replace-bare-name": ["before-tool", write("src/x/deep.ts", "two\n")],
  "gemini/BeforeTool-replace": ["before-tool", write("src/a.ts", "export const a = 2;\n")],
  "gemini/BeforeTool-run_shell_command": ["before-tool", run(ECHO, "src")],
  "gemini/BeforeTool-write_file-subagent": ["before-tool", write("src/sub.ts", "export const sub = 1;\n")],
  "gemini/BeforeTool-write_file": ["before-tool", write("src/b.ts", "export const b = 1;\n")],
  "gemini/SessionStart": ["session-start"],
  // In its own dialect, and in the one that it sends to the hooks in Claude Code's settings.
  "copilot/own-sessionStart": ["session-start"],
  "copilot/claude-SessionStart": ["session-start"],
  "copilot/own-preToolUse-create": ["before-tool", write("src/n.ts", "x\n")],
  "copilot/claude-PreToolUse-Write": ["before-tool", write("src/n.ts", "x\n")],
  "copilot/own-preToolUse-apply_patch": ["before-tool", write("p.ts", "x\n")],
  "copilot/claude-PreToolUse-Edit-patch": ["before-tool", write("p.ts", "x\n")],
  "copilot/own-preToolUse-mcp": ["before-tool", write("a", "b")],
  "copilot/own-preToolUse-rg": ["before-tool", { kind: "read", path: "src", via: "tool" }],
  "copilot/own-preToolUse-bash-subagent": ["before-tool", { kind: "run", command: "echo sub", cwd: "" }],
  "copilot/own-postToolUse-bash": ["after-tool", { kind: "run", command: "pwd; exit 3", cwd: "" }],
  "copilot/own-postToolUseFailure-create": ["after-tool", write("src/n.ts")],
  "copilot/own-agentStop": ["turn-end"],
  "copilot/claude-Stop": ["turn-end"],
};

describe("recorded payloads", () => {
  const names = fs
    .readdirSync(path.join(CASES, "payloads"), { recursive: true })
    .filter((name) => name.endsWith(".json"))
    .map((name) => name.replaceAll(path.sep, "/").replace(".json", ""));

  test("each has an expectation", () => expect(names.sort()).toEqual(Object.keys(RECORDINGS).sort()));

  test.each(names)("%s", (name) => {
    const payload = loadRecording(name, folder.root);
    const call = readCall(payload)?.call;
    expect(call && [call.event, ...folder.getActions(payload)]).toEqual(RECORDINGS[name]);
    if (call) expect(call).toMatchObject({ client: name.split("/")[0], sessionId: "session-1" });
  });

  test.each([
    ["claude/PreToolUse-Write-subagent", { subagent: "test-writer", turnId: "prompt-1" }],
    ["claude/PreToolUse-Write", { subagent: undefined }],
    ["codex/PreToolUse-apply_patch-subagent", { subagent: "default", turnId: "turn-1" }],
    ["gemini/BeforeTool-write_file-subagent", { subagent: undefined }],
    ["copilot/own-preToolUse-bash-subagent", { subagent: "general-purpose" }],
    ["claude/Stop", { isResumedTurn: false, cwd: folder.path("src") }],
  ])("who made %s", (name, expected) => {
    expect(readCall(loadRecording(name, folder.root)).call).toMatchObject(expected);
  });
});

describe("tools that were not recorded", () => {
  const edit = (from, to) => ({ old_string: from, new_string: to });
  const file_path = "src/a.ts";

  test.each([
    ["claude", "PowerShell", { command: "git status" }, [{ ...run("git status"), isPowerShell: true }]],
    ["claude", "Grep", { pattern: "a", path: file_path }, [read(file_path)]],
    [
      "claude",
      "MultiEdit",
      { file_path, edits: [edit("1", "2"), edit("2", "3")] },
      [write(file_path, "export const a = 3;\n")],
    ],
    ["claude", "Write", { file_path, content: "" }, [write(file_path, "")]],
    ["claude", "Write", { file_path, content: 5 }, [write(file_path)]],
    ["claude", "Edit", { file_path: "src/../a\0.ts", ...edit("1", "2") }, [write("a\0.ts")]],
    ["claude", "constructor", { file_path }, IGNORED],
    ["gemini", "write_file", { file_path, content: "" }, [write(file_path, "")]],
    ["cursor", "Shell", { command: "ls", working_directory: "src" }, [run("ls", "src")]],
    ["cursor", "Write", { file_path, content: "x" }, [write(file_path, "x")]],
    ["cursor", "Write", { path: file_path }, [write(file_path)]],
    [
      "cursor",
      "StrReplace",
      { path: file_path, ...edit("1", "$&") },
      [write(file_path, "export const a = $&;\n")],
    ],
    ["cursor", "StrReplace", { path: file_path, ...edit("t", "x") }, [write(file_path)]],
    ["cursor", "Delete", { file_path }, [remove(file_path)]],
    ["cursor", "Read", { file_path }, [read(file_path)]],
  ])("%s %s %j", (client, tool, input, expected) =>
    expect(folder.use(client, tool, input)).toEqual(expected),
  );
});

describe("Cursor", () => {
  const common = { conversation_id: "chat-1", generation_id: "turn-1", workspace_roots: [folder.root] };

  test("an empty cwd is the workspace root, also under Claude Code's event name", () => {
    const payload = toPayload(
      "cursor",
      "",
      "Shell",
      { command: "ls" },
      { ...common, hook_event_name: "PreToolUse" },
    );
    expect(readCall(payload).call).toMatchObject({ client: "cursor", cwd: folder.root, sessionId: "chat-1" });
  });

  test.each([
    [{ hook_event_name: "beforeShellExecution", command: "ls" }, [run("ls")]],
    [{ hook_event_name: "afterFileEdit", file_path: "src/a.ts", edits: [] }, [write("src/a.ts")]],
  ])("%j", (fields, expected) => expect(folder.getActions({ ...common, ...fields })).toEqual(expected));

  test.each([
    [{ status: "completed", loop_count: 0 }, false],
    [{ status: "completed", loop_count: 1 }, true],
    [{ status: "aborted", loop_count: 0 }, true],
  ])("the end of a turn with %j", (fields, isResumedTurn) => {
    expect(readCall({ ...common, hook_event_name: "stop", ...fields }).call).toMatchObject({ isResumedTurn });
  });
});

describe("documentation lookups", () => {
  const AFTER = { claude: "PostToolUse", codex: "PostToolUse", gemini: "AfterTool", cursor: "postToolUse" };
  const url = "https://zod.dev";

  test.each([
    ["claude", "WebFetch", { url, prompt: "Compare with valibot" }, [url]],
    [
      "claude",
      "mcp__context7__query-docs",
      { libraryId: "/colinhacks/zod", query: "parse" },
      ["/colinhacks/zod", "parse"],
    ],
    ["claude", "mcp__context7__resolve-library-id", { libraryName: "zod" }, ["zod"]],
    [
      "codex",
      "mcp__docs__get-library-docs",
      { context7CompatibleLibraryID: "/a/zod", tokens: 5 },
      ["/a/zod"],
    ],
    ["gemini", "web_fetch", { prompt: `Read ${url}` }, [`Read ${url}`]],
    ["cursor", "MCP:query-docs", { libraryId: "/a/zod" }, ["/a/zod"]],
  ])("%s %s counts once it has run", (client, tool, input, subjects) => {
    expect(folder.use(client, tool, input)).toBeUndefined();
    expect(folder.use(client, tool, input, { hook_event_name: AFTER[client] })).toEqual([
      { kind: "lookup", subjects },
    ]);
  });

  test.each([
    ["claude", "WebFetch", { hook_event_name: "PostToolUseFailure", error: "timeout" }],
    ["claude", "WebFetch", { hook_event_name: "PostToolUse", tool_response: { code: 404 } }],
    [
      "claude",
      "mcp__context7__query-docs",
      { hook_event_name: "PostToolUse", tool_response: { isError: true } },
    ],
    ["gemini", "web_fetch", { hook_event_name: "AfterTool", tool_response: { error: { message: "no" } } }],
    ["cursor", "WebFetch", { hook_event_name: "postToolUseFailure", error_message: "no" }],
    ["claude", "mcp__cache__prefetch", { hook_event_name: "PostToolUse" }],
  ])("%s %s with %j is none", (client, tool, fields) => {
    expect(folder.use(client, tool, { url }, fields)).toBeUndefined();
  });
});

test("a field of any other type makes no adapter throw", () => {
  const payloads = Object.keys(RECORDINGS).map((name) => loadRecording(name, folder.root));
  const property = fc.property(
    fc.constantFrom(...payloads),
    fc.nat(),
    fc.jsonValue(),
    (original, index, value) => {
      const payload = structuredClone(original);
      const fields = [payload, payload.tool_input, payload.toolArgs]
        .filter(isPayload)
        .flatMap((owner) => Object.keys(owner).map((key) => [owner, key]));
      const [owner, key] = fields[index % fields.length];
      owner[key] = value;
      const actions = readCall(payload)?.call.actions ?? [];
      return actions.every((action) => path.isAbsolute(action.path ?? action.cwd));
    },
  );
  expect(fc.check(property, { seed: 1, numRuns: 1000 })).toMatchObject({ failed: false });
});
