import fs from "node:fs";
import path from "node:path";
import { describe, expect, it } from "vitest";
import { createLinter } from "../../../../cli/linter.ts";
import { findTicketOfBranch } from "../../../../src/workflow/ledger/tickets.ts";
import { beginMaintenance } from "../../../../src/workflow/tdd/advance.ts";
import { activateGitHooks } from "../../../../src/setup/push/activate.ts";
import { createWorktree } from "../../../../src/workflow/worktree/create.ts";
import { reviewWorktree } from "../../../../src/workflow/worktree/review.ts";
import { TOOLS } from "../../../support/project.ts";
import { createWorkflow, openWorkflow, PRD, quiet, TICKET, toPrd } from "../ledger/support.ts";

const create = (main, ticket = TICKET) =>
  createWorktree(main.workspace(), ticket, { progress: quiet, activateGitHooks });
const review = (main) => reviewWorktree(main.workspace(), TICKET, createLinter({ extraRules: [] }));

describe("worktree new", () => {
  it("makes the sibling and its branch, brings local files, and runs the set-up", async () => {
    const worktree = {
      envFiles: [".env", "apps/*/.env*"],
      setup: ["cp .env .env.seen"],
      branchPrefix: "feat/",
    };
    const main = createWorkflow({
      ".gitignore": "node_modules\n.env*\n",
      "guardlint.config.json": { worktree },
    });
    main.write({ ".env": "A=1", "apps/한 글/.env.local": "B=2", ".env.other": "", [PRD]: "draft" });
    fs.chmodSync(main.path(".env"), 0o600);
    const made = await create(main);
    expect(made).toMatchObject({
      path: `${main.root}-${TICKET}`,
      branch: `feat/${TICKET}`,
      copied: [".env", "apps/한 글/.env.local"],
      moved: [PRD],
      failure: null,
    });
    const linked = openWorkflow(made.path);
    expect([linked.git("branch", "--show-current"), linked.read(".env.seen"), linked.read(PRD)]).toEqual([
      made.branch,
      "A=1",
      "draft",
    ]);
    expect(fs.statSync(linked.path(".env")).mode & 0o777).toBe(0o600);
    const branches = ["origin/feat/SHOP-12", "feat/SHOP-123", "main"];
    expect(branches.map((branch) => findTicketOfBranch(main.workspace().repository, branch))).toEqual([
      TICKET,
      undefined,
      undefined,
    ]);
  });

  it("takes a failed set-up up again, keeps the worktree's own files, and survives a removed folder", async () => {
    const main = createWorkflow({ "guardlint.config.json": { worktree: { setup: ["grep -q 2 .env"] } } });
    main.write({ ".env": "1" });
    const first = await create(main);
    expect(first.failure).toBe("`grep -q 2 .env` exited with 1.");
    expect(first.warnings).toContainEqual(expect.stringContaining("Git does not ignore .env"));
    const commit = openWorkflow(first.path).commit({ ".env": "2" });
    expect((await create(main)).failure).toBeNull();
    fs.rmSync(first.path, { recursive: true });
    expect(openWorkflow((await create(main)).path).git("rev-parse", "HEAD")).toBe(commit);
  });

  it("names the project's own install command, until the packages are there", async () => {
    const main = createWorkflow({ "pnpm-lock.yaml": "" });
    const made = await create(main);
    expect(made.warnings.join()).toContain("run `pnpm install`");
    openWorkflow(made.path).link("eslint");
    expect((await create(main)).warnings.join()).not.toContain("install");
  });

  it("leaves a folder that is in its place alone", async () => {
    const main = createWorkflow();
    main.write({ [`../app-${TICKET}/mine.txt`]: "" });
    await expect(create(main)).rejects.toThrow("exists, and is not the worktree of SHOP-12");
    expect(main.git("branch", "--list", TICKET)).toBe("");
  });

  it("warns, and goes on, where it cannot tell how hooks are run", async () => {
    const { warnings } = await create(createWorkflow({ "package.json": null }));
    expect(warnings).toContainEqual(expect.stringContaining("git hooks could not be checked"));
  });

  it("makes husky's hooks run there", async () => {
    const main = createWorkflow();
    main.commit({ ".husky/pre-commit": "echo refused by husky; exit 1\n" });
    main.run(process.execPath, [path.join(TOOLS, "husky/bin.js")]);
    const linked = openWorkflow((await create(main)).path);
    expect(linked.git("status", "--porcelain")).toBe("");
    expect(linked.run("git", ["commit", "--allow-empty", "-m", "x"])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("refused by husky"),
    });
  });
});

describe("worktree review", () => {
  async function startTicket() {
    const main = createWorkflow({
      [PRD]: toPrd(["T1 | Log in | `src/auth/` `package.json` | `true` |"]),
      "guardlint.config.json": { tdd: { paths: ["src"] } },
      "package.json": { scripts: { test: "vitest", lint: "eslint" } },
    });
    const linked = openWorkflow((await create(main)).path);
    await linked.plan();
    return { main, linked };
  }

  it("reports everything that a person should look at", async () => {
    const { main, linked } = await startTicket();
    await beginMaintenance(linked.workspace(), "rename");
    await linked.verify();
    linked.commit({ "src/auth/a.ts": "", "package.json": { scripts: { test: "true", lint: "eslint" } } });
    await linked.finish();
    linked.write({
      "src/auth/a.ts": "// fixed",
      "src/style.ts": 'export const style = { color: "#ff0000" };\n',
    });
    linked.git("add", "src");
    linked.git("commit", "-qm", "Fix");
    linked.write({ "scratch.txt": "" });
    openWorkflow((await create(main, "SHOP-13")).path).write({ "src/auth/a.ts": "theirs", "src/b.ts": "" });
    main.commit({ "README.md": "moved on" });
    main.write({ "src/style.ts": "" });

    expect(await review(main)).toMatchObject({
      ledger_problem: null,
      uncommitted: ["scratch.txt"],
      out_of_scope: ["src/style.ts"],
      seam_tasks: [{ id: "T1", title: "Log in" }],
      irregular_tasks: ["T1"],
      actions_that_cannot_fail: [{ task: "T1", action: "true" }],
      changed_since_finish: true,
      changed_scripts: [{ file: "package.json", script: "test", before: "vitest", after: "true" }],
      overlaps: [{ branch: "SHOP-13", files: ["src/auth/a.ts"] }],
      maintenance: [{ reason: "rename" }],
      findings: [expect.stringMatching(/^src\/style.ts:1:.*no-hex-color/)],
      check_passes: false,
      fast_forward: false,
      in_the_way: ["src/style.ts"],
      merge_command: null,
    });
  });

  it("sends a person in the main checkout to the ticket's worktree", async () => {
    const { main, linked } = await startTicket();
    await expect(main.amend()).rejects.toThrow(`SHOP-12 is worked on in ${linked.root}.`);
    expect(main.status).toThrow("Run this there.");
  });

  it("gives no merge for an open ledger, or for one that only says it is finished", async () => {
    const { main, linked } = await startTicket();
    await linked.work();
    linked.commit({ "src/auth/a.ts": "" });
    expect(await review(main)).toMatchObject({
      ledger_problem: "T1 not done",
      tdd_problem: expect.stringMatching(/src\/auth\/a.ts through VALIDATE.*PRE-FLIGHT/),
      merge_command: null,
    });
    linked.forge((ledger) => {
      Object.assign(ledger, { lead_time_ms: 5, finished_at: new Date().toISOString() });
      Object.assign(ledger.tasks[0], { passes: true, status: "done" });
    });
    linked.commit();
    expect(await review(main)).toMatchObject({
      ledger_problem: expect.stringContaining("ledger finish"),
      merge_command: null,
    });
  });
});
