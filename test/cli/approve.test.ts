import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { check } from "../support/check.ts";
import { runHere } from "../support/command.ts";
import { entry, INVARIANT, JOURNAL, migrations, PAY } from "../support/history.ts";
import { lintWithRule } from "../support/lint.ts";
import { createProject } from "../support/project.ts";

const OTHER = "// INVARIANT(PAY-31): retry at most 3 times\n";
const SQL = "drizzle/0001_step.sql";
const APPROVALS = ".guardlint/approvals";

function createBranch() {
  const project = createProject({
    "src/a.ts": INVARIANT + PAY + OTHER,
    "src/copy.ts": INVARIANT,
    ...migrations(entry(0), entry(1)),
  });
  project.git("switch", "-qc", "feature");
  return project;
}

const approve = (project, ...args) => runHere(project, ["approve", ...args, "--reason", "Agreed in review"]);
const found = async (project, options) => (await check(project, options)).found;
const listApprovals = (project) => fs.readdirSync(project.path(APPROVALS));

describe("an invariant", () => {
  it("is approved once, for this path and text only, in a file that says why", async () => {
    const project = createBranch();
    project.write({ "src/a.ts": PAY + OTHER });
    expect(lintWithRule(project, "protect-invariant-comments", "src/a.ts")).toHaveLength(1);
    const { status, stdout } = project.guardlint(["approve", "a.ts", "--reason", "결제사 변경"], {
      cwd: "src",
    });
    expect([status, stdout]).toEqual([0, expect.stringContaining("Approved src/a.ts: INVARIANT(PAY-12)")]);
    expect(await approve(project, "src/a.ts")).toMatchObject({ status: 0, stdout: "Already approved: 1.\n" });

    expect(listApprovals(project).map((name) => JSON.parse(project.read(`${APPROVALS}/${name}`)))).toEqual([
      {
        version: 1,
        rule: "protect-invariant-comments",
        path: "src/a.ts",
        subject: { ticket: "PAY-12", text: "never charge before the order row is committed" },
        reason: "결제사 변경",
        approvedAt: expect.stringMatching(/^\d{4}-.*Z$/),
      },
    ]);
    expect(project.events()).toMatchObject([{ verdict: "bypassed", path: "src/a.ts" }]);
    expect(lintWithRule(project, "protect-invariant-comments", "src/a.ts")).toEqual([]);
    project.write({ "src/a.ts": null, "src/renamed.ts": `${PAY}${OTHER}\npay();` });
    expect(await found(project)).toEqual([]);
    project.write({ "src/renamed.ts": PAY, "src/copy.ts": "" });
    expect(await found(project)).toEqual([
      "src/copy.ts:1 protect-invariant-comments",
      "src/renamed.ts:1 protect-invariant-comments",
    ]);
  });

  it("is approved ahead of the edit, and its new wording is not", async () => {
    const project = createBranch();
    expect((await approve(project, "src/a.ts", "--invariant", "PAY-31")).status).toBe(0);
    project.write({ "src/a.ts": INVARIANT + PAY + OTHER.replace("3 times", "5 times") });
    expect(await found(project)).toEqual([]);
    expect((await approve(project, "src/a.ts", "--invariant", "PAY-31")).stdout).toBe(
      "Already approved: 1.\n",
    );
  });

  it("in a deleted file counts for a push only once the approval is committed", async () => {
    const project = createBranch();
    const commit = project.commit({ "src/copy.ts": null });
    expect((await approve(project, "src/copy.ts")).status).toBe(0);
    expect(await found(project)).toEqual([]);
    expect(await found(project, { subject: { kind: "index" } })).toHaveLength(1);
    expect(await found(project, { subject: { kind: "commit", commit } })).toHaveLength(1);
    expect(await found(project, { subject: { kind: "commit", commit: project.commit() } })).toEqual([]);
  });

  it("approved on two branches merges without a conflict", async () => {
    const project = createBranch();
    for (const branch of ["one", "two"]) {
      project.git("switch", "-qc", branch, "main");
      await runHere(project, ["approve", "src/a.ts", "--invariant", "PAY-12", "--reason", branch]);
      project.commit();
    }
    project.git("merge", "-q", "one");
    expect(listApprovals(project)).toHaveLength(2);
  });
});

describe("a migration", () => {
  it.each([
    [SQL, (version) => ({ [SQL]: `SELECT ${version};\n` })],
    [JOURNAL, (version) => migrations(entry(0), entry(1, 1 + version))],
  ])("is approved in %s as it stands, and no further", async (file, edit) => {
    const project = createBranch();
    project.write(edit(1));
    expect((await approve(project, file)).status).toBe(0);
    project.write({ [file]: project.read(file).replaceAll("\n", "\r\n") });
    expect(await found(project)).toEqual([]);
    project.write(edit(2));
    expect(await found(project)).toHaveLength(1);
  });

  it("stays approved when another is added", async () => {
    const project = createBranch();
    project.write(migrations(entry(0), entry(1, 2)));
    await approve(project, JOURNAL);
    project.write(migrations(entry(0), entry(1, 2), entry(2, 3)));
    expect(await found(project)).toEqual([]);
  });

  it("is removed with its SQL by one approval, typed in a sub-folder as the message gives it", async () => {
    const project = createBranch();
    project.write({ ...migrations(entry(0)), [SQL]: null });
    expect(project.guardlint(["approve", JOURNAL, "--reason", "Never ran"], { cwd: "src" }).status).toBe(0);
    expect(await found(project)).toEqual([]);
  });

  it("is approved by its folder, also a deleted one", async () => {
    const project = createBranch();
    project.write({ drizzle: null, "src/copy.ts": "" });
    expect(JSON.parse((await approve(project, "drizzle", "--json")).stdout)).toHaveLength(3);
    expect(await found(project)).toEqual(["src/copy.ts:1 protect-invariant-comments"]);
  });
});

describe("refusals", () => {
  const project = createBranch();
  project.write({ "src/copy.ts": "" });

  it.each([
    [["src/copy.ts"], "--reason"],
    [["src/copy.ts", "--reason", " "], "--reason must say why"],
    [["src/copy.ts", "src/a.ts", "--reason", "x"], "Nothing to approve"],
    [["src/typo.ts", "--reason", "x"], "exists neither"],
    [["../a.ts", "--reason", "x"], "outside this repository"],
    [["src/a.ts", "--invariant", "PAY-1", "--reason", "x"], "Its tickets are PAY-12, PAY-31"],
  ])("%j writes nothing", async (args, message) => {
    expect(await runHere(project, ["approve", ...args])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
    expect(project.exists(APPROVALS)).toBe(false);
  });

  it.each([
    ["{", "is not valid JSON"],
    ['{ "version": 2 }', "Upgrade guardlint"],
  ])("the approval %j stops the commands, and approves nothing", async (text, message) => {
    const damaged = createBranch();
    damaged.write({ "src/copy.ts": "", [`${APPROVALS}/a.json`]: text });
    expect(await approve(damaged, "src/copy.ts")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
    await expect(check(damaged)).rejects.toThrow(`${APPROVALS}/a.json`);
    expect(lintWithRule(damaged, "protect-invariant-comments", "src/copy.ts")).toMatchObject([
      { messageId: "removed" },
    ]);
  });
});

it("warns when git ignores the approvals", async () => {
  const project = createBranch();
  project.write({ ".gitignore": "node_modules\n.guardlint\n" });
  expect((await approve(project, "src/a.ts", "--invariant", "PAY-12")).stderr).toContain("Git ignores");
});
