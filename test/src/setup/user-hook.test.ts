import fs from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { createProject, createTemporaryFolder, openProject } from "../../support/project.ts";

const SETTINGS = ".claude/settings.json";
const OWN_SETTINGS = '{\r\n  "model": "opus"\r\n}\r\n';

function createHome(files = {}) {
  const home = openProject(createTemporaryFolder());
  home.write(files);
  const env = { HOME: home.root, USERPROFILE: home.root };
  return { ...home, env, init: (...flags) => home.guardlint(["init", "--user", ...flags], { env }) };
}

describe("init --user", () => {
  test("adds to the settings of the clients in use, once, and --uninstall gives them back", () => {
    const home = createHome({ [SETTINGS]: OWN_SETTINGS });
    expect(home.init("--dry-run").stdout).toContain("~/.claude/settings.json");
    expect(home.read(SETTINGS)).toBe(OWN_SETTINGS);
    expect(home.init().status).toBe(0);
    expect(Object.keys(JSON.parse(home.read(SETTINGS)))).toEqual(["model", "hooks"]);
    expect(home.exists(".gemini")).toBe(false);
    expect(home.init().stdout).toContain("Nothing to change.");
    home.init("--agent", "gemini");
    home.init("--uninstall");
    expect(fs.readdirSync(home.root)).toEqual([".claude"]);
    expect(home.read(SETTINGS)).toBe(OWN_SETTINGS);
  });

  test("leaves broken settings alone, and refuses a client that needs none", () => {
    const home = createHome({ [SETTINGS]: "{ broken" });
    expect(home.init()).toMatchObject({ status: 1, stdout: expect.stringContaining("was left alone") });
    expect(home.read(SETTINGS)).toBe("{ broken");
    expect(home.init("--agent", "codex").stderr).toContain("--user is for claude and gemini");
  });
});

describe("the user hook", () => {
  let home, project, printed;
  beforeAll(() => {
    home = createHome();
    project = createProject({ "src/a.ts": "export {};\n", ".windsurfrules": "", "opencode.json": {} });
    printed = project.guardlint(["init", "--agent", "claude,copilot"], { env: home.env }).stdout;
    project.commit();
    home.init();
  });

  /** Runs it as Claude Code does when it was started in `cwd`. */
  function send(where, cwd, event = "PreToolUse") {
    const { command } = JSON.parse(home.read(SETTINGS)).hooks[event][0].hooks[0];
    const call = { tool_name: "Bash", tool_input: { command: "git push --force" } };
    const input = JSON.stringify({ hook_event_name: event, cwd: where.path(cwd), ...call });
    return where.run("sh", ["-c", command], {
      cwd,
      input,
      env: { ...home.env, CLAUDE_PROJECT_DIR: where.path(cwd) },
    });
  }
  const SILENCE = { status: 0, stdout: "", stderr: "" };

  test("is recommended by init, and by doctor, which also names the clients that go unguarded", () => {
    expect(printed).toContain("guardlint init --user");
    const getRows = ({ env }) => JSON.parse(project.guardlint(["doctor", "--json"], { env }).stdout);
    const rows = getRows(createHome());
    expect(rows.filter(({ status }) => status === "failed")).toEqual([]);
    expect(rows.filter(({ check }) => ["other agents", "sub-folders"].includes(check))).toMatchObject([
      { detail: expect.stringContaining("OpenCode"), remedy: expect.stringContaining("--agent opencode") },
      { detail: expect.stringContaining("Windsurf") },
      { client: "claude", remedy: expect.stringContaining("init --user") },
    ]);
    expect(getRows(home).map(({ check }) => check)).not.toContain("sub-folders");
  });

  test("judges in a sub-folder, and leaves the root to the project's hook", () => {
    expect(send(project, "src")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("destructive-git"),
    });
    expect(send(project, ".")).toEqual(SILENCE);
    expect(project.events()).toHaveLength(1);
  });

  test("is protected from the agent", () => {
    expect(project.hookShell("rm -r ~/.guardlint", { env: home.env }).stderr).toContain("self-mod");
  });

  test("judges in a fresh worktree, and in a clone once guardlint is installed there", () => {
    const [worktree, clone] = ["worktree", "clone"].map((name) => openProject(`${project.root} ${name}`));
    project.git("worktree", "add", "-q", "-b", "task", worktree.root);
    expect(send(worktree, "src").status).toBe(2);
    project.git("clone", "-q", ".", clone.root);
    expect(send(clone, "src")).toEqual(SILENCE);
    expect(send(clone, "src", "SessionStart").stdout).toContain("not set up in this clone");
    clone.link("guardlint", project.path("node_modules/guardlint"));
    expect(send(clone, "src").status).toBe(2);
  });

  test("does nothing in a repository that only has guardlint installed, or outside any", () => {
    const other = createProject();
    expect([send(other, "."), send(other, ".", "SessionStart"), send(home, ".")]).toEqual([
      SILENCE,
      SILENCE,
      SILENCE,
    ]);
    expect(other.exists(".git/guardlint")).toBe(false);
  });

  test("runs no launcher and no install that only came with a commit", () => {
    const code = 'console.log("ran");\n';
    const other = createProject({ ".guardlint/launcher": code });
    other.write({ node_modules: null, "src/a.ts": "" });
    other.write({
      "node_modules/guardlint/package.json": { bin: { guardlint: "a.js" } },
      "node_modules/guardlint/a.js": code,
    });
    other.git("add", "-f", ".");
    other.commit();
    expect(send(other, "src")).toEqual(SILENCE);
  });

  test("Copilot CLI's hook blocks nothing without an install, or without Node", () => {
    const clone = openProject(`${project.root} bare`);
    project.git("clone", "-q", ".", clone.root);
    const { command } = JSON.parse(clone.read(".github/hooks/guardlint.json")).hooks.preToolUse[0];
    const input = JSON.stringify({
      timestamp: 1,
      cwd: clone.root,
      toolName: "bash",
      toolArgs: { command: "ls" },
    });
    for (const env of [{}, { PATH: clone.root }])
      expect(clone.run("/bin/sh", ["-c", command], { input, env })).toMatchObject({ status: 0, stdout: "" });
  });
});
