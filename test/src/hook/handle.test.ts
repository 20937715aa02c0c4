import fs from "node:fs";
import { afterEach, describe, expect, test, vi } from "vitest";
import { PROBE_SESSION_ID } from "../../../src/agents/probe.ts";
import { createTemporaryFolder } from "../../support/project.ts";
import { createHook, saying } from "./support.ts";

const CLIENTS = ["claude", "codex", "gemini", "cursor"];
const BLOCK = { outcome: "blocked", message: "No." };
const WARNING = { outcome: "warned", message: "Mind it." };
const FOR_PERSON = { outcome: "warned", message: "A protected file changed.", isForPerson: true };
const BLOCK_TEXT = "Blocked by guardlint (lint): No.";
const WARNING_TEXT = "Warning from guardlint (lint): Mind it.";
const PERSON_TEXT = "Warning from guardlint (self-mod): A protected file changed.";
const SILENCE = { exitCode: 0 };
const passOf = (client) => (client === "cursor" ? { exitCode: 0, stdout: {} } : SILENCE);

const asContext = (hookEventName, additionalContext) => ({
  exitCode: 0,
  stdout: { hookSpecificOutput: { hookEventName, additionalContext } },
});
const writing = (file_path, content = "x") => ({ tool_name: "Write", tool_input: { file_path, content } });

afterEach(() => vi.useRealTimers());

describe("answers", () => {
  test.each(CLIENTS)("%s: a pass decides nothing, and a block is exit 2 with only stderr", async (client) => {
    expect(await createHook([]).send(client, "before-tool")).toEqual(passOf(client));
    const hook = createHook([saying("lint", "before-tool", BLOCK)]);
    expect(await hook.send(client, "before-tool")).toEqual({ exitCode: 2, stderr: BLOCK_TEXT });
    expect(hook.events()).toMatchObject([{ client, guard: "lint", verdict: "blocked" }]);
  });

  test.each([
    { tool_name: "Task" },
    { hook_event_name: "PreToolUse" },
    { hook_event_name: "beforeReadFile" },
  ])("Cursor gets JSON that decides nothing for %j", async (fields) =>
    expect(await createHook([]).send("cursor", "before-tool", fields)).toEqual(passOf("cursor")),
  );

  test.each(["claude", "codex"])("%s hears a warning before the tool", async (client) => {
    const hook = createHook([saying("lint", "before-tool", WARNING)]);
    expect(await hook.send(client, "before-tool")).toEqual(asContext("PreToolUse", WARNING_TEXT));
    expect(await hook.send(client, "after-tool")).toEqual(SILENCE);
  });

  test.each([
    ["gemini", asContext("AfterTool", WARNING_TEXT)],
    ["cursor", { exitCode: 0, stdout: { additional_context: WARNING_TEXT } }],
  ])("%s hears it once, after that same tool call", async (client, expected) => {
    const hook = createHook([saying("lint", "before-tool", WARNING)]);
    await hook.send(client, "before-tool");
    expect(await hook.send(client, "after-tool", { tool_input: { command: "pwd" } })).toEqual(passOf(client));
    expect(await hook.send(client, "after-tool")).toEqual(expected);
    expect(await hook.send(client, "after-tool")).toEqual(passOf(client));
  });

  test("a great many verdicts are all logged, and the reason stays short", async () => {
    const verdicts = Array.from({ length: 2000 }, (_, index) => ({ ...BLOCK, message: `File ${index}.` }));
    const hook = createHook([saying("lint", "before-tool", ...verdicts, ...verdicts)]);
    const { stderr } = await hook.send("claude", "before-tool");
    expect(stderr.length).toBeLessThan(10_000);
    expect(stderr).toMatch(/And \d+ more\.$/);
    expect(hook.events()).toHaveLength(2000);
  });
});

describe("the end of a turn", () => {
  test.each(["claude", "codex", "gemini"])(
    "%s is sent back once, and then the person is told",
    async (client) => {
      const hook = createHook([saying("lint", "turn-end", BLOCK)]);
      expect(await hook.send(client, "turn-end")).toEqual({ exitCode: 2, stderr: BLOCK_TEXT });
      expect(await hook.send(client, "turn-end", { stop_hook_active: true })).toEqual({
        exitCode: 0,
        stdout: { systemMessage: "Warning from guardlint (lint): No." },
      });
    },
  );

  test("Cursor gets one follow-up", async () => {
    const hook = createHook([saying("lint", "turn-end", BLOCK)]);
    expect((await hook.send("cursor", "turn-end", { loop_count: 0 })).stdout).toEqual({
      followup_message: BLOCK_TEXT,
    });
    expect((await hook.send("cursor", "turn-end", { loop_count: 1 })).stdout).toEqual({});
  });

  test("a headless Cursor run that ends with no `stop` still has its turn checked and logged", async () => {
    const hook = createHook([saying("lint", "turn-end", BLOCK)]);
    const reply = await hook.send("cursor", "turn-end", { hook_event_name: "sessionEnd" });
    expect(reply).toEqual({ exitCode: 0, stdout: {}, stderr: "Warning from guardlint (lint): No." });
    expect(hook.getVerdicts()).toEqual(["lint warned"]);
  });

  test("what is for the person never blocks", async () => {
    const hook = createHook([saying("self-mod", "turn-end", { ...FOR_PERSON, outcome: "blocked" })]);
    expect(await hook.send("claude", "turn-end")).toEqual({
      exitCode: 0,
      stdout: { systemMessage: PERSON_TEXT },
    });
  });

  test("what is for the person waits while the agent is sent back", async () => {
    const guards = [saying("self-mod", "turn-end", FOR_PERSON), saying("lint", "turn-end", BLOCK)];
    const hook = createHook(guards);
    expect(await hook.send("claude", "turn-end")).toEqual({ exitCode: 2, stderr: BLOCK_TEXT });
    guards.length = 0;
    expect((await hook.send("claude", "turn-end", { stop_hook_active: true })).stdout).toEqual({
      systemMessage: PERSON_TEXT,
    });
  });

  test("old call state is cleared", async () => {
    const hook = createHook([]);
    hook.write({ ".git/guardlint/calls/old": "", ".git/guardlint/calls/new": "" });
    fs.utimesSync(hook.path(".git/guardlint/calls/old"), 0, 0);
    await hook.send("claude", "turn-end");
    expect(fs.readdirSync(hook.path(".git/guardlint/calls"))).toEqual(["new"]);
  });
});

describe("a guard in the mode ask", () => {
  const config = { "guardlint.config.json": { guards: { lint: "ask" } } };
  const hook = createHook([saying("lint", "before-tool", BLOCK)], config);

  test("has Claude Code ask the person", async () => {
    const { exitCode, stdout } = await hook.send("claude", "before-tool", { permission_mode: "acceptEdits" });
    expect([exitCode, stdout.hookSpecificOutput]).toEqual([
      0,
      {
        hookEventName: "PreToolUse",
        permissionDecision: "ask",
        permissionDecisionReason: `Question from guardlint (lint): ${BLOCK.message}`,
      },
    ]);
    expect(hook.events()).toMatchObject([{ verdict: "blocked", detail: "asked the person" }]);
  });

  test.each([
    ["claude", { permission_mode: "bypassPermissions" }],
    ["claude", { permission_mode: "auto" }],
    ["codex", {}],
    ["gemini", {}],
    ["cursor", {}],
  ])("blocks %s %j, where nobody would be asked, and tells the agent to ask", async (client, fields) => {
    const reply = await hook.send(client, "before-tool", fields);
    expect(reply).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("ask them") });
  });

  test("gives way to another guard's block, and holds no agent at the end of a turn", async () => {
    const guards = [saying("lint", "before-tool", BLOCK), saying("self-mod", "before-tool", BLOCK)];
    const other = createHook(guards, config);
    expect(await other.send("claude", "before-tool")).toMatchObject({ exitCode: 2, stdout: undefined });
    guards[0] = saying("lint", "turn-end", BLOCK);
    expect((await other.send("claude", "turn-end")).stdout.systemMessage).toContain(BLOCK.message);
  });
});

describe("guards", () => {
  test.each([
    ["block", 2, "self-mod blocked"],
    ["warn", 0, "self-mod warned"],
    ["off", 0, "passed"],
  ])("in mode %s", async (mode, exitCode, logged) => {
    const hook = createHook([{ id: "self-mod", judge: () => BLOCK }], {
      "guardlint.config.json": { guards: { "self-mod": mode } },
    });
    expect(await hook.send("claude", "before-tool")).toMatchObject({ exitCode });
    expect(hook.getVerdicts()).toEqual([logged]);
  });

  test("one that runs last is skipped once another has blocked", async () => {
    const hook = createHook(
      ["lint", "self-mod", "hook-bypass"].map((id) => ({
        ...saying(id, "before-tool", BLOCK),
        runsLast: id === "lint",
      })),
    );
    await hook.send("claude", "before-tool");
    expect(hook.getVerdicts()).toEqual(["self-mod blocked", "hook-bypass blocked"]);
  });

  test("a crash on one action is logged without its message, and the rest are still judged", async () => {
    const judge = (action) => (action.kind === "run" ? JSON.parse("hunter2") : BLOCK);
    const hook = createHook([{ id: "self-mod", judge }, saying("hook-bypass", "before-tool", BLOCK)]);
    expect(await hook.send("claude", "before-tool")).toMatchObject({ exitCode: 2 });
    expect(hook.getVerdicts()).toEqual(["self-mod error", "self-mod blocked", "hook-bypass blocked"]);
    expect(hook.events()[0].detail).toMatch(/^The check crashed with SyntaxError at JSON\.parse/);
    expect(JSON.stringify(hook.events())).not.toContain("hunter2");
  });

  test("a check that cannot run is told once in each session, and logged each time", async () => {
    const hook = createHook([saying("lint", "before-tool", { outcome: "error", message: "No ESLint." })]);
    const send = async (session_id) => (await hook.send("claude", "before-tool", { session_id })).stdout;
    const told = { systemMessage: "Not checked by guardlint (lint): No ESLint." };
    expect([await send("a"), await send("a"), await send("b")]).toEqual([told, undefined, told]);
    expect(hook.getVerdicts()).toEqual(["lint error", "lint error", "lint error"]);
  });

  test("one that never answers is given up on", async () => {
    const stuck = () => {
      setImmediate(() => vi.runAllTimers());
      return new Promise(() => {});
    };
    const hook = createHook([{ id: "lint", judge: stuck }]);
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    expect(await hook.send("claude", "before-tool", writing("a.ts"))).toEqual({
      exitCode: 0,
      stdout: { systemMessage: expect.stringContaining("(lint): The check did not finish") },
    });
    expect(hook.events()).toMatchObject([
      { verdict: "error", detail: "The check did not finish in the time that the client gives a hook." },
    ]);
  });

  test("see what a command is read into, and no text after the tool", async () => {
    const seen = [];
    const watch = ({ call }) => (seen.push(call.actions.filter(({ kind }) => kind === "write")), []);
    const hook = createHook([{ id: "lint", on: { "before-tool": watch, "after-tool": watch } }]);
    for (const event of ["before-tool", "after-tool"])
      await hook.send("claude", event, { tool_input: { command: "echo hi > a.ts" } });
    const path = hook.path("a.ts");
    expect(seen).toMatchObject([[{ path, text: "hi\n" }], [{ path, text: undefined }]]);
  });

  test("a call from outside any repository is judged by the one that it writes into", async () => {
    const hook = createHook([saying("self-mod", "before-tool", BLOCK)]);
    await hook.send("claude", "before-tool", { cwd: createTemporaryFolder(), ...writing(hook.path("a.ts")) });
    expect(hook.getVerdicts()).toEqual(["self-mod blocked"]);
  });
});

describe("a broken config", () => {
  test.each([
    '{ "guards": hunter2 }',
    '{ "guards": { "lint": "of" }, "typo": 1 }',
    "",
    Buffer.from([0xff, 0xfe]),
  ])("%j leaves the guards on, and says so", async (text) => {
    const guards = [saying("lint", "before-tool", BLOCK)];
    const hook = createHook(guards, { "guardlint.config.json": text });
    const notice = expect.stringMatching(/guardlint\.config\.json .* guards stay on/s);
    expect(await hook.send("claude", "before-tool")).toEqual({ exitCode: 2, stderr: notice });
    guards.length = 0;
    expect(await hook.send("claude", "before-tool")).toEqual({
      exitCode: 0,
      stdout: { systemMessage: notice },
    });
    expect(hook.getVerdicts()).toEqual(["hook error", "lint blocked", "hook error"]);
    expect(JSON.stringify(hook.events())).not.toContain("hunter2");
  });
});

describe("the log", () => {
  test("has one line for a verdict, with no content or command", async () => {
    const guards = [];
    const hook = createHook(guards);
    await hook.send("claude", "before-tool", {
      tool_input: { command: "TOKEN=hunter2 deploy > hunter2.log" },
    });
    await hook.send("claude", "after-tool");
    await hook.send("claude", "before-tool", writing("src/새 파일.md", "hunter2"));
    const verdict = {
      ...BLOCK,
      message: "hunter2",
      rule: "guardlint/no-hex-color",
      path: hook.path("src/a.ts"),
    };
    guards.push(saying("lint", "before-tool", verdict));
    await hook.send("claude", "before-tool");
    const common = {
      version: 1,
      time: expect.stringMatching(/Z$/),
      client: "claude",
      event: "before-tool",
      duration_ms: expect.any(Number),
    };
    expect(hook.events()).toEqual([
      { ...common, verdict: "passed" },
      { ...common, verdict: "passed", path: "src/새 파일.md" },
      { ...common, verdict: "blocked", guard: "lint", rule: "guardlint/no-hex-color", path: "src/a.ts" },
    ]);
  });

  test("a probe is judged alike, hears of errors, and leaves no line", async () => {
    const guards = [saying("lint", "before-tool", BLOCK)];
    const hook = createHook(guards);
    const probe = () => hook.send("claude", "before-tool", { session_id: PROBE_SESSION_ID });
    expect(await probe()).toEqual({ exitCode: 2, stderr: BLOCK_TEXT });
    guards[0] = saying("lint", "before-tool", { outcome: "error", message: "No ESLint." });
    expect((await probe()).stdout).toEqual({ systemMessage: "Not checked by guardlint (lint): No ESLint." });
    expect(hook.events()).toEqual([]);
  });

  test("a call that Cursor delivers twice is blocked twice and logged once", async () => {
    const hook = createHook([saying("lint", "before-tool", BLOCK)]);
    for (const fields of [
      { tool_use_id: "1" },
      { tool_use_id: "1", cwd: "", workspace_roots: [hook.root] },
      { tool_use_id: "2" },
    ])
      expect(await hook.send("cursor", "before-tool", fields)).toMatchObject({ exitCode: 2 });
    expect(hook.events()).toHaveLength(2);
  });
});
