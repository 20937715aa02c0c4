import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { getLedgerStats } from "../../../../src/workflow/ledger/stats.ts";
import { getActiveElapsed } from "../../../../src/workflow/ledger/time.ts";
import { createProject } from "../../../support/project.ts";
import {
  copiesOf,
  createTicket,
  LEDGER,
  openWorkflow,
  OUTCOMES,
  PRD,
  TICKET,
  toPrd,
  TWO_TASKS,
} from "./support.ts";

const HANDOFF = `docs/handoff/${TICKET}.md`;
const TOTAL = { "src/cart/total.ts": "export const total = 1;\n" };

const startTask = copiesOf(async (rows, files) => {
  const project = await createTicket(rows, files);
  await project.work();
  project.write(TOTAL);
  return project;
});

describe("ledger verify", () => {
  it("counts a failure as a retry, then passes, and logs both", async () => {
    const project = await createTicket();
    await project.work();
    expect((await project.verify()).task).toMatchObject({
      passes: false,
      retries: 1,
      status: "doing",
      elapsed_ms: null,
    });
    project.write(TOTAL);
    const { task } = await project.verify();
    expect(task).toMatchObject({ passes: true, retries: 1, status: "done" });
    expect(task.elapsed_ms).toBe(Date.parse(task.completed_at) - Date.parse(task.started_at));
    expect(project.ledger().active_elapsed_ms).toBe(task.elapsed_ms);
    const outcomes = project.outcomes();
    expect(outcomes).toMatchObject([
      { ticket: TICKET, task: "T1", passed: false, actions: [{ exit_code: 1 }] },
      { ticket: TICKET, task: "T1", passed: true, actions: [{ exit_code: 0 }] },
    ]);
    expect(task.verification_ms).toBe(
      outcomes[0].actions[0].duration_ms + outcomes[1].actions[0].duration_ms,
    );
  });

  it.each(["`true` `false`", "`no-such-program`", "`kill -9 $$`"])("does not pass on %s", async (actions) => {
    const project = await startTask([`T1 | a | src/cart | ${actions} |`]);
    expect((await project.verify()).passed).toBe(false);
  });

  it("marks a task that was never picked up, and invents no time", async () => {
    const project = await createTicket();
    project.write(TOTAL);
    expect((await project.verify()).task).toMatchObject({
      passes: true,
      irregular: true,
      started_at: null,
      elapsed_ms: null,
    });
    project.write({ "src/other.ts": "changed" });
    expect((await project.verify("T2")).outOfScope).toEqual(["src/other.ts"]);
  });

  it("shows a pass as stale while its scope differs, and takes it back when it fails", async () => {
    const project = await startTask();
    await project.verify();
    const isStale = () => project.status().tasks[0].stale;
    project.commit({ "src/other.ts": "changed" });
    expect(isStale()).toBe(false);
    project.write({ "src/cart/tax.ts": "" });
    expect(isStale()).toBe(true);
    expect((await project.verify("T1")).passed).toBe(true);
    expect(isStale()).toBe(false);
    project.write({ "src/cart/total.ts": null });
    expect((await project.verify("T1")).task).toMatchObject({ passes: false, status: "todo" });
  });

  it("raises the risk when the scope comes to hold a seam", async () => {
    const project = await startTask();
    project.write({ "src/cart/api/client.ts": "" });
    expect((await project.verify()).task.risk).toBe("seam");
  });

  it("goes on after a torn line", async () => {
    const project = await startTask();
    project.write({ [OUTCOMES]: '{"version":1,"ti' });
    await project.verify();
    expect(project.status().tasks[0]).toMatchObject({ passes: true, unproven: false });
  });

  it("works before the first commit", async () => {
    const project = openWorkflow(createProject({ [PRD]: toPrd(TWO_TASKS) }, { git: false }).root);
    project.git("init", "-q");
    await project.plan();
    await project.work();
    project.write(TOTAL);
    expect((await project.verify()).passed).toBe(true);
  });
});

describe("changes outside the scope", () => {
  const ODD = 'src/장바구니 "a"\n.ts';
  it.each([
    ["an edit", (project) => project.write({ "src/other.ts": "changed" }), ["src/other.ts"]],
    ["a new file with an odd name", (project) => project.write({ [ODD]: "" }), [ODD]],
    ["a deletion", (project) => project.write({ "src/other.ts": null }), ["src/other.ts"]],
    ["a commit", (project) => project.commit({ "src/other.ts": "changed" }), ["src/other.ts"]],
    ["a move into the scope", (project) => project.git("mv", "src/other.ts", "src/cart/"), ["src/other.ts"]],
    ["a link", (project) => fs.symlinkSync("nowhere", project.path("link")), ["link"]],
    [
      "another task's file",
      (project) => project.write({ "app/(tabs)/[id].tsx": "" }),
      ["app/(tabs)/[id].tsx"],
    ],
    [
      "saved output, and a write of ours that was killed",
      (project) =>
        project.write({
          "test.log": "",
          "src/test-output.txt": "",
          "results.json": "",
          ".guardlint-1-a.tmp": "",
        }),
      [],
    ],
    ["saved output that was committed", (project) => project.commit({ "test.log": "" }), ["test.log"]],
    [
      "the workflow's own files",
      (project) =>
        project.write({
          "docs/notes/a.md": "",
          "CLAUDE.md": "",
          "apps/a/yarn.lock": "",
          "node_modules/a.js": "",
        }),
      [],
    ],
  ])("after %s", async (_, change, expected) => {
    const project = await startTask();
    change(project);
    await project.work("T1");
    expect(await project.verify()).toMatchObject({ outOfScope: expected, passed: expected.length === 0 });
  });

  it("count from the pick-up", async () => {
    const project = await createTicket();
    project.write({ "src/other.ts": "dirty before", "draft.txt": "mine" });
    await project.work();
    project.commit({ ...TOTAL, "draft.txt": "changed again" });
    expect((await project.verify()).outOfScope).toEqual(["draft.txt"]);
  });

  it("leave out a leftover of ours that has gone since, and saved output keeps no ticket open", async () => {
    const project = await createTicket(["T1 | a | a | `echo x > test.log` |"]);
    project.write({ ".claude/rules/.guardlint-1-a.tmp": "" });
    await project.work();
    project.write({ ".claude": null });
    expect((await project.verify()).passed).toBe(true);
    expect((await project.finish()).ledger.finished_at).toBeDefined();
  });

  it("include what an action writes", async () => {
    const project = await startTask(["T1 | a | src/cart | `echo x > src/other.ts` |"]);
    expect((await project.verify()).outOfScope).toEqual(["src/other.ts"]);
  });

  it("leave out what a rebase brought", async () => {
    const project = await createTicket();
    project.commit();
    project.git("checkout", "-qb", TICKET);
    await project.work();
    project.commit(TOTAL);
    project.git("checkout", "-q", "main");
    project.commit({ "src/other.ts": "upstream", "src/more.ts": "upstream" });
    project.git("rebase", "-q", "main", TICKET);
    project.write({ "src/more.ts": "mine" });
    expect((await project.verify()).outOfScope).toEqual(["src/more.ts"]);
  });
});

describe("ledger finish", () => {
  const completeTasks = copiesOf(async () => {
    const count = "`echo run >> .git/runs`";
    const project = await startTask([
      `T1 | a | src/cart | ${count} \`test -f src/cart/total.ts\` |`,
      `T2 | b | src/auth | ${count} |`,
    ]);
    await project.verify();
    await project.work();
    await project.verify();
    return project;
  });

  it("needs every task done and a clean tree", async () => {
    await expect((await createTicket()).finish()).rejects.toThrow("not done: T1, T2");
    await expect((await completeTasks()).finish()).rejects.toThrow("uncommitted changes: src/cart/total.ts");
  });

  it("waits until a rebase is over", async () => {
    const project = await completeTasks();
    project.git("add", "-A");
    project.git("commit", "-qm", "Sum");
    project.git("-c", "sequence.editor=echo break >>", "rebase", "-qi", "HEAD~");
    await expect(project.finish()).rejects.toThrow("`git rebase` is in progress");
    project.git("rebase", "--continue");
    expect((await project.finish()).ledger.finished_at).toBeDefined();
  });

  it("runs each distinct action once, and commits only the ledger and the handoff note", async () => {
    const project = await completeTasks();
    project.git("add", "src");
    project.git("commit", "-qm", "Sum");
    const { ledger } = await project.finish();
    expect(project.read(".git/runs")).toBe("run\n".repeat(3));
    expect(ledger.lead_time_ms).toBeGreaterThanOrEqual(ledger.active_elapsed_ms);
    expect(project.git("show", "--name-only", "--format=").split("\n")).toEqual([
      HANDOFF,
      "docs/ledger/.gitattributes",
      LEDGER,
      OUTCOMES,
    ]);
    expect(project.git("status", "--porcelain", "-uall")).toBe("");
    expect(project.read(HANDOFF)).toContain("| T2 | b | seam | 0 |");
    expect(await project.judgeWrite("src/other.ts")).toBe("");

    const head = project.git("rev-parse", "HEAD");
    expect((await project.finish()).ledger).toEqual(ledger);
    expect(project.git("rev-parse", "HEAD")).toBe(head);
    project.write({ [HANDOFF]: "Mine." });
    await project.finish();
    expect(project.git("show", `HEAD:${HANDOFF}`)).toBe("Mine.");
  });

  it.each([
    ["git ignores", { ".git/info/exclude": "docs/handoff/\n" }],
    ["a commit hook refuses", { ".git/hooks/pre-commit": "! git diff --cached --name-only | grep md$\n" }],
  ])("finishes with a warning when %s the handoff note", async (_, files) => {
    const project = await completeTasks();
    project.commit(files);
    fs.chmodSync(project.path(Object.keys(files)[0]), 0o755);
    expect((await project.finish()).warnings).toEqual([
      expect.stringContaining(`${HANDOFF} is not committed`),
    ]);
    expect(project.git("show", "--name-only", "--format=")).toBe(LEDGER);
    expect(project.read(HANDOFF)).toContain("- `echo run >> .git/runs` (cannot fail)");
  });

  it("gets a forged pass nowhere", async () => {
    const project = await createTicket();
    project.forge(({ tasks }) =>
      tasks.forEach((task) => Object.assign(task, { passes: true, status: "done" })),
    );
    expect(project.status().tasks[0].unproven).toBe(true);
    const head = project.git("rev-parse", "HEAD");
    await expect(project.finish()).rejects.toThrow("No verification ever passed for T1");
    expect(project.git("rev-parse", "HEAD")).toBe(head);
    expect(project.ledger()).toMatchObject({ lead_time_ms: null, tasks: [{ passes: false }, {}] });
    expect((await project.work()).task.id).toBe("T1");
  });

  it("stays open when a commit hook refuses", async () => {
    const project = await completeTasks();
    project.commit();
    const before = project.read(LEDGER);
    fs.writeFileSync(project.path(".git/hooks/pre-commit"), "#!/bin/sh\necho no >&2; exit 1\n", {
      mode: 0o755,
    });
    await expect(project.finish()).rejects.toThrow("could not be committed. git commit failed: no");
    expect(project.read(LEDGER)).toBe(before);
    expect(project.git("status", "--porcelain")).toBe("");
  });
});

describe("outcomes and statistics", () => {
  it.each(["merge", "rebase"])("two branches' outcomes %s without a conflict", async (command) => {
    const prds = { "docs/prd/B-1.md": toPrd(["T1 | b | src/auth | `test -f src/auth/a.ts` |"]) };
    const project = openWorkflow(
      createProject({ ...prds, "docs/prd/A-1.md": toPrd(["T1 | a | a | `true` |"]) }).root,
    );
    for (const ticket of ["A-1", "B-1"]) {
      project.git("checkout", "-qb", ticket, "main");
      await project.plan(ticket);
      await project.work();
      await project.verify();
      project.commit();
    }
    project.git(command, "A-1");
    expect(
      project
        .outcomes()
        .map(({ ticket }) => ticket)
        .sort(),
    ).toEqual(["A-1", "B-1"]);
    expect(getLedgerStats(project.workspace()).by_risk).toEqual({
      seam: { tasks: 1, retried: 1, retries: 1, retry_rate: 1 },
      interior: { tasks: 1, retried: 0, retries: 0, retry_rate: 0 },
    });
  });

  it("counts the time of tasks that were open side by side once", () => {
    const toTask = (start, end) => ({
      started_at: new Date(start).toISOString(),
      completed_at: new Date(end).toISOString(),
      elapsed_ms: end - start,
    });
    expect(getActiveElapsed([toTask(0, 100), toTask(20, 40), toTask(90, 150), toTask(500, 510)])).toBe(160);
  });
});
