import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { check } from "../../../support/check.ts";
import { countGitProcesses, entry, INVARIANT, JOURNAL, migrations, PAY } from "../../../support/history.ts";
import { createProject, RECOMMENDED_CONFIG } from "../../../support/project.ts";

const RED = 'export const alert = { color: "#ff0000" };\n';
const BLUE = 'export const link = { color: "#0000ff" };\n';
const LEGACY = {
  "src/old.ts": PAY + RED,
  "src/pay.ts": `${INVARIANT}export const retries = 3;\n`,
  ...migrations(entry(0), entry(1)),
};

function createBranch(files = LEGACY) {
  const project = createProject(files);
  project.git("switch", "-qc", "feature");
  return project;
}

describe.each([
  ["untracked or unstaged", () => ({})],
  ["staged", (project) => (project.git("add", "-A"), { subject: { kind: "index" } })],
  ["committed", (project) => ({ subject: { kind: "commit", commit: project.commit() } })],
])("a change that is %s", (_, save) => {
  const project = createBranch();
  const sql = project.read("drizzle/0001_step.sql");

  it.each([
    ["an old finding that moved down", { "src/old.ts": `// a\n${PAY}\n${RED}` }, []],
    ["an old finding that moved to another file", { "src/old.ts": PAY, "src/new.ts": RED }, []],
    [
      "a renamed file with a reformatted finding",
      { "src/old.ts": null, "lib/새 이름.ts": PAY + RED.replace("alert", "warning") },
      [],
    ],
    [
      "a second copy",
      { "src/old.ts": PAY + RED + RED.replace("alert", "other") },
      ["src/old.ts:6 no-hex-color"],
    ],
    [
      "two copies of a deleted file",
      { "src/old.ts": null, "a.ts": PAY + RED, "b.ts": PAY + RED },
      ["b.ts:5 no-hex-color"],
    ],
    [
      "a renamed file with a new finding",
      { "src/old.ts": null, "a.ts": PAY + RED + BLUE },
      ["a.ts:6 no-hex-color"],
    ],
    ["a file that stopped parsing", { "src/old.ts": "function (" }, ["src/old.ts:1 fatal"]],
    ["a deleted invariant", { "src/pay.ts": null }, ["src/pay.ts:1 protect-invariant-comments"]],
    ["a renamed invariant", { "src/pay.ts": null, "lib/pay.ts": LEGACY["src/pay.ts"] }, []],
    [
      "an invariant lost in a rename",
      { "src/pay.ts": null, "b.ts": "export const retries = 3;\n" },
      ["b.ts:1 protect-invariant-comments"],
    ],
    [
      "an invariant lost in broken text",
      { "src/pay.ts": "(" },
      ["src/pay.ts:1 fatal", "src/pay.ts:1 protect-invariant-comments"],
    ],
    ["a new migration", migrations(entry(0), entry(1), entry(2)), []],
    ["deleted SQL", { "drizzle/0001_step.sql": null }, ["drizzle/0001_step.sql:1 no-migration-edits"]],
    [
      "renamed SQL",
      { "drizzle/0001_step.sql": null, "drizzle/x.sql": sql },
      ["drizzle/x.sql:1 no-migration-edits"],
    ],
    ["a deleted journal", { [JOURNAL]: null }, [`${JOURNAL}:1 no-migration-edits`]],
    [
      "large SQL, edited",
      { "drizzle/0001_step.sql": "-".repeat(3e6) },
      ["drizzle/0001_step.sql:1 no-migration-edits"],
    ],
  ])("with %s", async (_, files, expected) => {
    project.git("reset", "-q", "--hard", "main");
    project.git("clean", "-qfd");
    project.write(files);
    expect(await check(project, save(project))).toMatchObject({ found: expected, failures: [], notes: [] });
  });
});

it("judges the index with the glossary that is staged", async () => {
  const glossary = (term) => ({
    ".claude/rules/domain-terms.md": `| Banned | Use instead | Reason |\n|-|-|-|\n| ${term} | x | y |\n`,
  });
  const project = createBranch({});
  project.write({ ...glossary("waitlist"), "a.tsx": "<Text>Join the waitlist</Text>;\n" });
  project.git("add", "-A");
  project.write({ ...glossary("other"), "b.ts": RED });
  expect((await check(project, { subject: { kind: "index" } })).found).toEqual(["a.tsx:1 no-banned-terms"]);
  expect((await check(project)).found).toEqual(["b.ts:1 no-hex-color"]);
});

it("does not count what the other side of a merge brings", async () => {
  const project = createBranch();
  project.commit({ "theirs.ts": BLUE, "src/pay.ts": null, "drizzle/0001_step.sql": "repaired" });
  project.git("switch", "-q", "main");
  project.git("merge", "--no-commit", "--no-ff", "feature");
  project.write({ "ours.ts": RED });
  expect((await check(project)).found).toEqual(["ours.ts:1 no-hex-color"]);
});

it("counts everything before the first commit", async () => {
  const project = createProject({ "a.ts": RED, "b.ts": BLUE }, { git: false });
  project.git("init", "-q");
  project.git("add", "a.ts");
  expect((await check(project)).found).toEqual(["a.ts:1 no-hex-color", "b.ts:1 no-hex-color"]);
  expect((await check(project, { subject: { kind: "index" } })).found).toEqual(["a.ts:1 no-hex-color"]);
});

it("passes over links, submodules and installed packages", async () => {
  const project = createBranch({ ...LEGACY, ".gitignore": "" });
  fs.symlinkSync("old.ts", project.path("src/link.ts"));
  project.write({
    "node_modules/a/eslint.config.js": "throw 1",
    "node_modules/a/a.js": RED,
    "vendor.js/a.ts": RED,
  });
  project.git("init", "-q", "vendor.js");
  project.git("-C", "vendor.js", "add", "-A");
  project.git("-C", "vendor.js", "commit", "-qm", "Start");
  expect((await check(project)).found).toEqual([]);
  expect((await check(project, { subject: { kind: "commit", commit: project.commit() } })).found).toEqual([]);
});

it("takes a folder that became a submodule for no deletion, and says that it is not checked", async () => {
  const library = createProject({ "pay.ts": INVARIANT });
  const project = createBranch({ "lib/pay.ts": INVARIANT });
  project.git("rm", "-qr", "lib");
  project.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", library.root, "lib");
  const noted = { found: [], notes: [expect.stringContaining("lib is a submodule")] };
  expect(await check(project)).toMatchObject(noted);
  expect(await check(project, { subject: { kind: "index" } })).toMatchObject(noted);

  const base = project.commit();
  expect(await check(project, { base })).toMatchObject({ found: [], notes: [] });
  project.write({ "lib/new.ts": RED });
  expect(await check(project, { base })).toMatchObject(noted);
});

it("takes a changed file outside a sparse checkout for no deletion", async () => {
  const project = createBranch({ "app/a.ts": "", "server/pay.ts": INVARIANT });
  project.commit({ "server/pay.ts": INVARIANT + RED });
  project.git("sparse-checkout", "set", "app");
  expect(await check(project)).toMatchObject({ found: [], notes: [expect.stringContaining("sparse")] });
  const { found } = await check(project, { subject: { kind: "index" } });
  expect(found).toEqual([expect.stringMatching(/^server\/pay\.ts:\d no-hex-color$/)]);
});

it("gives a deleted file the severity that the ESLint config has for it", async () => {
  const rule = "guardlint/protect-invariant-comments";
  const overrides = `, { ignores: ["a.ts"] }, { files: ["b.ts"], rules: { "${rule}": "off" } }, { files: ["c.ts"], rules: { "${rule}": "warn" } }];`;
  const files = Object.fromEntries(
    ["a.ts", "b.ts", "c.ts"].map((name) => [name, `// INVARIANT(A): ${name}\n`]),
  );
  const project = createBranch({ ...files, "eslint.config.js": RECOMMENDED_CONFIG.replace("];", overrides) });
  project.git("rm", "a.ts", "b.ts", "c.ts");
  expect((await check(project)).results).toMatchObject([
    { filePath: project.path("c.ts"), errorCount: 0, warningCount: 1 },
  ]);
});

it("names what it could not check", async () => {
  const project = createBranch({ "flow.js": "type A = {| a: 1 |};\n" });
  project.write({ "flow.js": "type A = {| a: 2 |};\n", "huge.js": "a;".repeat(2e6) });
  expect(await check(project)).toMatchObject({
    found: [],
    notes: [expect.stringContaining("flow.js does not parse")],
    failures: [expect.stringContaining("huge.js was not checked")],
  });
});

it.each(["working-tree", "index", "commit"])(
  "starts as many git processes for 24 files as for 4: %s",
  async (kind) => {
    const count = (size) => {
      const generate = (make) => Object.fromEntries(Array.from({ length: size }, (_, index) => make(index)));
      const project = createBranch({
        ...generate((index) => [`edited/${index}.ts`, `// INVARIANT(A): edited ${index}\n${RED}`]),
        ...generate((index) => [`deleted/${index}.ts`, `// INVARIANT(B): deleted ${index}\n`]),
      });
      const commit = project.commit({
        ...generate((index) => [`edited/${index}.ts`, RED + BLUE]),
        deleted: null,
      });
      if (kind !== "working-tree") project.write({ edited: null });
      return countGitProcesses(async () => {
        expect((await check(project, { subject: { kind, commit } })).found).toHaveLength(3 * size);
      });
    };
    expect(await count(24)).toBe(await count(4));
  },
);

it("says when a named base has moved on, and where the work forked from it", async () => {
  const project = createProject();
  const fork = project.git("rev-parse", "--short=12", "HEAD");
  project.commit(migrations(entry(0)));
  project.git("switch", "-qc", "feature", fork);
  expect((await check(project, { base: "main" })).notes).toEqual([expect.stringContaining(`--base ${fork}`)]);
  expect(await check(project, { base: fork })).toMatchObject({ found: [], notes: [] });
});

it("reports a journal whose only change is a BOM, and no other file for one", async () => {
  const project = createBranch({ ...LEGACY, ...migrations(entry(0, 10)), "src/red.ts": RED });
  for (const file of [JOURNAL, "src/red.ts"]) project.write({ [file]: `\uFEFF${project.read(file)}` });
  const { status, stdout } = project.guardlint(["check"]);
  expect([status, stdout]).toEqual([
    1,
    expect.stringMatching(/^\S+_journal.json:1:1: .*BOM.*\n\n1 new finding/),
  ]);
});
