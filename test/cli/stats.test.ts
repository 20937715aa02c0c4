import { describe, expect, test } from "vitest";
import { createProject, openProject } from "../support/project.ts";

const LOG = ".git/guardlint/events.jsonl";
const MARKUP = '<img src=x onerror="alert(1)">\u001b[2J.ts';
const IN_SEOUL = { env: { TZ: "Asia/Seoul" } };

const toLine = (time, verdict, fields) =>
  `${JSON.stringify({ version: 1, time: `2026-${time}:00.000Z`, client: "claude", verdict, ...fields })}\n`;
const hex = { guard: "lint", rule: "guardlint/no-hex-color" };

const project = createProject({ "src/a.ts": "" });
project.write({
  [LOG]: [
    toLine("01-01T14:00", "passed", { path: "README.md", duration_ms: 30 }),
    toLine("01-01T16:00", "blocked", { ...hex, path: "src/a.ts", duration_ms: 70 }),
    toLine("01-01T16:00", "blocked", { ...hex, path: MARKUP, duration_ms: 70 }),
    "{ damaged\n",
    toLine("01-05T00:00", "warned", { ...hex, path: "src/a.ts", duration_ms: 50 }),
    toLine("01-06T00:00", "bypassed", { client: "codex", guard: "self-mod", path: "lefthook.yml" }),
    toLine("01-07T00:00", "error", { guard: "hook", duration_ms: 900 }),
  ].join(""),
});

const getSummary = (args = [], from = project) =>
  JSON.parse(from.guardlint(["stats", "--json", ...args], IN_SEOUL).stdout);

describe("guardlint stats", () => {
  test("--json", () => {
    expect(getSummary()).toMatchObject({
      totals: { passed: 1, blocked: 2, bypassed: 1, warned: 1, error: 1 },
      guards: [{ guard: "lint", blocked: 2, warned: 1 }, { guard: "hook" }, { guard: "self-mod" }],
      rules: [{ rule: "guardlint/no-hex-color", blocked: 2 }],
      files: [{ path: "src/a.ts", blocked: 1, warned: 1 }, { path: MARKUP }, { path: "lefthook.yml" }],
      days: ["01", "02", "05", "06", "07"].map((day) => ({ date: `2026-01-${day}` })),
      bypasses: [{ client: "codex", guard: "self-mod", path: "lefthook.yml" }],
      latency: { calls: 4, median_ms: 50, p95_ms: 900, max_ms: 900 },
      skipped_lines: 1,
    });
  });

  test("--since a local date, from a linked worktree", () => {
    project.git("worktree", "add", "-q", "../linked");
    const { totals } = getSummary(["--since", "2026-01-02"], openProject(project.path("../linked")));
    expect(totals).toEqual({ passed: 0, blocked: 2, bypassed: 1, warned: 1, error: 1 });
  });

  test("the text has each table, and no escape code", () => {
    const { status, stdout, stderr } = project.guardlint(["stats"], { ...IN_SEOUL, cwd: "src" });
    expect(status).toBe(0);
    expect(stdout).toMatch(/^Verdicts from 2026-01-01 to 2026-01-07\npassed +blocked .*\n1 +2 +1 +1 +1\n/);
    expect(stdout).toMatch(/^lint +2 +0 +1 +0$/m);
    expect(stdout).toMatch(/^2026-01-06 09:00 +codex +self-mod +lefthook\.yml$/m);
    expect(stdout).not.toContain("\u001b");
    expect(stderr).toBe("Left out: 1 damaged or newer line of the log.\n");
  });

  test("--html writes a page that loads nothing, and whose text stays text", () => {
    expect(
      project.guardlint(["stats", "--html", "out/보고서.html"], { ...IN_SEOUL, cwd: "src" }).status,
    ).toBe(0);
    const page = project.read("src/out/보고서.html");
    expect(page).toContain("2026-01-02: 2 blocked");
    expect(page).toContain("Blocks by guard");
    expect(page).toContain("&#60;img src=x onerror=&#34;alert(1)&#34;&#62;");
    expect(page).not.toMatch(/<(?:img|script|link)|https?:|url\(/);
  });

  test("the page has the ledger's figures, and names a ledger that it cannot read", () => {
    const planned = createProject({
      "docs/prd/APP-1.md": "| ID | Title | Scope | Verify |\n|-|-|-|-|\n| T1 | One | src | `exit 1` |\n",
    });
    expect(planned.guardlint(["ledger", "new", "docs/prd/APP-1.md"]).status).toBe(0);
    planned.write({ "docs/ledger/APP-2.json": planned.read("docs/ledger/APP-1.json").slice(0, -9) });
    expect(planned.guardlint(["stats", "--html", "a.html"]).status).toBe(0);
    expect(planned.read("a.html")).toMatch(
      />APP-1<.*>0\/1<.*retries by risk.*APP-2\.json is not valid JSON/s,
    );
  });

  test("a lowered risk is named, and not counted as interior", () => {
    const planned = createProject({
      "docs/prd/APP-1.md":
        "| ID | Title | Scope | Verify |\n|-|-|-|-|\n| T1 | One | src/auth/ | `exit 1` |\n",
    });
    planned.guardlint(["ledger", "new", "docs/prd/APP-1.md"]);
    planned.guardlint(["ledger", "verify"]);
    const file = "docs/ledger/APP-1.json";
    planned.write({ [file]: planned.read(file).replace('"seam"', '"interior"') });
    const { status, stdout, stderr } = planned.guardlint(["ledger", "stats", "--json"]);
    expect([status, stderr]).toEqual([2, expect.stringContaining("Risk is computed")]);
    expect(JSON.parse(stdout).by_risk.interior.tasks).toBe(0);
    expect(planned.guardlint(["stats", "--html", "a.html"]).status).toBe(0);
    expect(planned.read("a.html")).toMatch(/Ledgers left out.*Risk is computed/s);

    planned.write({ "guardlint.config.json": "{" });
    expect(planned.guardlint(["stats", "--html", "a.html"]).status).toBe(0);
    expect(planned.read("a.html")).toMatch(/Ledgers left out.*guardlint\.config\.json/s);
  });

  test("no log yet is no failure", () => {
    const fresh = createProject();
    expect(fresh.guardlint(["stats"])).toEqual({ status: 0, stdout: "No events yet.\n", stderr: "" });
    expect(getSummary(["--html", "a.html"], fresh)).toMatchObject({ totals: { passed: 0 }, latency: null });
    expect(fresh.read("a.html")).toContain("No events yet.");
  });

  test.each([
    [["--since", "last week"], "--since takes"],
    [["--html", "src"], "--html needs a file"],
  ])("%j is wrong use", (args, message) => {
    expect(project.guardlint(["stats", ...args])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });
});
