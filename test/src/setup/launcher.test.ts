import fs from "node:fs";
import { beforeAll, describe, expect, it } from "vitest";
import { CLIENTS } from "../../../src/agents/clients/index.ts";
import { requireRepository } from "../../../src/platform/git/repository.ts";
import { completeCheckout } from "../../../src/setup/checkout-faults.ts";
import { LAUNCHER_FILE, throughLauncher } from "../../../src/setup/launcher.ts";
import { findCommand, readSettings } from "../../../src/setup/doctor/client-settings.ts";
import { countGitProcesses } from "../../support/history.ts";
import { createQuickProject, HEX, init, NO_WORKER } from "../../support/install.ts";
import { createTemporaryFolder, openProject, PACKAGE_ROOT } from "../../support/project.ts";

const [claude] = CLIENTS;
const SKIP_HOOKS = "git commit --no-verify -m x";

/** Runs the installed command as the client would. */
function call(project, client, event, toolCall, { cwd = ".", env = {}, shell = "sh" } = {}) {
  const command = findCommand(readSettings(project.root, client.settingsFile), client, event);
  const payload = { session_id: "s", cwd: project.path(cwd), hook_event_name: client.events[event].name };
  const fields = { ...payload, ...client.probe.fields(project.root), ...toolCall };
  const input = JSON.stringify(client.probe.respell?.(fields) ?? fields);
  return project.run(shell, ["-c", command], { cwd, input, env: { ...NO_WORKER, ...env } });
}

const runShell = (project, client, command, options) =>
  call(project, client, "before-tool", client.probe.shell(command), options);

describe("the installed command", () => {
  let project, clone;
  beforeAll(async () => {
    project = createQuickProject({ "src/deep/a.ts": "" }, { name: "it's my $앱" });
    await init(project, { agents: CLIENTS.map(({ id }) => id) });
    project.commit();
    clone = openProject(createTemporaryFolder());
    project.git("clone", "-q", ".", clone.root);
  });

  it.each(CLIENTS.filter(({ hookFormat }) => hookFormat))(
    "blocks and passes for $id, from a sub-folder of an awkward path",
    (client) => {
      const options = { cwd: "src/deep", shell: "bash" };
      expect(runShell(project, client, SKIP_HOOKS, options)).toMatchObject(
        client.id === "copilot"
          ? { status: 0, stdout: expect.stringContaining('"deny"') }
          : { status: 2, stdout: "" },
      );
      expect(runShell(project, client, "ls", options)).toEqual({
        status: 0,
        stdout: client.id === "cursor" ? "{}\n" : "",
        stderr: "",
      });
    },
  );

  it("stays on when Claude Code's agent has left the project", () => {
    const options = { cwd: createTemporaryFolder(), env: { CLAUDE_PROJECT_DIR: project.path("src") } };
    expect(runShell(project, claude, SKIP_HOOKS, options).status).toBe(2);
  });

  it("borrows the main checkout's install in a fresh worktree, and starts no git for it", async () => {
    const worktree = openProject(`${project.root} 2`);
    project.git("worktree", "add", "-q", "-b", "task", worktree.root);
    expect(await countGitProcesses(() => expect(runShell(worktree, claude, "ls").status).toBe(0))).toBe(0);
    const refused = call(worktree, claude, "before-tool", claude.probe.write(worktree.path("src/b.ts"), HEX));
    expect([refused.status, refused.stderr]).toEqual([2, expect.stringContaining("no-hex-color")]);
  });

  it.each(CLIENTS)("with no install, lets $id work and says so at session start", (client) => {
    const large = client.probe.write(clone.path("a.ts"), HEX.repeat(20_000));
    const silence = client.id === "cursor" ? "{}\n" : "";
    expect(call(clone, client, "before-tool", large)).toEqual({ status: 0, stdout: silence, stderr: "" });
    const { status, stdout } = call(clone, client, "session-start");
    const brief = client.probe.briefPath.reduce((value, key) => value[key], JSON.parse(stdout));
    expect([status, brief]).toEqual([0, expect.stringContaining("guards are off")]);
  });

  function cloneWithInstall() {
    const fresh = openProject(createTemporaryFolder());
    project.git("clone", "-q", ".", fresh.root);
    fresh.link("guardlint", PACKAGE_ROOT);
    return fresh;
  }

  it("gives a teammate's fresh clone its pre-push hook at session start, and says so once", async () => {
    const fresh = cloneWithInstall();
    expect(JSON.parse(call(fresh, claude, "session-start").stdout).systemMessage).toContain(
      "no pre-push hook",
    );
    expect(await completeCheckout(requireRepository(fresh.root))).toEqual([]);
    expect(fresh.git("status", "--porcelain")).toBe("");
    fresh.commit({ "src/new.ts": HEX });
    const { status, stdout } = fresh.run("git", ["push", "origin", "HEAD:topic"]);
    expect([status, stdout]).toEqual([1, expect.stringContaining("no-hex-color")]);
  });

  it("leaves a teammate's own pre-push hook alone, and tells them and their agent until init extends it", async () => {
    const fresh = cloneWithInstall();
    fresh.write({ ".git/hooks/pre-push": "#!/bin/sh\n" });
    fresh.run("chmod", ["+x", ".git/hooks/pre-push"]);
    const { systemMessage, hookSpecificOutput } = JSON.parse(call(fresh, claude, "session-start").stdout);
    for (const text of [systemMessage, hookSpecificOutput.additionalContext])
      expect(text).toMatch(/pre-push check is off: .*pre-push does not run .* Run `npx guardlint init`/);
    await init(fresh);
    expect(await completeCheckout(requireRepository(fresh.root))).toEqual([]);
    expect(fresh.git("status", "--porcelain")).toBe("");
  });

  it("lets work go on and says so with an install that is half done", () => {
    const broken = openProject(createTemporaryFolder());
    project.git("clone", "-q", ".", broken.root);
    broken.write({
      "node_modules/guardlint/package.json": { bin: { guardlint: "cli.cjs" } },
      "node_modules/guardlint/cli.cjs": 'require("./absent.cjs");',
    });
    expect(runShell(broken, claude, SKIP_HOOKS).status).toBe(0);
    expect(call(broken, claude, "session-start").stdout).toContain("could not start");
  });
});

it("finds an app in a sub-folder of the repository", async () => {
  const project = createQuickProject({
    "package.json": null,
    "mobile/package.json": { devDependencies: { guardlint: "*" } },
  });
  fs.renameSync(project.path("node_modules"), project.path("mobile/node_modules"));
  expect(fs.realpathSync(project.path("mobile/node_modules/guardlint"))).toBe(fs.realpathSync(PACKAGE_ROOT));
  await init(project);
  expect(["mobile/eslint.config.mjs", "mobile/.claude/settings.json"].filter(project.exists)).toHaveLength(2);
  for (const cwd of [".", "mobile"]) expect(runShell(project, claude, SKIP_HOOKS, { cwd }).status).toBe(2);
});

describe.each([
  ["this version", undefined],
  ["0.1.0", openProject(PACKAGE_ROOT).read("test/cases/launcher-0.1.0.txt")],
])("the launcher of %s", (_name, text) => {
  let project;
  beforeAll(async () => {
    project = createQuickProject({ "step.sh": 'echo "$CI,$GIT_DIR,$1"; exit 3' });
    await init(project);
    if (text) project.write({ [LAUNCHER_FILE]: text });
  });
  const run = (command, options) => project.run("sh", ["-c", throughLauncher(command)], options);

  it("starts the hook and the commands", () => {
    expect(runShell(project, claude, SKIP_HOOKS).stderr).toContain("Blocked by guardlint (hook-bypass)");
    expect(runShell(project, claude, "ls")).toEqual({ status: 0, stdout: "", stderr: "" });
    expect(run("guardlint check --pre-push", { input: "?" })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("Line 1 of the input"),
    });
  });

  it("runs a pre-push step with CI set and without git's variables, and passes its exit code on", () => {
    const env = { CI: "", GIT_DIR: ".git" };
    expect(run("sh step.sh x", { env })).toMatchObject({ status: 3, stdout: "true,,x\n" });
  });
});
