import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { activateGitHooks } from "../../../src/setup/push/activate.ts";
import { requireRepository } from "../../../src/platform/git/repository.ts";
import { addRemote, INVARIANT, PAY } from "../../support/history.ts";
import { CLEAN, createQuickProject, HEX, init, linkTool, uninstall } from "../../support/install.ts";
import { createProject, createTemporaryFolder, openProject, PACKAGE_ROOT } from "../../support/project.ts";

const HOOK = ".git/hooks/pre-push";
const KEEP_REFS = "cat > .git/seen-refs";

function push(project, ...args) {
  const { status, stdout, stderr } = project.run("git", ["push", ...args]);
  return { isAccepted: status === 0, output: stdout + stderr };
}

const refusedFor = (text) => ({ isAccepted: false, output: expect.stringContaining(text) });

const MANAGERS = {
  lefthook(project) {
    project.commit({
      "lefthook.yml": `pre-push:\n  commands:\n    theirs:\n      run: ${KEEP_REFS}\n      use_stdin: true\n`,
    });
    linkTool(project, "lefthook");
  },
  husky(project) {
    project.commit({ ".husky/pre-push": `${KEEP_REFS}\n` });
    linkTool(project, "husky");
  },
  "a plain hook"(project) {
    fs.writeFileSync(project.path(HOOK), `#!/bin/bash\nexec ${KEEP_REFS}\n`, { mode: 0o755 });
  },
};

describe.each(Object.entries(MANAGERS))("a real push through %s", (_name, setUp) => {
  async function createInstalled() {
    const project = createQuickProject(
      { "src/old.ts": HEX, "src/pay.ts": INVARIANT + PAY },
      { name: "my app" },
    );
    addRemote(project);
    setUp(project);
    await init(project);
    project.commit();
    return project;
  }

  it("is refused for a committed violation until its fix is committed too", async () => {
    const project = await createInstalled();
    project.commit({ "src/badge.ts": HEX });
    expect(push(project)).toEqual(refusedFor("no-hex-color"));
    project.write({ "src/badge.ts": CLEAN });
    expect(push(project)).toEqual(refusedFor("no-hex-color"));
    const fixed = project.commit();
    expect(push(project)).toMatchObject({ isAccepted: true });
    expect(project.read(".git/seen-refs")).toMatch(
      new RegExp(`^refs/heads/main ${fixed} refs/heads/main \\w+\\n$`),
    );
  });

  it("is refused for a deletion on a branch that is not checked out", async () => {
    const project = await createInstalled();
    project.git("push", "-q", "--no-verify");
    project.git("checkout", "-q", "-b", "feature");
    project.commit({ "src/pay.ts": null });
    project.git("checkout", "-q", "main");
    expect(push(project, "origin", "feature")).toEqual(refusedFor("PAY-12"));
  });
});

describe("the first push", () => {
  it("runs ESLint and the tests where both pass, and is refused once either fails", async () => {
    const project = createProject({
      "package.json": { type: "module", scripts: { test: "test ! -e broken" } },
      "eslint.config.js": 'export default [{ rules: { "no-debugger": "warn" } }];\n',
    });
    addRemote(project);
    await init(project);
    project.commit({ "a.js": "debugger;\n" });
    expect(push(project)).toEqual(refusedFor("no-debugger"));
    project.commit({ "a.js": null, broken: "" });
    expect(push(project)).toEqual(refusedFor("test ! -e broken"));
    expect((await init(project)).changes).toEqual([]);
    project.commit({ broken: null });
    expect(push(project)).toMatchObject({ isAccepted: true });
  });

  it("passes with old findings; suppressing them wires ESLint, and fixing one then fails nothing", async () => {
    const project = createProject({ "src/old.ts": HEX });
    addRemote(project);
    expect((await init(project)).todos.join()).toMatch(/without ESLint.*1 problem.*--suppress-all/);
    expect(project.read(HOOK)).not.toContain("eslint");
    project.eslint(["--suppress-all"]);
    await init(project);
    expect(project.read(HOOK)).toContain("eslint --max-warnings 0");
    project.commit({ "src/old.ts": CLEAN });
    expect(push(project)).toMatchObject({ isAccepted: true });
  });

  it.each([
    [{ test: 'echo "Error: no test specified" && exit 1' }, undefined],
    [{ test: "vitest" }, "npm test"],
    [{ test: "vitest watch" }, "npm test -- --run"],
    [{ test: "jest --watchAll" }, "npm test -- --watchAll=false"],
    [{ test: "jest --watchAll=false --watchman" }, "npm test"],
    [{ test: "jest --watch", "test:ci": "jest" }, "npm run test:ci"],
    [{ test: "node --test --watch" }, undefined],
  ])("with the scripts %j runs %s", async (scripts, command) => {
    const { changes } = await init(createQuickProject({ "package.json": { scripts } }), { dryRun: true });
    expect(/npm .*(?= \|\|)/.exec(changes.find(({ file }) => file === HOOK).after)?.[0]).toBe(command);
  });

  it("goes without tests that fail today, and says so", async () => {
    const project = createQuickProject({ "package.json": { scripts: { test: "exit 3" } } });
    expect((await init(project)).todos.join()).toContain("`npm test` fails today (exit code 3)");
    expect(project.read(HOOK)).not.toContain("npm");
  });

  it("does not run the tests twice", async () => {
    const project = createQuickProject({
      "package.json": { scripts: { test: "true" } },
      ".husky/pre-push": "npm test\n",
    });
    await init(project);
    expect(project.read(".husky/pre-push").match(/npm test/g)).toHaveLength(1);
  });
});

it("a fresh worktree gets husky's hooks, checks with the main checkout's install, and skips the tests", async () => {
  const project = createQuickProject({
    "package.json": { scripts: { test: "test -d node_modules" }, devDependencies: { husky: "9" } },
  });
  addRemote(project);
  linkTool(project, "husky");
  await init(project);
  project.commit();
  const worktree = openProject(`${project.root}-2`);
  project.git("worktree", "add", "-q", "-b", "task", worktree.root);
  expect(activateGitHooks(requireRepository(worktree.root))).toBeUndefined();
  expect(push(worktree, "origin", "HEAD")).toEqual({
    isAccepted: true,
    output: expect.stringContaining("skipped npm"),
  });
  worktree.commit({ "badge.ts": HEX });
  expect(push(worktree, "origin", "HEAD")).toEqual(refusedFor("no-hex-color"));
});

describe("hooks that are not ours", () => {
  it("in another language are left alone, with the lines to add", async () => {
    const project = createQuickProject();
    fs.writeFileSync(project.path(HOOK), "#!/usr/bin/env python3\n", { mode: 0o755 });
    expect((await init(project)).todos.join()).toMatch(/not a shell script[^]*check --pre-push/);
    expect(project.read(HOOK)).toBe("#!/usr/bin/env python3\n");
  });

  it("outside the repository are left alone", async () => {
    const [project, hooks] = [createQuickProject(), createTemporaryFolder()];
    project.git("config", "core.hooksPath", hooks);
    expect((await init(project)).todos.join()).toContain("core.hooksPath points outside");
    expect(fs.readdirSync(hooks)).toEqual([]);
  });

  it("in a folder of the repository are extended there, and restored", async () => {
    const project = createQuickProject({ ".githooks/pre-push": "#!/bin/sh\nmake check\n" });
    project.git("config", "core.hooksPath", ".githooks");
    await init(project);
    expect(project.read(".githooks/pre-push")).toMatch(/^#!\/bin\/sh\n# guardlint:begin[^]*\nmake check\n$/);
    uninstall(project);
    expect(project.git("status", "--porcelain")).toBe("");
  });
});

describe("the ESLint step", () => {
  it("judges a workspace by its own config under ESLint 9, and loses the flag for that under 10", async () => {
    const project = createProject({
      "package.json": { type: "module", workspaces: ["web"] },
      "web/package.json": { type: "module" },
      "web/eslint.config.js": 'export default [{ rules: { "no-debugger": "error" } }];\n',
      "web/a.js": "// eslint-disable-next-line no-debugger\ndebugger;\n",
    });
    linkTool(project, "eslint");
    project.link(".bin/eslint", project.path("node_modules/eslint/bin/eslint.js"));
    addRemote(project);
    await init(project);
    project.commit({ "web/b.js": "debugger;\n" });
    expect(push(project)).toEqual(refusedFor("no-debugger"));

    project.link("eslint");
    await init(project);
    project.commit({ "web/b.js": null });
    expect(project.read(HOOK)).toContain("eslint --max-warnings 0");
    expect(push(project)).toMatchObject({ isAccepted: true });
  });

  it("names the files of init's own that ESLint refuses, at the top of a long report", async () => {
    const project = createProject({
      "eslint.config.js":
        'export default [{ files: ["CLAUDE.md"], processor: { preprocess: () => ["("], postprocess: (all) => all.flat() } }];\n',
      "src/old.ts": `export const all = [${'{ color: "#ff0000" },'.repeat(200)}];\n`,
    });
    expect((await init(project)).todos.join()).toContain("add CLAUDE.md to the config's `ignores`");
  });
});

it("the manual's lefthook job checks a branch that is not checked out, and doctor fails one that would not", () => {
  const [, recipe] = /```yaml\n(# lefthook.yml[^]*?)```/.exec(
    openProject(PACKAGE_ROOT).read("docs/check.md"),
  );
  const project = createProject({ "lefthook.yml": recipe });
  addRemote(project);
  linkTool(project, "lefthook");
  activateGitHooks(requireRepository(project.root));
  project.git("switch", "-qc", "task");
  project.commit({ "badge.ts": HEX });
  project.git("switch", "-q", "main");
  expect(push(project, "origin", "task")).toEqual(refusedFor("no-hex-color"));

  const diagnose = () =>
    JSON.parse(project.guardlint(["doctor", "--json"]).stdout).find(({ check }) => check === "git hook");
  expect(diagnose().status).toBe("ok");
  project.write({ "lefthook.yml": recipe.replace(/ # \{files\}|.*files:.*\n/g, "") });
  expect(diagnose()).toMatchObject({ status: "failed", detail: expect.stringContaining("no pushed files") });
});
