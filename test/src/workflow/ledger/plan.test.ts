import { describe, expect, it } from "vitest";
import { resolveSelection } from "../../../../src/workflow/ledger/select.ts";
import { getLedgerStats } from "../../../../src/workflow/ledger/stats.ts";
import { createTicket, LEDGER, PRD, TICKET, toPrd, TWO_TASKS } from "./support.ts";

describe("ledger new", () => {
  it("writes the documented fields, and the same bytes when run again", async () => {
    const project = await createTicket(["T1 | Log in | `src/auth/` | `true` |"]);
    const first = project.read(LEDGER);
    await project.plan();
    expect(project.read(LEDGER)).toBe(first);
    expect(project.ledger()).toEqual({
      version: 1,
      ticket: TICKET,
      prd: PRD,
      depends_on: [],
      created_at: expect.any(String),
      lead_time_ms: null,
      active_elapsed_ms: 0,
      tasks: [
        {
          id: "T1",
          title: "Log in",
          scope_paths: ["src/auth/"],
          verification_actions: ["true"],
          depends_on: [],
          passes: false,
          retries: 0,
          status: "todo",
          risk: "seam",
          started_at: null,
          completed_at: null,
          elapsed_ms: null,
          verification_ms: 0,
        },
      ],
    });
  });

  it("warns of source without tests", async () => {
    const scopes = [
      "`src/a.ts`",
      "`src/b/`",
      "`src/a.ts` `test/`",
      "`src/a.{ts,test.ts}`",
      "`docs/` `a.json`",
      "`lib/`",
    ];
    const project = await createTicket(
      scopes.map((scope, index) => `T${index} | x | ${scope} | \`npm test\` |`),
      { "lib/a.test.ts": "" },
    );
    expect((await project.plan()).warnings).toEqual([
      `${PRD}:5: T0 has source paths in its scope, but no test paths.`,
      `${PRD}:6: T1 has source paths in its scope, but no test paths.`,
    ]);
  });

  it("warns of each action that cannot fail", async () => {
    const project = await createTicket(["T1 | a | `a.json` | `tsc` `npm test \\|\\| true` |"]);
    expect((await project.plan()).warnings).toEqual([
      expect.stringContaining(`${PRD}:5: T1's verification \`npm test || true\` cannot fail`),
    ]);
  });

  it("is refused once work has begun, also after the ledger is removed", async () => {
    const project = await createTicket();
    await project.work();
    await expect(project.plan()).rejects.toThrow("has begun");
    project.write({ [LEDGER]: null, [PRD]: toPrd(["T1 | Sum | `**` | `true` |"]) });
    await expect(project.plan()).rejects.toThrow("guardlint ledger amend SHOP-12");
    expect(project.exists(LEDGER)).toBe(false);
  });

  it.each([
    ["{ half", "is not valid JSON"],
    ['{ "version": 2 }', "Upgrade guardlint"],
    ['{ "accounts": [] }', '"ticket" is missing'],
  ])("never overwrites %s", async (text, message) => {
    const project = await createTicket();
    project.write({ [LEDGER]: text });
    for (const command of [project.plan, project.amend, project.work, project.verify]) {
      await expect(command()).rejects.toThrow(message);
    }
    expect(project.read(LEDGER)).toBe(text);
  });
});

describe("opening a ledger", () => {
  it("takes one with only the documented fields, and keeps fields that it does not know", async () => {
    const project = await createTicket();
    const task = {
      id: "A",
      title: "a",
      scope_paths: ["src"],
      verification_actions: ["true"],
      passes: false,
      retries: 0,
    };
    const state = {
      status: "todo",
      risk: "interior",
      started_at: null,
      completed_at: null,
      elapsed_ms: 0,
      verification_ms: 0,
    };
    const tasks = [{ ...task, ...state, owner: "Kim" }];
    project.write({
      [LEDGER]: { ticket: TICKET, depends_on: [], lead_time_ms: 0, active_elapsed_ms: 0, tasks },
    });
    await project.work();
    await project.verify();
    expect(project.status()).toMatchObject({ finished: false, tasks: [{ passes: true, owner: "Kim" }] });
  });

  it("refuses a lowered risk, which amend computes again", async () => {
    const project = await createTicket(["T1 | Log in | `src/auth/` | `true` |"]);
    project.forge((ledger) => (ledger.tasks[0].risk = "interior"));
    expect(project.status).toThrow('the risk of T1 is "interior"');
    await expect(project.verify()).rejects.toThrow("Risk is computed");
    await project.amend();
    expect(project.status().tasks[0].risk).toBe("seam");
  });

  it("refuses it in a finished ledger too, but does not hold that to a later seam", async () => {
    const project = await createTicket([
      "T1 | Log in | `src/auth/` | `true` |",
      "T2 | Sum | `src/cart/` | `true` |",
    ]);
    for (const task of ["T1", "T2"]) await project.work(task).then(() => project.verify());
    await project.finish();
    project.write({ "guardlint.config.json": { ledger: { seams: ["src/auth/", "src/cart/"] } } });
    expect(project.status().tasks.map(({ risk }) => risk)).toEqual(["seam", "interior"]);
    expect(getLedgerStats(project.workspace()).problems).toEqual([]);

    project.forge((ledger) => (ledger.tasks[0].risk = "interior"));
    expect(project.status).toThrow('the risk of T1 is "interior"');
    expect(getLedgerStats(project.workspace()).problems).toEqual([expect.stringContaining("risk of T1")]);
    project.write({ [PRD]: toPrd(["T2 | Sum | `src/cart/` | `true` |"]) });
    await project.amend();
    expect(project.status()).toMatchObject({
      finished: true,
      tasks: [{ id: "T2" }, { id: "T1", risk: "seam" }],
    });
  });

  it("refuses actions that were changed after work began", async () => {
    const project = await createTicket();
    await project.work();
    project.forge((ledger) => (ledger.tasks[0].verification_actions = ["true"]));
    await expect(project.verify()).rejects.toThrow("have changed since work on them began");
    await project.amend();
    expect((await project.verify()).passed).toBe(false);
  });
});

describe("ledger amend", () => {
  it("takes changed and added tasks, and keeps progress", async () => {
    const project = await createTicket([...TWO_TASKS, "T3 | Drop | `x` | `true` |"]);
    await project.work();
    await project.verify();
    project.write({ "src/cart/total.ts": "" });
    const { task: done } = await project.verify();
    await project.work("T2");

    project.write({
      [PRD]: toPrd([TWO_TASKS[0], "T2 | Show | `app/` | `true` | T1", "T4 | New | `y` | `true` | T2"]),
    });
    expect(await project.amend()).toMatchObject({ added: ["T4"], changed: ["T2"], removed: ["T3"] });
    expect(project.ledger().tasks).toMatchObject([
      { ...done, passes: true, retries: 1 },
      { id: "T2", status: "doing", scope_paths: ["app/"] },
      { id: "T4", status: "todo" },
    ]);
    expect(await project.judgeWrite("app/new.tsx")).toBe("");
    expect(project.events()).toMatchObject([{ verdict: "bypassed", detail: "ledger amend" }]);
  });

  it("takes a pass back when its task gains an action, and reopens a finished ticket", async () => {
    const project = await createTicket(["T1 | a | `a` | `true` |"]);
    await project.verify();
    await project.finish();
    project.write({ [PRD]: toPrd(["T1 | a | `a` | `true` `false` |"]) });
    await project.amend();
    expect(project.status()).toMatchObject({
      finished: false,
      lead_time_ms: null,
      tasks: [{ passes: false, status: "todo" }],
    });
  });
});

describe("choosing a ticket and a task", () => {
  it("infers what only one thing fits, and lists the choices otherwise", async () => {
    const project = await createTicket(TWO_TASKS, {
      "docs/prd/SHOP-13.md": toPrd(["T1 | a | a | `true` |", "U2 | b | b | `true` |"]),
    });
    await project.plan("SHOP-13");
    const select = (typed) => resolveSelection(project.workspace().repository, typed);
    expect(select({ task: "u2" })).toEqual({ ticket: "SHOP-13", task: "u2" });
    expect(select({ task: "shop-13" })).toEqual({ ticket: "SHOP-13" });
    expect(select({ task: "SHOP-13/T1" })).toEqual({ ticket: "SHOP-13", task: "T1" });
    expect(() => select({ task: "T1" })).toThrow("Several tickets fit: SHOP-12, SHOP-13.");
    expect(() => select({ task: "T9" })).toThrow("No ledger has a task T9.");
    expect(() => select({ ticket: "../x" })).toThrow("cannot name a ticket");
    project.git("checkout", "-qb", "feat/shop-13-coupons");
    expect(select({ task: "T1" })).toEqual({ ticket: "SHOP-13", task: "T1" });
  });

  it("holds back a task until what it depends on is done", async () => {
    const project = await createTicket(TWO_TASKS, {
      "docs/prd/SHOP-13.md": `Depends on: SHOP-12\n\n${toPrd(["U1 | a | a | `true` |"])}`,
    });
    await project.plan("SHOP-13");
    await expect(project.work("T2")).rejects.toThrow("T2 depends on T1");
    await expect(project.verify("T2")).rejects.toThrow("T2 depends on T1");
    await expect(project.work("U1")).rejects.toThrow("SHOP-13 depends on SHOP-12");
  });

  it("does not let another ticket replace a task under way", async () => {
    const project = await createTicket();
    await project.work();
    project.write({ "docs/prd/WIDE-1.md": toPrd(["W1 | a | `**` | `true` |"]) });
    await project.plan("WIDE-1");
    await expect(project.work("W1")).rejects.toThrow("T1 of SHOP-12 is under way");
  });
});
