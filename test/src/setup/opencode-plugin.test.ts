import { pathToFileURL } from "node:url";
import { beforeAll, expect, test } from "vitest";
import { createProject } from "../../support/project.ts";

const PLUGIN = ".opencode/plugins/guardlint.js";
const HEX = 'export const badge = { color: "#ff0000" };\n';

let project, plugin;
beforeAll(async () => {
  project = createProject({ "opencode.json": {}, "src/card.ts": "export {};\n" });
  expect(project.guardlint(["init"]).status).toBe(0);
  project.commit();
  plugin = (await import(pathToFileURL(project.path(PLUGIN)).href)).default;
});

/** Calls the plugin as OpenCode 1 does. `run` stands for the tool, and the result is what the model is told. */
async function startSession(sessionID) {
  const hooks = await plugin.server({ directory: project.path("src") });
  const prompt = () => hooks["chat.message"]({ sessionID });
  await prompt();
  async function use(tool, args, run = () => {}) {
    const call = { tool, sessionID, callID: "call-1" };
    await hooks["tool.execute.before"](call, { args });
    run();
    const result = { output: "done" };
    await hooks["tool.execute.after"]({ ...call, args }, result);
    return result.output;
  }
  return { hooks, prompt, use };
}

test("init finds OpenCode, and doctor proves it without taking AGENTS.md for a sign of Codex", () => {
  const rows = JSON.parse(project.guardlint(["doctor", "--json"]).stdout);
  expect(rows.filter(({ status }) => status === "failed")).toEqual([]);
  expect(rows).toContainEqual(expect.objectContaining({ client: "opencode", check: "edit", status: "ok" }));
  expect(rows.map(({ check }) => check)).not.toContain("other agents");
});

test("tells the agent once what a command brought in, and nothing of the person's work between prompts", async () => {
  const { prompt, use } = await startSession("one");
  const command = { command: "./generate" };
  expect(await use("bash", command, () => project.write({ "src/card.ts": HEX }))).toContain("no-hex-color");
  expect(await use("bash", command)).toBe("done");
  project.write({ "src/own.ts": HEX });
  await prompt();
  expect(await use("bash", command, () => project.write({ "src/other.ts": "export {};\n" }))).toBe("done");
});

test("reports an edit that could not be worked out once, after the tool", async () => {
  const { use } = await startSession("two");
  project.commit({ "src/card.ts": "export {};\n" });
  const edit = { filePath: "card.ts", oldString: "export  {};", newString: HEX.replace("ff0000", "00ff00") };
  const told = await use("edit", edit, () => project.write({ "src/card.ts": edit.newString }));
  expect(told.match(/Blocked by guardlint/g)).toHaveLength(1);
});

test.each([
  PLUGIN,
  ".opencode/plugin/other.ts",
  "opencode.json",
  ".opencode/opencode.jsonc",
  ".github/copilot/settings.json",
  ".github/hooks/a.json",
])("refuses a write to %s", async (file) => {
  const hooks = await plugin.server({ directory: project.root });
  const call = hooks["tool.execute.before"](
    { tool: "write", sessionID: "three" },
    { args: { filePath: file, content: "" } },
  );
  await expect(call).rejects.toThrow("guardlint (self-mod)");
});

test("without the launcher it blocks nothing, and says so", async () => {
  project.write({ ".guardlint/launcher": null });
  const { hooks, use } = await startSession("four");
  const system = ["You are an agent."];
  await hooks["experimental.chat.system.transform"]({ sessionID: "four" }, { system });
  expect(system).toEqual([expect.stringMatching(/^You are an agent\..*guards are off/s)]);
  expect(await use("bash", { command: "git push --force" })).toBe("done");
});

test("--uninstall removes it", () => {
  expect(project.guardlint(["init", "--uninstall", "--agent", "opencode"]).status).toBe(0);
  expect([project.exists(".opencode"), project.exists("opencode.json")]).toEqual([false, true]);
});
