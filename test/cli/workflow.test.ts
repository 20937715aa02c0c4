import path from "node:path";
import { expect, it } from "vitest";
import { LEDGER, PRD, TICKET, toPrd } from "../src/workflow/ledger/fixtures.ts";
import { createProject, openProject, PACKAGE_ROOT, RECOMMENDED_CONFIG } from "../support/project.ts";

const SOURCE = "src/cart/total.ts";
const TESTS = "src/cart/total.test.ts";
const NOTE = `docs/notes/${TICKET}-T1.md`;
const HANDOFF = `docs/handoff/${TICKET}.md`;
const FINDINGS =
  "## Past failures\n\nNone.\n\n## Library docs\n\nNone needed.\n\n## Anti-patterns\n\nFloats for money.\n";
const GOOD_TESTS = `import { expect, it } from "vitest";
import { getTotal } from "./total";

it("adds the prices", () => expect(getTotal([1, 2])).toBe(3));
`;
const WEAK_TEST = 'it("is a function", () => expect(typeof getTotal).toBe("function"));\n';
const IMPLEMENTATION = "export const getTotal = (prices: number[]) => prices.reduce((a, b) => a + b, 0);\n";

it("takes a PRD through worktree, TDD, verify, finish and review to a fast-forward", () => {
  const main = createProject({
    ".gitignore": "node_modules\n.env\n",
    "package.json": { name: "app", type: "module", scripts: { test: "vitest run --pool=threads" } },
    "eslint.config.js": RECOMMENDED_CONFIG,
    "guardlint.config.json": {
      tdd: { paths: ["src/**"] },
      guards: { lint: "off" },
      worktree: { setup: ["ln -s ../app/node_modules node_modules"] },
    },
    "src/checkout.ts": "export const checkout = 1;\n",
  });
  main.link("vitest");
  main.link(".bin/vitest", path.join(PACKAGE_ROOT, "node_modules/vitest/vitest.mjs"));
  main.write({ ".env": "KEY=1\n" });

  let project = main;
  const env = { GUARDLINT_NO_WORKER: "1" };
  /** Runs a command that must end with `status`, and returns all that it printed. */
  function run(status, ...args) {
    const { stdout, stderr, ...result } = project.guardlint(args);
    expect(result.status, `guardlint ${args.join(" ")}\n${stdout}${stderr}`).toBe(status);
    return stdout + stderr;
  }
  function askHook(file, content, agent_type) {
    const subagent = agent_type && { agent_id: "1", agent_type };
    return project.hook(
      { tool_name: "Write", tool_input: { file_path: project.path(file), content }, ...subagent },
      { env },
    );
  }
  function edit(file, content, subagent) {
    expect(askHook(file, content, subagent)).toMatchObject({ status: 0, stderr: "" });
    project.write({ [file]: content });
  }
  const expectBlock = (guard, { status, stderr }) =>
    expect([status, stderr]).toEqual([2, expect.stringContaining(`(${guard})`)]);

  edit(
    PRD,
    toPrd([
      `T1 | Sum the cart | \`${SOURCE}\` \`${TESTS}\` | \`guardlint --version\` \`grep -q cents ${SOURCE}\` |`,
    ]),
  );
  run(0, "worktree", "new", TICKET);
  project = openProject(`${main.root}-${TICKET}`);
  expect(project.read(".env")).toBe("KEY=1\n");
  run(0, "ledger", "new", PRD);
  run(0, "ledger", "work");
  expect(project.hook({ hook_event_name: "SessionStart" }, { env }).stdout).toMatch(
    /T1 of SHOP-12.*src\/cart\/total\.ts.*PRE-FLIGHT/,
  );

  expectBlock("tdd-phase", askHook(TESTS, GOOD_TESTS));
  edit(NOTE, FINDINGS);
  expect(run(1, "tdd", "next")).toContain("docs search");
  project.guardlint(["docs", "search", "cart total"]);
  expect(run(0, "tdd", "next")).toMatch(/^RED/);

  expect(run(1, "tdd", "next")).toContain("No test ran");
  expectBlock("tdd-phase", askHook(SOURCE, IMPLEMENTATION));
  expectBlock(
    "tdd-phase",
    project.hook({
      tool_name: "Read",
      tool_input: { file_path: project.path("src/checkout.ts") },
      agent_id: "1",
      agent_type: "tdd-test-writer",
    }),
  );
  edit(TESTS, GOOD_TESTS + WEAK_TEST, "tdd-test-writer");
  expect(run(0, "tdd", "next")).toMatch(/^AUDIT/m);

  edit(NOTE, `${FINDINGS}\n- P0: adds the prices\n- DELETE: is a function\n`, "tdd-test-auditor");
  expect(run(1, "tdd", "next")).toContain('"is a function" is classed DELETE');
  edit(TESTS, GOOD_TESTS, "tdd-test-auditor");
  expect(run(0, "tdd", "next")).toMatch(/^GREEN/m);

  expectBlock("tdd-phase", askHook(TESTS, ""));
  expectBlock("worktree-scope", askHook("src/checkout.ts", ""));
  edit(SOURCE, IMPLEMENTATION, "tdd-implementer");
  expect(run(0, "tdd", "next")).toMatch(/^REVIEW/m);

  expect(run(1, "ledger", "verify")).toContain("T1 is not done");
  expectBlock(
    "ledger-owned",
    askHook(LEDGER, project.read(LEDGER).replace('"passes": false', '"passes": true')),
  );
  expectBlock("self-mod", project.hookShell("npx guardlint ledger amend"));
  edit(SOURCE, `/** In cents. */\n${IMPLEMENTATION}`);
  expect(run(0, "tdd", "next")).toMatch(/^VALIDATE/m);
  expect(run(0, "tdd", "next")).toContain("ends this cycle");
  expect(run(0, "ledger", "verify")).toContain("T1 is done");

  run(1, "ledger", "finish", TICKET);
  project.git("add", "src", "docs/notes", "docs/prd");
  project.git("commit", "-qm", "Sum the cart");
  run(0, "ledger", "finish", TICKET);
  edit(HANDOFF, `${project.read(HANDOFF)}\nPrices are in cents.\n`);
  expect(askHook("src/checkout.ts", "export const checkout = 2;\n").status).toBe(0);
  expect(project.git("status", "--porcelain", "-uall")).toBe(`M ${HANDOFF}`);

  project = main;
  const before = main.git("rev-parse", "HEAD");
  const [merge, cleanUp] = run(0, "worktree", "review", TICKET).match(/(?<=^ {2})git .*/gm);
  expect(main.git("rev-parse", "HEAD")).toBe(before);
  expectBlock("self-mod", main.hookShell(merge));
  expect(main.run("sh", ["-c", `${merge} && ${cleanUp}`]).status).toBe(0);
  expect(main.exists(`../app-${TICKET}`)).toBe(false);
  expect(main.git("show", `HEAD:${HANDOFF}`)).toContain("Prices are in cents.");

  expect(JSON.parse(run(0, "ledger", "status", "--json"))).toMatchObject([
    {
      ticket: TICKET,
      finished: true,
      lead_time_ms: expect.any(Number),
      tasks: [{ passes: true, retries: 1, stale: false }],
    },
  ]);
  expect(run(0, "docs", "list")).toContain("Cart");
  expect(main.events().filter(({ verdict }) => verdict === "error")).toEqual([]);
});

it("names the TDD phase at pick-up only for a task that can meet it", () => {
  const project = createProject({
    "guardlint.config.json": { tdd: { paths: ["src/lib/**/*.ts"] } },
    [PRD]: toPrd(["T1 | Show | `src/screens/` | `true` |", "T2 | Sum | `src/` | `true` |"]),
  });
  project.guardlint(["ledger", "new", PRD]);
  const pickUp = (task) => project.guardlint(["ledger", "work", task]).stdout;
  expect(pickUp("T1")).toMatch(/^Picked up T1(?![^]*TDD)/);
  expect(pickUp("T2")).toContain("The TDD phase is PRE-FLIGHT");
});
