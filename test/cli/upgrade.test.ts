import fs from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";
import { HEX } from "../support/install.ts";
import { createProject, createTemporaryFolder, PACKAGE_ROOT } from "../support/project.ts";

// Version 0.1.0 wrote all of this: `init --workflow` for four clients, a config, a memory, an approval, an event log, and
// a ticket whose second task is in GREEN. `history` is from `git fast-export`, and `printed` is each command's `--json`.
const { history, files, printed } = JSON.parse(
  fs.readFileSync(path.join(PACKAGE_ROOT, "test/cases/project-0.1.0.json"), "utf8"),
);

function openEarlierProject() {
  const project = createProject({}, { git: false });
  project.git("init", "-q", "-b", "S-1");
  project.run("git", ["fast-import", "--quiet"], { input: history.join("\n") });
  project.git("reset", "-q", "--hard");
  project.git("remote", "add", "origin", createTemporaryFolder());
  project.write(files);
  fs.chmodSync(project.path(".git/hooks/pre-push"), 0o755);
  return project;
}

const getJson = (project, command) => JSON.parse(project.guardlint([...command.split(" "), "--json"]).stdout);

it("reads what 0.1.0 stored as that version did, and rewrites none of it", () => {
  const project = openEarlierProject();
  for (const [command, output] of Object.entries(printed))
    expect(getJson(project, command)).toMatchObject(output);
  expect(getJson(project, "stats")).toMatchObject({ totals: { passed: 1, blocked: 1, bypassed: 1 } });
  expect(project.guardlint(["memory", "sync", "--check"]).status).toBe(0);

  project.write({ "src/o.ts": "export const o = 1;\n" });
  expect(getJson(project, "check")).toEqual([]);
  for (const [file, text] of Object.entries(files)) expect(project.read(file)).toBe(text);
  project.write({ ".guardlint/approvals": null });
  expect(project.guardlint(["check"]).stdout).toContain("protect-invariant-comments");
});

it("finishes a ticket that 0.1.0 left in GREEN", () => {
  const project = openEarlierProject();
  expect(project.hookWrite("test/mul.test.js", "").stderr).toContain("tdd-phase");
  project.write({ "src/domain/mul.js": "export const mul = (a, b) => a * b;\n" });
  const phases = [1, 2, 3].map(() => getJson(project, "tdd next").phase);
  expect(phases).toEqual(["REVIEW", "VALIDATE", "PRE-FLIGHT"]);
  expect(project.guardlint(["ledger", "verify"]).status).toBe(0);
  project.commit();
  expect(project.guardlint(["ledger", "finish"]).status).toBe(0);
  const outcomes = project.read("docs/ledger/outcomes.jsonl").trim().split("\n");
  expect(outcomes.map((line) => JSON.parse(line).task)).toEqual(["T1", "T2"]);
});

it("guards through the hooks that 0.1.0 installed, and uninstalls them", () => {
  const project = openEarlierProject();
  const [{ command }] = JSON.parse(project.read(".claude/settings.json")).hooks.PreToolUse[0].hooks;
  const input = JSON.stringify({
    cwd: project.root,
    hook_event_name: "PreToolUse",
    tool_name: "Write",
    tool_input: { file_path: project.path("infra/main.tf"), content: "" },
  });
  expect(project.run("sh", ["-c", command], { input })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("`protect`"),
  });

  const refs = `refs/heads/S-1 ${project.commit({ "src/red.ts": HEX })} refs/heads/S-1 ${"0".repeat(40)}\n`;
  expect(project.run(project.path(".git/hooks/pre-push"), ["origin"], { input: refs })).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("no-hex-color"),
  });

  expect(project.guardlint(["init", "--uninstall"]).status).toBe(0);
  const installed = [
    ".codex",
    ".gemini",
    ".cursor",
    ".agents",
    ".claude/settings.json",
    ".guardlint/launcher",
  ];
  expect([...installed, ".git/hooks/pre-push"].filter(project.exists)).toEqual([]);
});
