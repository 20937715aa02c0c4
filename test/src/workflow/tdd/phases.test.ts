import { describe, expect, it } from "vitest";
import plugin from "../../../../configs/plugin.ts";
import { recordSearch } from "../../../../src/workflow/knowledge/search-evidence.ts";
import { advancePhase, beginMaintenance, returnToRed } from "../../../../src/workflow/tdd/advance.ts";
import { readTddState, writeTddState } from "../../../../src/workflow/tdd/state.ts";
import { copiesOf, createTicket, createWorkflow, quiet } from "../ledger/support.ts";

const NOTE = "docs/notes/main.md";
const FINDINGS = "## Past failures\nNone.\n## Library docs\nRead.\n## Anti-patterns\nNone.\n";
const toTests = (...titles) =>
  titles.map((title) => `it("${title}", () => { expect(sum()).toBe(3); });\n`).join("");

/** The commands here stand in for a runner, to be quick. `test/cli/workflow.test.ts` runs vitest. */
const SETTINGS = {
  paths: ["src"],
  testCommand: "test -f src/sum.ts",
  suiteCommand: "test ! -f src/broken.ts",
};

function withPhases(project) {
  const { repository } = project.workspace();
  const getPreset = async () => plugin.configs.recommended;
  return {
    ...project,
    repository,
    phase: () => readTddState(repository).phase,
    setPhase: (phase) => writeTddState(repository, { ...readTddState(repository), phase }),
    next: async () =>
      (await advancePhase(project.workspace(), { progress: quiet, getPreset })).problems.join("\n"),
  };
}

/** Like `copiesOf`, with the helpers for phases. */
function phasedCopiesOf(create) {
  const copy = copiesOf(create);
  return (...args) => copy(...args).then(withPhases);
}

const createTdd = (files = {}, settings = {}) =>
  withPhases(createWorkflow({ "guardlint.config.json": { tdd: { ...SETTINGS, ...settings } }, ...files }));

const reachRed = phasedCopiesOf(async (files, settings) => {
  const project = createTdd(files, settings);
  project.write({ [NOTE]: FINDINGS });
  recordSearch(project.repository);
  await project.next();
  return project;
});

const reachGreen = phasedCopiesOf(async () => {
  const project = await reachRed();
  project.write({ "test/sum.test.ts": toTests("adds"), [NOTE]: `${FINDINGS}- P0: adds\n` });
  await project.next();
  await project.next();
  return project;
});

describe("the tdd-phase guard", () => {
  const project = createTdd({ "src/a.ts": "", "src/a.test.ts": "", "src/__tests__/b.ts": "" });
  const isAllowed = async (file, fields) => (await project.judgeWrite(file, "x", fields)) === "";

  it.each([
    ["PRE-FLIGHT", false, false],
    ["RED", true, false],
    ["AUDIT", true, false],
    ["GREEN", false, true],
    ["REVIEW", true, true],
    ["VALIDATE", false, false],
    ["MAINTENANCE", true, true],
  ])("in %s allows tests: %s, source: %s", async (phase, tests, source) => {
    project.setPhase(phase);
    const files = ["src/a.test.ts", "src/a.ts", NOTE, "scripts/try.ts"];
    expect(await Promise.all(files.map((file) => isAllowed(file)))).toEqual([tests, source, true, true]);
  });

  it("sees shell writes and folders, and names the way on", async () => {
    project.setPhase("GREEN");
    expect(await project.judgeShell("rm -r src/__tests__")).toMatch(
      /^blocked tdd-phase: src\/__tests__\/b.ts .*GREEN.*tdd next.*tdd back/,
    );
    expect(await project.judgeShell("git restore src/a.test.ts")).toBe("");
  });

  it("lets any subagent write source in GREEN but those that write tests, or have no role", async () => {
    project.setPhase("GREEN");
    const writers = ["tdd-implementer", "default", "code-dev"];
    const others = ["tdd-test-writer", "team:tdd-test-auditor", "general-purpose"];
    for (const subagent of [...writers, ...others])
      expect(await isAllowed("src/a.ts", { subagent }), subagent).toBe(writers.includes(subagent));
  });

  it("gives a team's own subagents their roles", async () => {
    const own = createTdd({ "src/a.ts": "" }, { testWriters: ["qa"], implementers: ["code-dev"] });
    own.setPhase("RED");
    expect(await own.judgeShell("cat src/a.ts", { subagent: "qa" })).toContain("which qa does not read");
    expect(await own.judgeWrite("src/a.test.ts", "x", { subagent: "qa" })).toBe("");
    own.setPhase("GREEN");
    expect(await own.judgeWrite("src/a.ts", "x", { subagent: "code-dev" })).toBe("");
    expect(await own.judgeWrite("src/a.ts", "x", { subagent: "reviewer" })).toContain("such as code-dev");
  });

  it.each([
    ["RED", "tdd-test-writer", "cat src/a.ts", true],
    ["RED", "tdd-test-writer", "grep -rn sum .", true],
    ["RED", "tdd-test-writer", "cat src/a.test.ts package.json; grep -r sum src/__tests__; ls src", false],
    ["RED", undefined, "cat src/a.ts", false],
    ["AUDIT", "tdd-test-writer", "cat src/a.ts", false],
  ])("in %s, %s running `%s` is blocked: %s", async (phase, subagent, command, isBlocked) => {
    project.setPhase(phase);
    expect((await project.judgeShell(command, { subagent })).startsWith("blocked tdd-phase")).toBe(isBlocked);
  });
});

describe("the evidence for each phase", () => {
  it("PRE-FLIGHT needs the three topics and a search", async () => {
    const project = createTdd();
    expect(await project.next()).toMatch(/Write docs\/notes\/main\.md.*\n.*docs search/);
    project.write({ [NOTE]: FINDINGS.replace("Read.", "<!-- later -->") });
    recordSearch(project.repository);
    expect(await project.next()).toBe(
      'Write docs/notes/main.md, with what you found under "## Library docs".',
    );
    project.write({ [NOTE]: FINDINGS });
    expect([await project.next(), project.phase()]).toEqual(["", "RED"]);
  });

  it("PRE-FLIGHT asks for no search where there can be none", async () => {
    const project = createTdd({ [NOTE]: FINDINGS });
    project.write({ ".git/guardlint/docs.db": "not a database, and long enough to be read as one" });
    expect(await project.next()).toBe("");
  });

  it("RED needs tests that parse, run and fail", async () => {
    const project = await reachRed({ "src/sum.ts": "" });
    project.write({ "src/sum.test.ts": toTests("adds") });
    expect(await project.next()).toContain("The tests pass");
    project.write({ "src/sum.ts": null, "src/sum.test.ts": `${toTests("adds")}const = ;` });
    expect(await project.next()).toContain("src/sum.test.ts:2:");
    expect(project.phase()).toBe("RED");
  });

  it("RED takes a runner that cannot start for no failure", async () => {
    const project = await reachRed({}, { testCommand: "no-such-runner {files}" });
    project.write({ "src/sum.test.ts": toTests("adds") });
    await expect(project.next()).rejects.toThrow("`no-such-runner src/sum.test.ts` could not be started");
  });

  it("AUDIT needs a class for each new test, no DELETE left, and no vacuous assertion", async () => {
    const old = 'it("is old", () => { expect(1).toBe(1); });\n';
    const project = await reachRed({ "src/sum.test.ts": old });
    const vacuous = '// eslint-disable-next-line\nit("is true", () => { expect(true).toBe(true); });\n';
    project.write({ "src/sum.test.ts": old + toTests("adds", "adds again") + vacuous });
    await project.next();
    project.write({ [NOTE]: "- DELETE: adds again\n- P1: is true\n" });
    expect((await project.next()).split("\n")).toEqual([
      expect.stringContaining("Class each of these tests in docs/notes/main.md"),
      "    adds",
      '"adds again" is classed DELETE. Remove it from src/sum.test.ts.',
      expect.stringMatching(/^src\/sum.test.ts:5: .*no-vacuous-assertion/),
    ]);
    project.write({
      "src/sum.test.ts": old + toTests("adds"),
      [NOTE]: "- DELETE: adds again\n- P0: adds\n",
      "src/sum.ts": "",
    });
    expect(await project.next()).toContain("The tests pass");
    project.write({ "src/sum.ts": null });
    expect([await project.next(), project.phase()]).toEqual(["", "GREEN"]);
  });

  it("GREEN holds the cycle's tests, outside tdd.paths and against a script too", async () => {
    const project = await reachGreen();
    expect(await project.next()).toContain("exited with 1");
    expect(await project.judgeWrite("test/sum.test.ts")).toMatch(/^blocked tdd-phase/);
    project.write({ "src/sum.ts": "", "test/sum.test.ts": null });
    expect(await project.next()).toContain("these have changed: test/sum.test.ts");
    await returnToRed(project.workspace());
    expect(await project.judgeWrite("test/sum.test.ts")).toBe("");
  });

  it("VALIDATE goes back to RED on a failing suite, from where the cycle can still end", async () => {
    const project = await reachGreen();
    const phases = [];
    const step = async (files = {}) => {
      project.write(files);
      await project.next();
      phases.push(project.phase());
    };
    await step({ "src/sum.ts": "", "src/broken.ts": "" });
    for (let count = 0; count < 4; count++) await step();
    await step({ "src/broken.ts": null });
    await step();
    await step();
    expect(phases.join(" ")).toBe("REVIEW VALIDATE RED AUDIT GREEN REVIEW VALIDATE PRE-FLIGHT");
    expect(await project.next()).toMatch(/from an earlier cycle.*\n.*docs search/);
  });

  it("maintenance is logged, and ends only on a green suite", async () => {
    const project = createTdd({ "src/broken.ts": "" });
    await expect(beginMaintenance(project.workspace(), " ")).rejects.toThrow("needs a reason");
    await beginMaintenance(project.workspace(), "drop dead code");
    expect(project.events()).toMatchObject([
      { guard: "tdd-phase", verdict: "bypassed", detail: "maintenance: drop dead code" },
    ]);
    expect([await project.next(), project.phase()]).toEqual([
      expect.stringContaining("exited with 1"),
      "MAINTENANCE",
    ]);
    project.write({ "src/broken.ts": null });
    expect([await project.next(), project.phase()]).toEqual(["", "PRE-FLIGHT"]);
  });

  it("each task begins in PRE-FLIGHT, and finish lifts the phases on its branch alone", async () => {
    const rows = ["T1 | a | src | `true` |", "T2 | b | src | `true` |"];
    const project = withPhases(await createTicket(rows, { "guardlint.config.json": { tdd: SETTINGS } }));
    await project.work();
    project.setPhase("GREEN");
    await project.work();
    expect(project.phase()).toBe("GREEN");
    await project.verify();
    await project.work();
    expect(await project.next()).toContain("Write docs/notes/SHOP-12-T2.md");
    await project.verify();
    await project.finish();
    expect(await project.judgeWrite("src/a.ts")).toBe("");
    project.git("checkout", "-qb", "next");
    expect(await project.judgeWrite("src/a.ts")).toMatch(/^blocked tdd-phase/);
  });
});

describe("the end of a turn", () => {
  it("catches a script's write against the phase, also once the phase has moved on, and lets it be undone", async () => {
    const project = createTdd({ "src/a.ts": "", [NOTE]: FINDINGS });
    const script = async () => {
      project.write({ "src/a.ts": "changed", "src/new.ts": "", "lib/free.ts": "", "src/test.log": "" });
      recordSearch(project.repository);
      await project.next();
    };
    expect(await project.turn(script)).toMatch(
      /^blocked tdd-phase: This changed during the turn.* src\/a.ts, src\/new.ts may not be changed now. .*RED/,
    );
    expect(await project.judgeShell("git restore src/a.ts && rm src/new.ts")).toBe("");
    expect(await project.turn(() => project.write({ "src/a.ts": "", "src/new.ts": null }))).toBe("");
  });

  it("passes a whole cycle in one turn, and catches a frozen test", async () => {
    const project = await reachRed();
    const toGreen = async () => {
      project.write({ "test/sum.test.ts": toTests("adds"), [NOTE]: `${FINDINGS}- P0: adds\n` });
      await project.next();
      await project.next();
    };
    expect(await project.turn(toGreen)).toBe("");
    expect(await project.turn(() => project.write({ "test/sum.test.ts": "" }))).toContain("GREEN");
    const toEnd = async () => {
      project.write({ "test/sum.test.ts": toTests("adds"), "src/sum.ts": "" });
      for (let count = 0; count < 3; count++) await project.next();
      project.commit();
    };
    expect([await project.turn(toEnd), project.phase()]).toEqual(["", "PRE-FLIGHT"]);
  });
});

describe("finishing a ticket", () => {
  const ROWS = ["T1 | a | `src` `test` `lib` | `true` |"];
  const startTask = phasedCopiesOf(async (rows = ROWS) => {
    const project = withPhases(await createTicket(rows, { "guardlint.config.json": { tdd: SETTINGS } }));
    await project.work();
    return project;
  });

  it("is refused until a cycle has taken its source through VALIDATE", async () => {
    const project = await startTask();
    const codemod = () => project.commit({ "src/sum.ts": "export const a = 'b'\n" });
    expect(await project.turn(codemod)).toMatch(/^blocked tdd-phase/);
    await project.verify();
    await expect(project.finish()).rejects.toThrow(
      /src\/sum.ts through VALIDATE.*PRE-FLIGHT.*tdd maintenance/,
    );
    project.setPhase("GREEN");
    for (const phase of ["GREEN", "REVIEW", "VALIDATE"]) {
      await expect(project.finish()).rejects.toThrow(`The TDD phase is ${phase}`);
      await project.next();
    }
    project.commit({ "src/sum.ts": "export const a = 'c'\n" });
    await expect(project.finish()).rejects.toThrow("PRE-FLIGHT");
    // As a commit hook formats it.
    project.commit({ "src/sum.ts": 'export const a = "b";\n' });
    await project.finish();
    project.commit({ "src/sum.ts": "a review fix" });
    expect((await project.finish()).ledger.finished_at).toBeDefined();
  });

  it("asks nothing of one that changes no TDD path", async () => {
    const project = await startTask();
    project.commit({ "lib/a.ts": "", "src/README.md": "" });
    await project.verify();
    expect((await project.finish()).ledger.finished_at).toBeDefined();
  });

  it("tells the reviewer of a task that left its cycle for the next one", async () => {
    const project = await startTask(["T1 | a | src | `true` |", "T2 | b | lib | `true` |"]);
    project.commit({ "src/sum.ts": "" });
    await project.verify();
    await project.work();
    await project.verify();
    await expect(project.finish()).rejects.toThrow("src/sum.ts through VALIDATE");
    await beginMaintenance(project.workspace(), "a codemod");
    await project.next();
    await project.finish();
    expect(project.read("docs/handoff/SHOP-12.md")).toMatch(
      /- SHOP-12-T1 was left in PRE-FLIGHT, with changes to src\/sum.ts.*\n- a codemod\n/,
    );
  });

  it("takes the word of a stored state that has no checkpoint", async () => {
    const project = await startTask();
    project.commit({ "src/sum.ts": "" });
    await project.verify();
    const state = {
      version: 1,
      phase: "PRE-FLIGHT",
      task: "SHOP-12-T1",
      since: 1,
      note: NOTE,
      maintenance: [],
    };
    project.write({ ".git/guardlint/tdd.json": state });
    expect((await project.finish()).ledger.finished_at).toBeDefined();
  });
});
