import fs from "node:fs";
import path from "node:path";
import { describe, expect, it, vi } from "vitest";
import { allowed, blocked, CLEAN, HEX, INVARIANT } from "../../../support/edits.ts";
import { createProject, createTemporaryFolder, PACKAGE_ROOT } from "../../../support/project.ts";

/** The config records each process that loads it. */
const CONFIG = `import fs from "node:fs";
import guardlint from "guardlint";
import rules from "./shared/rules.js";
fs.appendFileSync(new URL(".git/loads", import.meta.url), process.pid + " " + process.argv[1] + "\\n");
export default [...guardlint.configs.recommended, { rules }];`;

function setUp(files = {}, options = undefined) {
  const project = createProject(
    { "eslint.config.js": CONFIG, "shared/rules.js": "export default {};", ...files },
    options,
  );
  // A short folder of its own keeps this worker's socket apart from those of other tests.
  const env = { TMPDIR: createTemporaryFolder() };
  const listLoads = () => (project.exists(".git/loads") ? project.read(".git/loads").trim().split("\n") : []);
  const listWorkers = () =>
    listLoads()
      .filter((line) => line.endsWith("worker.cjs"))
      .map((line) => parseInt(line));
  const write = (text, more = {}) => project.hookWrite("src/a.tsx", text, { env: { ...env, ...more } });
  const startWrite = (content) => {
    const tool_input = { file_path: project.path("src/a.tsx"), content };
    const input = JSON.stringify({
      hook_event_name: "PreToolUse",
      cwd: project.root,
      tool_name: "Write",
      tool_input,
    });
    return project.start(["hook"], { env, input }).done;
  };
  return { project, env, listWorkers, write, startWrite };
}

function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // Where nothing reaps orphans, one that has ended lingers as a zombie.
    return !fs.existsSync("/proc") || !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 100 });

it("serves many edits from one process, on a socket that only its user can open, and leaves with its worktree", async () => {
  const { project, env, listWorkers, write } = setUp({}, { name: `${"깊은 폴더/".repeat(12)}app` });
  expect(write(HEX)).toMatchObject(blocked("#ff0000"));
  expect(write(CLEAN)).toMatchObject(allowed);
  const workers = listWorkers();
  expect(workers).toHaveLength(1);
  expect(fs.statSync(path.join(env.TMPDIR, `guardlint-${process.getuid()}`)).mode & 0o077).toBe(0);

  fs.rmSync(project.root, { recursive: true });
  await eventually(() => expect(isRunning(workers[0])).toBe(false));
});

it("is started once and loads the config at session start, before any edit", async () => {
  const { project, env, listWorkers, write } = setUp();
  // A second worker may leave before it loads the config, so each start is recorded.
  project.write({
    "starts.cjs": `require("fs").appendFileSync(__dirname + "/.git/starts", process.argv[1] + "\\n");`,
  });
  const NODE_OPTIONS = `--require ${JSON.stringify(project.path("starts.cjs"))}`;
  project.hook({ hook_event_name: "SessionStart", source: "startup" }, { env: { ...env, NODE_OPTIONS } });
  await eventually(() => expect(listWorkers()).toHaveLength(1));
  expect(write(HEX)).toMatchObject(blocked("#ff0000"));
  expect(listWorkers()).toHaveLength(1);
  expect(project.read(".git/starts").match(/worker\.cjs/g)).toHaveLength(1);
});

it("gives way after a config that could not load, so that the module it missed is found", () => {
  const { project, write } = setUp({ "shared/rules.js": 'export { default } from "./later.js";' });
  expect(write(HEX)).toMatchObject({ status: 0, stdout: expect.stringContaining("Could not load") });
  project.write({ "shared/later.js": "export default {};" });
  expect(write(HEX)).toMatchObject(blocked("#ff0000"));
});

it("is not started with GUARDLINT_NO_WORKER=1, or where other users could reach its socket", () => {
  const { env, listWorkers, write } = setUp();
  expect(write(HEX, { GUARDLINT_NO_WORKER: "1" })).toMatchObject(blocked("#ff0000"));
  const folder = path.join(env.TMPDIR, `guardlint-${process.getuid()}`);
  fs.mkdirSync(folder, { recursive: true });
  fs.chmodSync(folder, 0o777);
  expect(write(HEX)).toMatchObject(blocked("#ff0000"));
  expect(listWorkers()).toEqual([]);
});

it("notices a changed glossary, token file and base without a restart", () => {
  const { project, listWorkers, write } = setUp({ "src/a.tsx": INVARIANT });
  const withInvariant = project.git("rev-parse", "HEAD");
  project.commit({ "src/a.tsx": CLEAN });
  const screen = "export const A = () => <p>Join the waitlist</p>;";
  expect(write(screen)).toMatchObject(allowed);

  project.write({
    ".claude/rules/domain-terms.md": "| Banned | Use instead |\n|-|-|\n| waitlist | queue |",
    "src/theme/tokens.ts": 'export const colors = { danger: "#ff0000" };',
  });
  expect(write(screen)).toMatchObject(blocked("queue"));
  expect(write(HEX)).toMatchObject(blocked("colors.danger"));
  expect(write(screen.replace("waitlist", "list"), { GUARDLINT_BASE: "no-such-branch" }).status).toBe(0);
  expect(project.events().at(-1)).toMatchObject({
    verdict: "error",
    detail: expect.stringContaining("no-such-branch"),
  });
  // Only the named base holds the invariant, so only against it is a file without one at fault.
  project.write({ "src/a.tsx": null });
  expect(write(CLEAN, { GUARDLINT_BASE: withInvariant })).toMatchObject(blocked("whole cents"));
  expect(write(CLEAN)).toMatchObject({ ...allowed, stdout: "" });
  expect(listWorkers()).toHaveLength(1);
});

it("restarts when a file that the config imports, or the lock file, changes", () => {
  const { project, listWorkers, write } = setUp();
  expect(write(HEX).status).toBe(2);
  project.write({ "shared/rules.js": 'export default { "guardlint/no-hex-color": "off" };' });
  expect(write(HEX)).toMatchObject(allowed);
  project.write({ "package-lock.json": "{}" });
  write(HEX);
  expect(listWorkers()).toHaveLength(3);
});

it("gives way to an upgraded package", () => {
  const { project, env, listWorkers } = setUp();
  const installed = project.path("node_modules/guardlint");
  fs.rmSync(installed);
  for (const name of ["dist", "package.json"])
    fs.cpSync(path.join(PACKAGE_ROOT, name), path.join(installed, name), { recursive: true });
  fs.symlinkSync(path.join(PACKAGE_ROOT, "node_modules"), path.join(installed, "node_modules"));
  const tool_input = { file_path: project.path("a.ts"), content: HEX };
  const input = JSON.stringify({
    hook_event_name: "PreToolUse",
    cwd: project.root,
    tool_name: "Write",
    tool_input,
  });
  const write = () =>
    project.run(process.execPath, [path.join(installed, "dist/cli/guardlint.cjs"), "hook"], { env, input });

  expect(write().status).toBe(2);
  fs.appendFileSync(path.join(installed, "dist/cli/worker.cjs"), "\n// A new release.\n");
  expect(write().status).toBe(2);
  expect(listWorkers()).toHaveLength(2);
});

describe("the verdict is the same", () => {
  it("after a kill that leaves a stale socket", async () => {
    const { listWorkers, write } = setUp();
    write(CLEAN);
    process.kill(listWorkers()[0], "SIGKILL");
    await eventually(() => expect(isRunning(listWorkers()[0])).toBe(false));
    expect(write(HEX)).toMatchObject(blocked("#ff0000"));
    expect(listWorkers()).toHaveLength(2);
  });

  it("when it dies in the middle of a request", () => {
    const die = 'if (process.argv[1].endsWith("worker.cjs")) process.kill(process.pid, "SIGKILL");';
    expect(setUp({ "shared/rules.js": `${die} export default {};` }).write(HEX)).toMatchObject(
      blocked("#ff0000"),
    );
  });

  it("when it is stuck, and the next call gets a new one", () => {
    const { listWorkers, write } = setUp();
    write(CLEAN);
    const [stuck] = listWorkers();
    process.kill(stuck, "SIGSTOP");
    try {
      expect(write(HEX)).toMatchObject(blocked("#ff0000"));
      expect(write(HEX)).toMatchObject(blocked("#ff0000"));
      expect(listWorkers()).toHaveLength(2);
    } finally {
      process.kill(stuck, "SIGKILL");
    }
  });

  it("for twenty hooks that race to start it, and one worker stays", async () => {
    const { listWorkers, startWrite } = setUp();
    const texts = Array.from({ length: 20 }, (_, index) => (index % 2 ? HEX : CLEAN));
    const answers = await Promise.all(texts.map(startWrite));
    expect(answers.map(({ status }) => status)).toEqual(texts.map((text) => (text === HEX ? 2 : 0)));
    await startWrite(CLEAN);
    await eventually(() => expect(listWorkers().filter(isRunning)).toHaveLength(1));
  });
});
