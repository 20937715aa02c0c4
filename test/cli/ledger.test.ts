import { describe, expect, it } from "vitest";
import {
  createTicket,
  createWorkflow,
  LEDGER,
  PRD,
  toPrd,
  TWO_TASKS,
} from "../src/workflow/ledger/support.ts";
import { isRunning } from "../src/platform/process/support.ts";

const WAIT = { timeout: 60_000, interval: 20 };

describe("guardlint ledger", () => {
  it("works from a sub-folder, with exit 1 for a closed gate and 2 for wrong use", () => {
    const project = createWorkflow({
      [PRD]: `\uFEFF${toPrd(TWO_TASKS)}`,
      "docs/prd/BAD-1.md": toPrd(["T1 | a | a | |"]),
      "src/a.ts": "",
    });
    const run = (...args) => project.guardlint(["ledger", ...args], { cwd: "src" });
    expect(run("status", "--json")).toMatchObject({ status: 0, stdout: "[]\n" });
    expect(run("new", "docs/prd/BAD-1.md")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("BAD-1.md:5: T1 has no verification"),
    });
    expect(run("new", `../${PRD}`)).toMatchObject({ status: 0, stderr: expect.stringContaining("warning:") });
    expect(run("work", "T2").status).toBe(1);
    expect(run("work", "T9").status).toBe(2);
    expect(run("work", "SHOP-12", "T1").stdout).toContain("Scope:  src/cart/");
    expect(run("new", PRD).status).toBe(2);
    expect(run("finish").status).toBe(1);
    project.write({ "src/cart/total.ts": "" });
    expect(JSON.parse(run("verify", "--json").stdout)).toMatchObject({ id: "T1", passes: true });
    project.write({ "src/cart/total.ts": "changed" });
    expect(run("status").stdout).toMatch(/T1 +done \(stale\)/);
    expect(run("stats").stdout).toMatch(/Lead time +Active time +Verification time[^]*interior +1 +0 +0%/);
  });

  it("fails an action that runs past --timeout", async () => {
    const project = await createTicket(["T1 | a | a | `sleep 600` |"]);
    const { status, stderr } = project.guardlint(["ledger", "verify", "--timeout", "100ms"]);
    expect([status, stderr]).toEqual([1, expect.stringContaining("timed out")]);
    expect(project.outcomes()).toMatchObject([
      { passed: false, actions: [{ timed_out: true, exit_code: null }] },
    ]);
  });
});

describe("a killed verify", () => {
  it.each(["SIGKILL", "SIGTERM", "SIGINT"])(
    "leaves the ledger as it was, and no process, after %s",
    async (signal) => {
      const project = await createTicket(["T1 | a | a | `true` `sleep 600 & echo $! > .git/pid; wait` |"]);
      await project.work();
      const before = project.read(LEDGER);
      const { child, done } = project.start(["ledger", "verify"]);
      await expect.poll(() => project.exists(".git/pid") && project.read(".git/pid"), WAIT).toMatch(/\n/);
      child.kill(signal);
      expect((await done).status).toBeNull();
      await expect.poll(() => isRunning(project.read(".git/pid")), WAIT).toBe(false);
      expect(project.read(LEDGER)).toBe(before);
    },
  );

  /** Preloaded into the CLI, it keeps what a SIGKILL would leave right before each change to the disk, and at the end. */
  const WITNESS = `const fs = require("node:fs");
const { appendFileSync } = fs;
const read = (file) => fs.readFileSync(file, "utf8");
let isKeeping = false;
function keep() {
  if (isKeeping) return;
  isKeeping = true;
  const files = [".git/guardlint", "docs/ledger"]
    .flatMap((folder) => fs.readdirSync(folder, { recursive: true }).map((name) => folder + "/" + name))
    .filter((file) => fs.statSync(file).isFile());
  appendFileSync(".git/states", JSON.stringify(Object.fromEntries(files.map((file) => [file, read(file)]))) + "\\n");
  isKeeping = false;
}
for (const name of ["mkdirSync", "rmdirSync", "writeSync", "writeFileSync", "renameSync", "appendFileSync", "rmSync"]) {
  const real = fs[name];
  fs[name] = (...args) => (keep(), real(...args));
}
process.on("exit", keep);`;

  it.each([
    ["true", true],
    ["false", false],
  ])(
    "leaves a valid ledger and no false pass at any write, when the action is `%s`",
    async (action, passes) => {
      const project = await createTicket([`T1 | a | a | \`${action}\` |`], { "witness.cjs": WITNESS });
      await project.work();
      project.guardlint(["ledger", "verify"], { env: { NODE_OPTIONS: "--require ./witness.cjs" } });
      const states = [...new Set(project.read(".git/states").trimEnd().split("\n"))];
      for (const state of states) {
        project.write({ ".git/guardlint": null, "docs/ledger": null, ...JSON.parse(state) });
        const [task] = project.status().tasks;
        expect(task).toMatchObject({ unproven: false, stale: false, status: task.passes ? "done" : "doing" });
        expect(task.passes).toBe(passes && (task.passes || state === states.at(-1)));
      }
      expect(states.length).toBeGreaterThan(6);
    },
  );

  it("takes over the lock that it left", async () => {
    const project = await createTicket(["T1 | a | a | `true` |"]);
    project.run("sh", [
      "-c",
      "mkdir .git/guardlint/workflow.lock && touch -t 202001010000 .git/guardlint/workflow.lock",
    ]);
    expect(project.guardlint(["ledger", "verify"]).status).toBe(0);
  });
});

describe("verifications at once", () => {
  it("lose no attempt, and pass only the task whose action passed", async () => {
    // Each action waits until all four have started, so that they all end together.
    const meet = "echo >> .git/started; until test $(wc -l < .git/started) -ge 4; do sleep 0.02; done";
    const project = await createTicket([`T1 | a | a | \`${meet}\` |`, `T2 | b | b | \`${meet}; false\` |`]);
    await project.work("T1");
    await project.work("T2");
    const runs = ["T1", "T1", "T2", "T2"].map((task) => project.start(["ledger", "verify", task]).done);
    expect((await Promise.all(runs)).map(({ status }) => status)).toEqual([0, 0, 1, 1]);
    const [first, second] = project.status().tasks;
    expect([first, second]).toMatchObject([
      { passes: true, retries: 0, elapsed_ms: Date.parse(first.completed_at) - Date.parse(first.started_at) },
      { passes: false, retries: 2 },
    ]);
    expect(project.outcomes()).toHaveLength(4);
  });

  it("give no pass for actions that were amended meanwhile", async () => {
    const project = await createTicket([
      "T1 | a | a | `touch .git/started; until test -f .git/go; do sleep 0.02; done` |",
    ]);
    const { done } = project.start(["ledger", "verify"]);
    await expect.poll(() => project.exists(".git/started"), WAIT).toBe(true);
    project.write({ [PRD]: toPrd(["T1 | a | a | `false` |"]) });
    await project.amend();
    project.write({ ".git/go": "" });
    expect(await done).toMatchObject({ status: 1, stderr: expect.stringContaining("amended") });
    expect(project.ledger().tasks[0].passes).toBe(false);
  });
});
