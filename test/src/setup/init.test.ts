import fs from "node:fs";
import { ESLint } from "eslint";
import { describe, expect, it } from "vitest";
import { CLIENTS } from "../../../src/agents/clients/index.ts";
import { readLooseJson } from "../../../src/project/edit/json.ts";
import { ALL_AGENTS, createQuickProject, init, readAllFiles, uninstall } from "../../support/install.ts";
import { createTemporaryFolder } from "../../support/project.ts";

const GLOSSARY = ".claude/rules/domain-terms.md";
const THEIR_HOOK = { matcher: "Bash", hooks: [{ type: "command", command: "./audit.sh" }] };

const LIVED_IN = {
  ".claude/settings.json": {
    permissions: { deny: ["Read(.env)"], allow: ["Bash(ls)"] },
    hooks: { PreToolUse: [THEIR_HOOK] },
  },
  ".codex/hooks.json": "{}\n",
  ".gemini/settings.json": '\uFEFF{\r\n\t// 팀 설정\r\n\t"ui": { "theme": "dark" } // last\r\n}\r\n',
  ".cursor/hooks.json": '{"version":1,"hooks":{"stop":[{"command":"./done.sh"}]}}',
  "CLAUDE.md": "# Notes\r\n\r\nBe brief.\r\n",
  "AGENTS.md": "No last line end",
  "eslint.config.js": "// Ours\r\nexport default [\r\n  {},\r\n];\r\n",
  "lefthook.yml": "# Hooks\r\npre-push:\r\n  commands:\r\n    a:\r\n      run: a\r\n",
};

describe.each([
  ["a new project", {}],
  ["a project with settings of its own", LIVED_IN],
])("in %s", (_name, files) => {
  const options = { agents: ALL_AGENTS, workflow: true };

  it("a dry run plans what a real run writes, and a second run changes nothing", async () => {
    const project = createQuickProject(files);
    const before = readAllFiles(project);
    const planned = await init(project, { ...options, dryRun: true });
    expect(readAllFiles(project)).toEqual(before);

    expect((await init(project, options)).problems).toEqual([]);
    const written = Object.fromEntries(planned.changes.map(({ file, after }) => [file, after]));
    expect(readAllFiles(project)).toEqual({ ...before, ...written });
    expect((await init(project, options)).changes).toEqual([]);
    expect((await init(project, { cwd: ".claude" })).changes).toEqual([]);
  });

  it("uninstall restores every byte", async () => {
    const project = createQuickProject(files);
    const before = readAllFiles(project);
    await init(project, options);
    await uninstall(project);
    expect(readAllFiles(project)).toEqual(before);
    expect(project.exists(".guardlint")).toBe(false);
    expect((await uninstall(project)).changes).toEqual([]);
  });
});

describe("settings", () => {
  it("keep their entries, comments, BOM and line ends", async () => {
    const project = createQuickProject(LIVED_IN);
    await init(project, { agents: ALL_AGENTS });
    const { permissions, hooks } = JSON.parse(project.read(".claude/settings.json"));
    expect(permissions.allow).toEqual(["Bash(ls)"]);
    expect(permissions.deny.filter((rule) => rule === "Read(.env)")).toHaveLength(1);
    expect(hooks.PreToolUse[0]).toEqual(THEIR_HOOK);
    expect(project.read(".gemini/settings.json")).toMatch(
      /^\uFEFF\{\r\n\t\/\/ 팀 설정\r\n\t"ui": \{ "theme": "dark" \}, \/\/ last\r\n\t"hooks"/,
    );
    for (const file of [".gemini/settings.json", "CLAUDE.md", "eslint.config.js", "lefthook.yml"]) {
      expect(project.read(file)).not.toMatch(/(?<!\r)\n/);
    }
  });

  it("give time-outs in each client's unit, and hold no path of this machine", async () => {
    const project = createQuickProject();
    await init(project, { agents: ALL_AGENTS });
    expect(JSON.parse(project.read(".claude/settings.json")).hooks.PreToolUse[0].hooks[0].timeout).toBe(30);
    expect(JSON.parse(project.read(".gemini/settings.json")).hooks.BeforeTool[0].hooks[0].timeout).toBe(
      30_000,
    );
    expect(Object.values(readAllFiles(project)).join()).not.toContain(project.root);
  });

  it.each([
    ["claude", "before-tool", ["Write", "Edit", "Bash", "Monitor", "Read"]],
    [
      "claude",
      "after-tool",
      ["Edit", "WebFetch", "mcp__context7__query-docs", "mcp__plugin_context7_context7__query-docs"],
    ],
    ["codex", "after-tool", ["apply_patch", "mcp__context7__query-docs"]],
    ["gemini", "before-tool", ["write_file", "replace", "run_shell_command", "read_file"]],
    ["gemini", "after-tool", ["replace", "web_fetch", "mcp_context7_query-docs"]],
  ])("%s's %s matcher selects %j", (id, event, tools) => {
    const matcher = new RegExp(CLIENTS.find((client) => client.id === id).events[event].matcher);
    expect([...tools, "list_directory"].filter((tool) => matcher.test(tool))).toEqual(tools);
  });

  it.each([
    ["broken JSON", '{ "model": '],
    ["a wrong shape", '{ "hooks": [] }'],
    ["another encoding", Buffer.from("\uFEFF{}", "utf16le")],
  ])("with %s are left alone and named, while the rest is installed", async (_name, content) => {
    const project = createQuickProject({ ".claude/settings.json": content });
    const { problems } = await init(project, { agents: ["claude", "codex"] });
    expect(problems).toEqual([expect.stringContaining(".claude/settings.json was left alone")]);
    expect(fs.readFileSync(project.path(".claude/settings.json"))).toEqual(Buffer.from(content));
    expect(project.exists(".codex/hooks.json")).toBe(true);
  });

  it("are not written through a link that leaves the repository", async () => {
    const [project, outside] = [createQuickProject(), createTemporaryFolder()];
    fs.symlinkSync(outside, project.path(".gemini"));
    expect((await init(project)).problems.join()).toContain("outside the repository");
    expect(fs.readdirSync(outside)).toEqual([]);
  });

  it("get a narrowed matcher repaired, and keep a changed time-out", async () => {
    const project = createQuickProject();
    await init(project);
    const settings = JSON.parse(project.read(".claude/settings.json"));
    settings.hooks.Stop[0].hooks[0].timeout = 99;
    const narrowed = structuredClone(settings);
    narrowed.hooks.PreToolUse[0].matcher = "Bash";
    project.write({ ".claude/settings.json": narrowed });
    await init(project);
    expect(JSON.parse(project.read(".claude/settings.json"))).toEqual(settings);
  });

  it("go into each workspace for the clients that do not load the root's", async () => {
    const project = createQuickProject({
      "package.json": { workspaces: ["apps/*"] },
      "apps/앱/package.json": {},
    });
    await init(project, { agents: ["claude", "codex", "gemini"] });
    expect(fs.readdirSync(project.path("apps/앱")).sort()).toEqual([".claude", ".gemini", "package.json"]);
  });
});

describe("agents", () => {
  it.each([
    [{}, ["claude"]],
    [{ "AGENTS.md": "", ".cursorrules": "" }, ["codex", "cursor"]],
    [{ "GEMINI.md": "" }, ["gemini"]],
  ])("are found from %j", async (files, agents) => {
    const project = createQuickProject(files);
    await init(project);
    expect(readLooseJson(project.read(".guardlint/install.json")).agents).toEqual(agents);
  });

  it("can be added and removed one at a time", async () => {
    const project = createQuickProject();
    await init(project, { agents: ["codex"], workflow: true });
    const before = readAllFiles(project);
    await init(project, { agents: ["Gemini", "cursor"] });
    expect(project.exists(".gemini/agents/tdd-implementer.md")).toBe(true);
    await uninstall(project, { agents: ["gemini", "cursor"] });
    expect(readAllFiles(project)).toEqual(before);
  });
});

describe("the pointer to the glossary", () => {
  it("goes into AGENTS.md for Claude Code where a new CLAUDE.md would hide that file", async () => {
    const project = createQuickProject({ "AGENTS.md": "# Rules\n" });
    await init(project, { agents: ["claude"] });
    expect([project.exists("CLAUDE.md"), project.read("AGENTS.md").includes(GLOSSARY)]).toEqual([
      false,
      true,
    ]);
  });

  it("is written once into linked files, where Codex still reads in a long one", async () => {
    const project = createQuickProject({ "AGENTS.md": "긴 규칙\n".repeat(5000) });
    fs.symlinkSync("AGENTS.md", project.path("CLAUDE.md"));
    await init(project);
    expect(project.read("AGENTS.md").lastIndexOf(GLOSSARY)).toBeLessThan(100);
    expect(fs.lstatSync(project.path("CLAUDE.md")).isSymbolicLink()).toBe(true);
  });

  it("follows Gemini's context.fileName", async () => {
    const project = createQuickProject({ ".gemini/settings.json": { context: { fileName: ["RULES.md"] } } });
    await init(project);
    expect(project.read("RULES.md")).toContain(GLOSSARY);
  });
});

it("every project gets the skill that drafts rules, and keeps it when the workflow goes", async () => {
  const project = createQuickProject();
  await init(project);
  expect(fs.readdirSync(project.path(".claude/skills"))).toEqual(["team-rules"]);
  const before = readAllFiles(project);
  await init(project, { workflow: true });
  await uninstall(project, { workflow: true });
  expect(readAllFiles(project)).toEqual(before);
});

it("--workflow puts skills and subagents where each client looks, and keeps the project's own", async () => {
  const project = createQuickProject({ ".claude/skills/tdd/SKILL.md": "Mine\n" });
  const { todos } = await init(project, { agents: ALL_AGENTS, workflow: true });
  expect(fs.readdirSync(project.path(".agents/skills"))).toEqual([
    "delegate-spec",
    "implement-prd",
    "prd",
    "review-worktree",
    "tdd",
    "team-rules",
  ]);
  expect(project.read(".codex/agents/tdd-test-writer.toml")).toMatch(
    /^name = "tdd-test-writer"\ndescription = ".+"\ndeveloper_instructions = ".+"\n$/,
  );
  for (const folder of [".claude", ".gemini", ".cursor"]) {
    expect(project.read(`${folder}/agents/tdd-test-auditor.md`)).toMatch(/^---\nname: tdd-test-auditor\n/);
  }
  expect(project.read(".claude/skills/tdd/SKILL.md")).toBe("Mine\n");
  expect(todos.join()).toContain(".claude/skills/tdd/SKILL.md is the project's own");
});

it("uninstall keeps a glossary that has been filled in", async () => {
  const project = createQuickProject();
  await init(project);
  fs.appendFileSync(project.path(GLOSSARY), "| 유저 | 회원 | |\n");
  expect((await uninstall(project)).todos).toEqual([`${GLOSSARY} was changed, so it was kept.`]);
  expect(project.read(GLOSSARY)).toContain("유저");
});

describe("the command", () => {
  it("shows a diff that git can apply, what it found, and what is left to do", () => {
    const project = createQuickProject({
      "bun.lock": "",
      "locales/ko.json": {},
      "drizzle.config.ts": "",
      ".husky/pre-commit": "",
    });
    const { status, stdout } = project.guardlint(["init", "--agent", "codex,gemini", "--dry-run"]);
    expect(status).toBe(0);
    expect(stdout).toMatch(
      /Package manager +bun[^]*Locale files +locales\/\n +Drizzle +drizzle.config.ts\n +Git hooks +husky/,
    );
    expect(stdout).toMatch(/Still to do:[^]*bun add -D eslint[^]*\/hooks/);
    expect(project.run("git", ["apply", "--check"], { input: stdout })).toMatchObject({ status: 0 });
  });

  it.each([
    ["a file was left alone", 1, { ".claude/settings.json": "{" }, [], /settings.json was left alone/],
    ["the agent is unknown", 2, {}, ["--agent", "vim"], /Unknown agent "vim"/],
    [
      "the record is from a newer version",
      2,
      { ".guardlint/install.json": { version: 2 } },
      [],
      /Upgrade guardlint/,
    ],
    ["there is no package", 2, { "package.json": null }, [], /has no package.json/],
  ])("when %s, exits %i", (_name, exitCode, files, flags, message) => {
    const { status, stdout, stderr } = createQuickProject(files).guardlint(["init", ...flags]);
    expect([status, stdout + stderr]).toEqual([exitCode, expect.stringMatching(message)]);
  });
});

describe("suggestions", () => {
  const TOKENS = 'export const mail = { a: "#111111", b: "#222222", c: "#333333" };\n';
  const suggest = async (project) =>
    (await init(project, { dryRun: true })).todos.filter((todo) => /guardlint\.config|`tokens`/.test(todo));
  const files = {
    "biome.jsonc": "{}",
    ".claude/hooks/block.sh": "",
    "src/mails/template/tokens.ts": TOKENS,
    "src/auth/tokens.ts": "export const refresh = 1;\n",
    "src/theme/tokens.ts": TOKENS,
  };

  it("name the default branch, a token file, other checks' settings and the project's own bans", async () => {
    const config = 'export default [{ rules: { "no-restricted-imports": [2, "moment"] } }];\n';
    const project = createQuickProject({ ...files, "eslint.config.js": config });
    project.git("branch", "-m", "alpha");
    expect(await suggest(project)).toEqual([
      expect.stringMatching(/"defaultBranch".*"alpha"/),
      expect.stringMatching(/defined in src\/mails\/template\/tokens\.ts, add/),
      expect.stringContaining('"protect" in guardlint.config.json: ["biome.jsonc",".claude/hooks/**"]'),
      expect.stringContaining('"lint.extraRules" in guardlint.config.json: ["no-restricted-imports"]'),
    ]);
  });

  it("leave out what is set already", async () => {
    const project = createQuickProject({
      ...files,
      "eslint.config.js": 'export default [{ settings: { tokens: ["src/mails/template/tokens.ts"] } }];\n',
      "guardlint.config.json": { defaultBranch: "alpha", protect: ["biome.*", ".claude/hooks/"] },
    });
    project.git("branch", "-m", "alpha");
    expect(await suggest(project)).toEqual([]);
  });
});

it.each([
  ["file:guardlint-0.2.0.tgz", ["Git ignores guardlint-0.2.0.tgz,"]],
  ["./vendor/guardlint.tgz", ["Git ignores vendor/guardlint.tgz,"]],
  ["file:../guardlint.tgz", ["../guardlint.tgz is outside the repository,"]],
  ["file:kept.tgz", []],
  ["https://example.com/guardlint.tgz", []],
  ["^0.2.0", []],
])("says whether a clone could install guardlint from %s", async (guardlint, expected) => {
  const project = createQuickProject({
    "package.json": { devDependencies: { guardlint } },
    ".gitignore": "node_modules\n*.tgz\n!kept.tgz\n",
  });
  const { todos } = await init(project, { dryRun: true });
  expect(todos.filter((todo) => todo.includes(".tgz"))).toEqual(
    expected.map((start) => expect.stringContaining(start)),
  );
});

it("creates a config that neither reports nor deletes another linter's disable comments", async () => {
  const project = createQuickProject({});
  await init(project);
  const eslint = new ESLint({ cwd: project.root, fix: true });
  const text = "// eslint-disable-next-line no-console\nconsole.log(1);\n";
  const [{ messages, output }] = await eslint.lintText(text, { filePath: "a.ts" });
  expect({ messages, output }).toEqual({ messages: [], output: undefined });
});
