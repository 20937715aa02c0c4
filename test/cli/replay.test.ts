import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { ruleFile } from "../src/analysis/team-rules/support.ts";
import { HEX } from "../support/edits.ts";
import { createProject, createTemporaryFolder, openProject } from "../support/project.ts";

const at = (id) => `.guardlint/rules/${id}.md`;
const RULES = {
  [at("no-memo")]: ruleFile("code: useMemo($$$)", "useMemo(a);", "f();", "No useMemo."),
  [at("changeset")]: ruleFile("changes: lib/**\nwith: .changeset/*.md", "lib/a.ts", "docs/a.md"),
  [at("message")]: ruleFile(
    "command: git commit -m $MSG\nwhere: { MSG: '^wip' }",
    "git commit -m wip",
    "git commit -m done",
  ),
  [at("use-pnpm")]: ruleFile("command: npm\nlevel: warn", "npm ci", "pnpm i"),
};

function replay(project, ...args) {
  const { status, stdout, stderr } = project.guardlint(["replay", "--json", ...args]);
  const report = JSON.parse(stdout);
  const found = report.findings.map(({ subject, script, outcome, rule, file = "" }) =>
    `${subject ?? script}: ${outcome} ${rule} ${file}`.trim(),
  );
  return { ...report, found, status, stderr };
}

describe("a history with merges, under rules that are not committed", () => {
  const scripts = {
    build: "npm run x",
    save: "git commit -n -m a",
    all: "pnpm save",
    clean: "rm -rf src/out",
  };
  const project = createProject({ "package.json": { scripts }, "src/old.ts": "useMemo(old);\n" });
  project.commit({ "src/old.ts": null, "src/moved.ts": "useMemo(old);\n" }, "move");
  project.git("checkout", "-qb", "side");
  project.commit({ "src/a.ts": `${HEX}useMemo(a);\n` }, "wip: it's $(half)\n\ndone");
  project.git("checkout", "-q", "main");
  project.commit({ "lib/a.ts": "", "src/a.test.ts": 'it.skip("a", () => {});\n' }, "skip");
  project.git("merge", "-q", "side", "-m", "wip merge");
  project.commit({ "lib/a.ts": "a;", ".changeset/a.md": "A", "src/a.ts": null }, "release");
  project.commit({ ".changeset/a.md": null }, "version");
  project.write(RULES);

  it("names each objection once, and leaves no trace", () => {
    const listFiles = () =>
      fs.readdirSync(project.path(".git"), { recursive: true }).map((name) => {
        return `${name} ${fs.statSync(project.path(".git", name)).mtimeMs}`;
      });
    const before = listFiles();
    expect(replay(project)).toMatchObject({
      status: 0,
      commits: 6,
      scripts: 4,
      failures: [],
      found: [
        "wip merge: blocked guardlint/no-hex-color src/a.ts",
        "wip merge: blocked team/no-memo src/a.ts",
        "skip: blocked team/changeset lib/a.ts",
        "skip: asked weakened-check src/a.test.ts",
        "change: blocked team/no-memo src/old.ts",
        "wip: it's $(half): blocked team/message",
        "build: warned team/use-pnpm package.json",
        "save: blocked hook-bypass package.json",
      ],
    });
    expect(listFiles()).toEqual(before);
  });

  it("takes one rule and a number of commits", () => {
    const { status, stdout } = project.guardlint(["replay", "--rule", "no-memo", "--commits", "3"]);
    expect(status).toBe(0);
    expect(stdout).toMatch(
      /^\w{7} wip merge\n {2}blocked: src\/a.ts:2: No useMemo. \(team\/no-memo\)\n\nIn 3 commits and 4 package scripts:\n.*\nteam\/no-memo +1 +0 +0 +1\n$/,
    );
    expect(project.guardlint(["replay", "--rule", "nope"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no rule "nope"'),
    });
    expect(project.guardlint(["replay", "--commits", "0"]).status).toBe(2);
  });

  it("does not take the end of a shallow clone for new code, and names a rule that is off", () => {
    const clone = openProject(createTemporaryFolder());
    clone.git("clone", "-q", "--depth=2", `file://${project.root}`, ".");
    clone.write({ ...RULES, [at("typo")]: "---\ncod: a\n---\n" });
    expect(replay(clone, "--rule", "team/no-memo")).toMatchObject({
      status: 0,
      commits: 1,
      found: [],
      notes: [expect.stringContaining("shallow")],
    });
    expect(replay(clone, "--rule", "typo")).toMatchObject({
      status: 2,
      failures: [expect.stringContaining("typo.md:2")],
    });
  });
});

it("finds a lost invariant in any kind of file, and none that moved", () => {
  const [line, yaml] = ["// INVARIANT(A-1): holds\n", "# INVARIANT(A-2): holds too\n"];
  const project = createProject({ "a.ts": `${line}a;\n`, "b.ts": "b;\n", "c.yml": `${yaml}c: 1\n` });
  project.commit({ "a.ts": "a;\n", "b.ts": `${line}b;\n` }, "move");
  project.commit({ "b.ts": "b;\n", "c.yml": null }, "lose");
  expect(replay(project).found).toEqual([
    "lose: blocked guardlint/protect-invariant-comments b.ts",
    "lose: blocked guardlint/protect-invariant-comments c.yml",
  ]);
});

it("judges a migration by the branch and the day of its commit", () => {
  const project = createProject();
  const commit = (message, date, files) => {
    project.write(files);
    project.git("add", "-A");
    project.run("git", ["commit", "-qm", message], { env: { GIT_COMMITTER_DATE: `${date}T12:00:00Z` } });
  };
  const migration = (stamp, sql) => ({ [`supabase/migrations/${stamp}000000_a.sql`]: sql });
  commit("first", "2024-01-01", migration("20240101", "select 1;"));
  commit("second", "2024-02-01", migration("20240201", "select 2;"));
  commit("edit", "2024-03-01", migration("20240101", "select 3;"));
  commit("ahead", "2024-03-02", migration("20240601", "select 4;"));
  expect(replay(project, "--rule", "no-migration-edits").findings).toMatchObject([
    { subject: "ahead", message: expect.stringContaining("in the future") },
    { subject: "edit", outcome: "blocked" },
  ]);
});
