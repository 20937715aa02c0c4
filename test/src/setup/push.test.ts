import fs from "node:fs";
import { beforeAll, describe, expect, it } from "vitest";
import { activateGitHooks } from "../../../src/setup/push/activate.ts";
import { findPushFault } from "../../../src/setup/push/managers.ts";
import { surveyRepository } from "../../../src/setup/survey.ts";
import { requireRepository } from "../../../src/platform/git/repository.ts";
import { addRemote, INVARIANT, PAY } from "../../support/history.ts";
import {
  CLEAN,
  createQuickProject,
  HEX,
  init,
  linkTool,
  readAllFiles,
  uninstall,
} from "../../support/install.ts";
import { createProject, createTemporaryFolder, openProject, PACKAGE_ROOT } from "../../support/project.ts";

const HOOK = ".git/hooks/pre-push";
const KEEP_REFS = "cat > .git/seen-refs";
/** `init` leaves a config with this line alone, and ESLint then starts without loading TypeScript. */
const WITHOUT_PRESET = 'import guardlint from "guardlint";\n';

function push(project, ...args) {
  const { status, stdout, stderr } = project.run("git", ["push", ...args]);
  return { isAccepted: status === 0, output: stdout + stderr };
}

/** Git's hook with no ref to check, for the steps that follow `check`. */
function runSteps(project) {
  const { status, stdout, stderr } = project.run(project.path(HOOK), []);
  return { isAccepted: status === 0, output: stdout + stderr };
}

const findFault = async (project) => findPushFault(await surveyRepository(project.root))?.problem;

const refusedFor = (text) => ({ isAccepted: false, output: expect.stringContaining(text) });

const MANAGERS = {
  lefthook(project) {
    project.commit({
      "lefthook.yml": `pre-push:\n  commands:\n    theirs:\n      run: ${KEEP_REFS}\n      use_stdin: true\n`,
    });
    linkTool(project, "lefthook");
  },
  husky(project) {
    // A shebang that ends in a carriage return must stay the first line.
    project.commit({ ".husky/pre-push": `#!/bin/sh\r\n${KEEP_REFS} # theirs\r\n` });
    linkTool(project, "husky");
  },
  "lefthook, whose hook runs on one branch only"(project) {
    project.commit({
      "lefthook.yml": `pre-push:\n  only:\n    - ref: main\n  commands:\n    theirs:\n      run: ${KEEP_REFS}\n      use_stdin: true\n`,
    });
    linkTool(project, "lefthook");
  },
  "simple-git-hooks"(project) {
    project.commit({ "package.json": { type: "module", "simple-git-hooks": { "pre-push": KEEP_REFS } } });
    linkTool(project, "simple-git-hooks");
  },
  "a plain hook"(project) {
    fs.writeFileSync(project.path(HOOK), `#!/bin/bash\nexec ${KEEP_REFS}\n`, { mode: 0o755 });
  },
};

it.each(Object.entries(MANAGERS))(
  "a real push through %s is judged by its commits alone",
  async (_name, setUp) => {
    const project = createQuickProject(
      { "src/old.ts": HEX, "src/pay.ts": INVARIANT + PAY },
      { name: "my app" },
    );
    addRemote(project);
    setUp(project);
    const before = readAllFiles(project);
    await init(project);
    expect((await init(project)).changes).toEqual([]);
    // As the next install of the dependencies does.
    if (project.exists("node_modules/simple-git-hooks"))
      project.run("node", ["node_modules/simple-git-hooks/cli.js"]);
    project.commit();
    project.git("push", "-q", "--no-verify");

    project.git("switch", "-qc", "feature");
    project.commit({ "src/badge.ts": HEX, "src/pay.ts": null });
    // Lefthook sees no pushed files from a branch that is up to date, and the fix there is not committed.
    project.git("switch", "-qc", "other", "--track", "origin/main");
    project.git("config", "push.default", "upstream");
    project.write({ "src/badge.ts": CLEAN });
    const refused = push(project, "origin", "feature");
    for (const text of ["no-hex-color", "PAY-12"]) expect(refused).toEqual(refusedFor(text));

    project.write({ "src/badge.ts": null });
    project.git("switch", "-q", "main");
    // A tag of what the remote has passes without ESLint being loaded. The commit gives lefthook a file for their job.
    const tagged = project.git("rev-parse", "HEAD");
    project.git("tag", "v1");
    project.commit({ "notes.txt": "" });
    expect(push(project, "origin", "v1")).toMatchObject({ isAccepted: true });
    expect(project.read(".git/seen-refs")).toMatch(new RegExp(`^refs/tags/v1 ${tagged} refs/tags/v1 0+\\n$`));

    await uninstall(project);
    expect(readAllFiles(project)).toMatchObject(before);
    expect(project.exists(".guardlint")).toBe(false);
  },
);

it("puts its steps before a hook with CRLF and no shebang, which goes on running", async () => {
  const project = createQuickProject({ ".husky/pre-push": "echo theirs\r\n" });
  await init(project);
  expect(project.read(".husky/pre-push")).toMatch(
    /^# guardlint:begin\n[^\r]*check --pre-push[^\r]*\necho theirs\r\n$/,
  );
  expect(project.run("sh", ["-e", ".husky/pre-push"])).toMatchObject({ status: 0, stdout: "theirs\r\n" });
  await uninstall(project);
  expect(project.read(".husky/pre-push")).toBe("echo theirs\r\n");
});

describe("simple-git-hooks", () => {
  async function createInstalled(files) {
    const project = createQuickProject(files);
    linkTool(project, "simple-git-hooks");
    return { project, report: await init(project) };
  }

  it.each([
    ["package.json", { "simple-git-hooks": { "pre-commit": "true" }, scripts: { "pre-push": "x" } }],
    [".simple-git-hooks.json", '{\r\n\t"pre-commit": "true"\r\n}\r\n'],
    ["simple-git-hooks.cjs", "module.exports = {\n  // \"pre-push\": \"old\",\n  'pre-push': 'true',\n};\n"],
    [".simple-git-hooks.mjs", 'export default {\n  "pre-commit": "true",\n};\n'],
  ])("writes a hook that runs ours from %s, which uninstall restores", async (file, content) => {
    const { project } = await createInstalled({ [file]: content });
    expect(project.read(HOOK)).toMatch(/SKIP_SIMPLE_GIT_HOOKS[^]*\. \.\/\.guardlint\/pre-push/);
    expect(await findFault(project)).toBeUndefined();
    await uninstall(project);
    expect(project.git("status", "--porcelain")).toBe("");
  });

  it("with a config that cannot be edited, is told what to add", async () => {
    const { project, report } = await createInstalled({
      "simple-git-hooks.cjs": 'module.exports = require("./hooks.cjs");\n',
    });
    expect(report.problems.join()).toMatch(/Start its "pre-push" command with .*\.guardlint\/pre-push/);
    expect(await findFault(project)).toMatch(/does not run \.guardlint\/pre-push/);
  });

  it.each([
    [{}, /has not installed its pre-push hook/],
    [{ preserveUnused: ["pre-push"] }, undefined],
  ])("with %j, is not made to delete a hook that was written by hand", async (options, fault) => {
    const project = createQuickProject({ ".simple-git-hooks.json": { "pre-commit": "true", ...options } });
    linkTool(project, "simple-git-hooks");
    fs.writeFileSync(project.path(HOOK), "#!/bin/sh\nmake check\n", { mode: 0o755 });
    await init(project);
    expect(project.read(HOOK)).toContain("make check");
    expect(await findFault(project)).toEqual(fault && expect.stringMatching(fault));
  });
});

it("goes into the hook that pre-commit keeps, not the one that it writes anew", async () => {
  const project = createQuickProject();
  const generated =
    "#!/usr/bin/env bash\n# File generated by pre-commit: https://pre-commit.com\nexec pre-commit\n";
  fs.writeFileSync(project.path(HOOK), generated, { mode: 0o755 });
  await init(project);
  expect(project.read(HOOK)).toBe(generated);
  expect(project.read(`${HOOK}.legacy`)).toContain("check --pre-push");
  expect(await findFault(project)).toBeUndefined();
});

describe("lefthook is known to skip the check", () => {
  let project;
  beforeAll(async () => {
    project = createQuickProject({ "lefthook.yml": "" });
    linkTool(project, "lefthook");
    await init(project);
  });

  it.each([
    "skip:\n    - ref: main",
    "commands:\n    guardlint:\n      skip: true",
    "commands:\n    guardlint:\n      only: rebase",
    "exclude_tags: [slow]\n  commands:\n    guardlint:\n      tags: [slow]",
  ])("under a local %j", async (override) => {
    project.write({ "lefthook-local.yml": `pre-push:\n  ${override}\n` });
    expect(await findFault(project)).toMatch(/lefthook skips its "guardlint" command/);
  });

  it("under a condition beside an rc file of the project's own, which init says", async () => {
    project.write({
      "lefthook-local.yml": null,
      "lefthook.yml": "rc: ./ours.sh\npre-push:\n  skip: [merge]\n",
    });
    expect((await init(project)).todos.join()).toMatch(/lefthook skips its "guardlint" command/);
  });
});

describe("the first push", () => {
  it("runs ESLint and the tests where both pass, and is refused once either fails", async () => {
    const project = createProject({
      "package.json": { type: "module", scripts: { test: "test ! -e broken" } },
      "eslint.config.js": `${WITHOUT_PRESET}export default [{ rules: { "no-debugger": "warn" } }];\n`,
    });
    await init(project);
    project.commit({ "a.js": "debugger;\n" });
    expect(runSteps(project)).toEqual(refusedFor("no-debugger"));
    project.commit({ "a.js": null, broken: "" });
    expect(runSteps(project)).toEqual(refusedFor("test ! -e broken"));
    expect((await init(project)).changes).toEqual([]);
  });

  it("passes with old findings; suppressing them wires ESLint, and fixing one then fails nothing", async () => {
    const project = createProject({
      "package.json": { type: "module", scripts: { test: "true" } },
      "src/old.ts": HEX,
    });
    addRemote(project);
    expect((await init(project)).todos.join()).toMatch(/without ESLint.*1 problem.*--suppress-all/);
    expect(project.read(HOOK)).not.toContain("eslint");
    project.eslint(["--suppress-all"]);
    await init(project);
    expect(project.read(HOOK)).toMatch(/eslint --max-warnings 0[^]*npm test/);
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
  project.git("push", "-q", "--no-verify");
  const worktree = openProject(`${project.root}-2`);
  project.git("worktree", "add", "-q", "-b", "task", worktree.root);
  expect(await activateGitHooks(requireRepository(worktree.root))).toBeUndefined();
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
    await uninstall(project);
    expect(project.git("status", "--porcelain")).toBe("");
  });
});

describe("the ESLint step", () => {
  it("judges a workspace by its own config under ESLint 9, and loses the flag for that under 10", async () => {
    const project = createProject({
      "package.json": { type: "module", workspaces: ["web"] },
      "web/package.json": { type: "module" },
      "eslint.config.js": `${WITHOUT_PRESET}export default [{}];\n`,
      "web/eslint.config.js": `${WITHOUT_PRESET}export default [{ rules: { "no-debugger": "error" } }];\n`,
      "web/a.js": "// eslint-disable-next-line no-debugger\ndebugger;\n",
    });
    linkTool(project, "eslint");
    project.link(".bin/eslint", project.path("node_modules/eslint/bin/eslint.js"));
    await init(project);
    project.commit({ "web/b.js": "debugger;\n" });
    expect(runSteps(project)).toEqual(refusedFor("no-debugger"));

    project.link("eslint");
    await init(project);
    project.commit({ "web/b.js": null });
    expect(project.read(HOOK)).toContain("eslint --max-warnings 0");
    expect(runSteps(project)).toMatchObject({ isAccepted: true });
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

it("the manual's lefthook job checks a branch that is not checked out, and doctor fails one that would not", async () => {
  const [, recipe] = /```yaml\n(# lefthook.yml[^]*?)```/.exec(
    openProject(PACKAGE_ROOT).read("docs/setup.md"),
  );
  const project = createProject({ "lefthook.yml": recipe });
  addRemote(project);
  linkTool(project, "lefthook");
  expect(await activateGitHooks(requireRepository(project.root))).toBeUndefined();
  project.git("switch", "-qc", "task");
  project.commit({ "badge.ts": HEX });
  project.git("switch", "-q", "main");
  expect(push(project, "origin", "task")).toEqual(refusedFor("no-hex-color"));

  project.write({ "lefthook.yml": recipe.replace(/ # \{files\}|.*files:.*\n/g, "") });
  expect(await findFault(project)).toContain("no pushed files");
});

it("extends a lefthook.yml whose lines end in CR alone, and gives it back", async () => {
  const config = "# Hooks\rpre-push:\r  commands:\r    a:\r      run: a\r";
  const project = createQuickProject({ "lefthook.yml": config });
  await init(project);
  expect(project.read("lefthook.yml").replace(config, "")).toMatch(/^ {4}guardlint:\r[^\n]*$/);
  await uninstall(project);
  expect(project.read("lefthook.yml")).toBe(config);
});
