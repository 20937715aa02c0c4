import fs from "node:fs";
import { beforeAll, describe, expect, it } from "vitest";
import { releaseTicket } from "../../../../src/workflow/ledger/amend.ts";
import {
  createTicket,
  createWorkflow,
  LEDGER,
  openWorkflow,
  OUTCOMES,
  TWO_TASKS,
} from "../../workflow/ledger/support.ts";

const FILES = {
  "package.json": { scripts: { gen: "node gen.js > src/gen.ts", done: `sed -i s/false/true/ ${LEDGER}` } },
  ".gitignore": "node_modules\ndist/\n",
  "src/cart/old/a.ts": "",
  "src/cart/total.ts": "",
  "docs/guide.md": "",
  "kept.log": "",
  "instructions.md": "",
};

let project;
beforeAll(async () => {
  project = await createTicket(TWO_TASKS, FILES);
  fs.symlinkSync("../other.ts", project.path("src/cart/link.ts"));
  fs.symlinkSync("instructions.md", project.path("CLAUDE.md"));
  project.commit();
  project.write({ "draft.txt": "the person's" });
  await project.work();
  project.write({ "stray/out.txt": "" });
});

describe("worktree-scope", () => {
  it.each([
    "src/cart/new/deep.ts",
    "docs/prd/SHOP-12.md",
    "docs/notes/a.md",
    "docs/handoff/SHOP-12.md",
    ".agent-memory/memory.json",
    "CLAUDE.md",
    "AGENTS.md",
    "pnpm-lock.yaml",
    "dist/a.js",
    "../scratch.txt",
  ])("lets a write to %s pass", async (file) => {
    expect(await project.judgeWrite(file)).toBe("");
  });

  it.each(["src/other.ts", "src/cart/../other.ts", "src/cart/link.ts"])(
    "blocks %s, and lists the scope",
    async (file) => {
      expect(await project.judgeWrite(file)).toMatch(
        /^blocked worktree-scope: src\/other\.ts is outside the scope of task T1 of SHOP-12, which is: src\/cart\/\. .*ledger amend/,
      );
    },
  );

  it("leaves a package.json script's writes to the end of the turn", async () => {
    expect(await project.judgeShell("npm run gen")).toBe("");
  });

  it("says where scratch output may go, and lets it go there", async () => {
    expect(await project.judgeShell("node gen.js > src/gen.ts")).toContain(
      "outside the repository, or in a path that git ignores",
    );
    expect(await project.judgeShell("npm test > ../test.log")).toBe("");
    expect(await project.judgeShell("npm test > dist/test.log")).toBe("");
  });

  it("names the task that a file belongs to", async () => {
    expect(await project.judgeWrite("app/(tabs)/[id].tsx")).toContain("That is T2's work");
  });

  it.each([
    "cat src/other.ts > /dev/null",
    "mkdir -p src/cart/a && cp src/other.ts src/cart/a/",
    "rm -rf src/cart/old node_modules dist",
    "rm src/cart/link.ts",
    "mv src/cart/old src/cart/new",
    "git restore src/other.ts",
    "rm -r stray",
    "rm -f absent.log",
    "npm test > test.log 2>&1",
    "npm test 2>&1 | tee logs/out.txt",
    "npx vitest --reporter=json > test-results.json",
  ])("lets `%s` pass", async (command) => {
    expect(await project.judgeShell(command)).toBe("");
  });

  it.each([
    "echo x >> src/other.ts",
    "sed -i s/a/b/ src/other.ts",
    "rm src/other.ts",
    "git rm src/other.ts",
    "rm draft.txt",
    "echo x > notes.txt",
    "npm test > kept.log",
    "rm kept.log",
    "rm -rf src",
    "mv src/cart/old lib",
    "git mv src/cart/total.ts src/total.ts",
    "cd src/cart && touch ../new.ts",
  ])("blocks `%s`", async (command) => {
    expect(await project.judgeShell(command)).toMatch(/^blocked worktree-scope/);
  });

  it("is off until a pick-up, holds the ticket's scope between tasks, and ends on release", async () => {
    const own = await createTicket(TWO_TASKS, FILES);
    expect(await own.judgeWrite("src/other.ts")).toBe("");
    await own.work();
    await own.verify();
    expect((await own.judgeWrite("app/(tabs)/[id].tsx")) + (await own.judgeWrite("src/cart/a.ts"))).toBe("");
    expect(await own.judgeWrite("src/other.ts")).toContain(
      "of ticket SHOP-12, which is: src/cart/, app/(tabs)/[id].tsx.",
    );
    await releaseTicket(own.workspace());
    expect(await own.judgeWrite("src/other.ts")).toBe("");
  });

  it("follows the file into another worktree, and the agent into the main checkout", async () => {
    const main = await createTicket();
    main.commit();
    main.git("worktree", "add", "-q", "../app-x");
    const linked = openWorkflow(main.path("../app-x"));
    await linked.work();
    expect(await main.judgeWrite("src/other.ts")).toBe("");
    expect(await main.judgeWrite(linked.path("src/other.ts"))).toMatch(/^blocked worktree-scope/);
    expect(await linked.judgeWrite(main.path("src/cart/a.ts"))).toContain("../app/src/cart/a.ts is outside");
  });

  it("opens a path in a merge conflict until the merge ends", async () => {
    const own = await createTicket();
    own.commit();
    own.git("checkout", "-qb", "topic");
    own.commit({ "src/other.ts": "topic" });
    own.git("checkout", "-q", "main");
    own.commit({ "src/other.ts": "main" });
    await own.work();
    own.run("git", ["merge", "topic"]);
    expect(await own.judgeWrite("src/other.ts")).toBe("");
    own.git("add", "src/other.ts");
    expect(await own.judgeWrite("src/other.ts")).toBe("");
    own.commit();
    expect(await own.judgeWrite("src/other.ts")).toMatch(/^blocked/);
  });
});

describe("worktree-scope at the end of a turn", () => {
  it("sends the agent back once over a script's writes, and not over what is nobody's work", async () => {
    const own = await createTicket(TWO_TASKS, FILES);
    await own.work();
    const harmless = { "src/cart/a.ts": "", "test.log": "", "dist/a.js": "", "docs/notes/a.md": "" };
    expect(await own.turn(() => own.write(harmless))).toBe("");
    const strays = { "src/other.ts": null, "app/(tabs)/[id].tsx": "", "a.png": new Uint8Array([0, 255]) };
    expect(await own.turn(() => own.write(strays))).toMatch(
      /^blocked worktree-scope: This changed during the turn.* are outside the scope of task T1/,
    );
    expect(await own.turn(() => {})).toBe("");
    expect(await own.turn(() => own.write({ "a.png": null, "b.ts": "" }), { isResumedTurn: true })).toMatch(
      /^warned worktree-scope: The agent left this in the project. b.ts is outside/,
    );
    own.write({ "persons.ts": "" });
    await new Promise((done) => setTimeout(done, 20));
    expect(await own.turn(() => own.commit({ "c.ts": "" }))).toContain(". c.ts is outside");
  });

  it("follows a turn through several tasks, and holds it to the ticket between them", async () => {
    const own = await createTicket(TWO_TASKS, FILES);
    const throughBoth = async () => {
      own.write({ "before.ts": "" });
      await own.work();
      own.write({ "src/cart/a.ts": "" });
      await own.verify();
      await own.work();
    };
    expect(await own.turn(throughBoth)).toBe("");
    await own.verify();
    expect(await own.turn(() => own.write({ "src/cart/a.ts": "more", "src/other.ts": "" }))).toContain(
      ". src/other.ts is outside the scope of ticket SHOP-12",
    );
  });
});

describe("ledger-owned", () => {
  it.each([LEDGER, OUTCOMES, "docs/ledger/NEW-1.json", "docs/ledger/.gitattributes"])(
    "blocks a write to %s",
    async (file) => {
      expect(await project.judgeWrite(file)).toMatch(
        /^blocked ledger-owned: docs\/ledger\/.* `guardlint ledger verify`/,
      );
    },
  );

  it.each([
    `echo '{}' >> ${OUTCOMES}`,
    `sed -i s/false/true/ ${LEDGER}`,
    `jq . ${LEDGER} > /tmp/a && mv /tmp/a ${LEDGER}`,
    `cp /tmp/SHOP-12.json docs/ledger/`,
    "npm run done",
    `git rm ${LEDGER}`,
    `git checkout -- ${LEDGER}`,
    "rm docs/ledger/*.json",
    "git checkout main -- docs/ledger",
    'rm docs/ledger/"$(cat name)"',
    "rm -rf docs",
    "mv docs/ledger docs/old",
  ])("blocks `%s`", async (command) => {
    expect(await project.judgeShell(command)).toMatch(/^blocked ledger-owned/);
  });

  it.each([
    `cat ${LEDGER}`,
    "git add docs/ledger",
    "echo x > docs/ledger/README.md",
    "npx guardlint ledger verify",
  ])("lets `%s` pass", async (command) => {
    expect(await project.judgeShell(command)).toBe("");
  });

  it("lets git restore a damaged ledger", async () => {
    const own = await createTicket();
    own.commit();
    own.write({ [LEDGER]: own.read(LEDGER).slice(0, -9) });
    expect(await own.judgeShell(`git restore ${LEDGER}`)).toBe("");
  });

  it("lets git take one side of a conflict in a ledger, and says so", async () => {
    const own = await createTicket();
    own.commit();
    for (const branch of ["a", "b"]) {
      own.git("checkout", "-qb", branch, "main");
      await own.work();
      own.commit();
    }
    own.run("git", ["merge", "a"]);
    expect(await own.judgeWrite(LEDGER)).toContain("git checkout --ours");
    expect(await own.judgeShell(`git checkout --theirs ${LEDGER}`)).toBe("");
  });

  it("leaves a project's own docs/ledger alone, but not a ledger made by hand", async () => {
    const own = createWorkflow({ "docs/ledger/accounts.json": "[]" });
    expect(await own.judgeWrite("docs/ledger/accounts.json")).toBe("");
    expect(await own.judgeWrite(LEDGER, project.read(LEDGER))).toMatch(/^blocked ledger-owned/);
  });
});
