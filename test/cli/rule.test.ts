import { describe, expect, it } from "vitest";
import { ruleFile } from "../src/analysis/team-rules/support.ts";
import { runHere } from "../support/command.ts";
import { createProject, RECOMMENDED_CONFIG } from "../support/project.ts";

const USE_PNPM = ruleFile("command: npm\nsource: AGENTS.md", "npm i", "pnpm i", "Use pnpm.");
const noAlert = (level) => ruleFile(`code: alert($$$)\nlevel: ${level}`, "alert(1);", "toast(1);");

describe("guardlint rule", () => {
  it("adds a tested rule, which the hook then applies and `list` counts", async () => {
    const project = createProject({ "package.json": { scripts: { all: "npm test" } } });
    const add = async (input, ...flags) =>
      await runHere(project, ["rule", "add", "use-pnpm", ...flags], { input });
    const failing = await add(USE_PNPM.replace("pnpm i", "npm ci"));
    expect(failing).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("use-pnpm.md:13: The rule reports"),
    });
    expect(project.exists(".guardlint")).toBe(false);

    expect((await add(`\uFEFF${USE_PNPM.replaceAll("\n", "\r\n")}`)).stdout).toContain(
      "1 package script today: all in package.json",
    );
    expect(await add(USE_PNPM)).toMatchObject({ status: 2, stderr: expect.stringContaining("exists") });
    expect((await runHere(project, ["rule", "add", "../a"], { input: USE_PNPM })).status).toBe(2);
    expect(project.hookShell("npm i").stderr).toContain("team/use-pnpm: Use pnpm. (from AGENTS.md)");
    expect(JSON.parse((await runHere(project, ["rule", "list", "--json"])).stdout)).toMatchObject([
      { id: "use-pnpm", kind: "command", level: "block", source: "AGENTS.md", blocks: 1, faults: [] },
    ]);
    expect((await runHere(project, ["rule", "remove", "use-pnpm"])).status).toBe(0);
    expect(project.hookShell("npm i").status).toBe(0);
  });

  it("names each fault in `test` and `doctor`, and runs a rule's command", async () => {
    const project = createProject({
      "package.json": {},
      ".guardlint/rules/typo.md": ruleFile("comand: npm", "npm", "ls"),
      ".guardlint/rules/web/pnpm.md": USE_PNPM,
      ".guardlint/rules/README.md": "# Our rules",
      ".guardlint/rules/built.md": ruleFile("changes: src/**\nrun: test -f built", "src/a.ts", "a"),
    });
    const fault = ".guardlint/rules/typo.md:2: `comand` is an unknown key";
    expect(await runHere(project, ["rule", "test"])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining(fault),
      stderr: expect.stringContaining("not read: web."),
    });
    expect((await runHere(project, ["rule", "test", "built"])).status).toBe(0);
    expect((await runHere(project, ["rule", "test", "none"])).status).toBe(2);
    const { stdout } = project.guardlint(["doctor"]);
    expect(stdout).toContain(fault);
    expect(stdout).toContain("not read: web.");
    expect((await runHere(project, ["rule", "run"])).status).toBe(1);
    project.write({ built: "" });
    expect(project.guardlint(["rule", "run", "built"])).toMatchObject({
      status: 0,
      stdout: "built passed.\n",
    });
  });

  it("keeps the next push passing, or says what to do", async () => {
    const project = createProject({
      "package.json": { type: "module", scripts: { lint: "eslint --max-warnings 0" } },
      "eslint.config.js": `${RECOMMENDED_CONFIG.replace("];", ', { files: ["off.ts"], rules: { "team/a": "off" } }];')}`,
      "a.ts": "alert(1);\nalert(2);\n",
      "off.ts": "alert(3);\n",
    });
    project.write({ ".git/hooks/pre-push": "#!/bin/sh\nnpm run lint\n" });
    const add = async (level) =>
      (await runHere(project, ["rule", "add", "a", "--replace"], { input: noAlert(level) })).stdout;
    const readSuppressions = () => JSON.parse(project.read("eslint-suppressions.json"));

    expect(await add("block")).toContain("breaks it 3 times today, in 2 files");
    expect(readSuppressions()).toEqual({ "a.ts": { "team/a": { count: 2 } } });
    expect(project.eslint(["--max-warnings", "0"]).status).toBe(0);
    expect(await add("warn")).toContain("ESLint cannot suppress a warning");
    expect(readSuppressions()).toEqual({});
  });

  it("fails no probe of `doctor` by refusing its new file or its command", async () => {
    const project = createProject({
      "package.json": { type: "module", devDependencies: { guardlint: "*" } },
      ".guardlint/rules/files.md": ruleFile("create: '**/*.ts'", "a.ts", "a.md"),
      ".guardlint/rules/status.md": ruleFile("command: git status", "git status", "ls"),
    });
    project.guardlint(["init", "--agent", "claude"]);
    const { status, stdout } = await runHere(project, ["doctor"]);
    expect(stdout).toContain("2 of 2 on");
    expect(status, stdout).toBe(0);
  });

  it("is reached from a dev-log", async () => {
    const project = createProject({ "use-pnpm.md": USE_PNPM });
    const added = project.guardlint(
      ["docs", "add", "--type", "dev-log", "--title", "Two lock files", "--json"],
      {
        input: "npm wrote a second lock file.",
      },
    );
    const { id } = JSON.parse(added.stdout);
    expect((await runHere(project, ["docs", "promote", id, "--rule", "use-pnpm.md"])).stdout).toContain(
      `Added ${id}`,
    );
    expect(project.read(".guardlint/rules/use-pnpm.md")).toBe(USE_PNPM.replace("AGENTS.md", `dev-log ${id}`));
  });
});
