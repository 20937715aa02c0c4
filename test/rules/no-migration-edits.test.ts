import { describe, expect, it } from "vitest";
import { addRemote, countGitProcesses, entry, JOURNAL, migrations } from "../support/history.ts";
import { lintWithRule } from "../support/lint.ts";
import { createProject, RECOMMENDED_CONFIG } from "../support/project.ts";

const lint = (project, file, code) => lintWithRule(project, "no-migration-edits", file, code);
const ids = (...args) => lint(...args).map(({ messageId }) => messageId);
const [A, B, C] = [entry(0, 0), entry(1, 10), entry(2, 20)];

function createBranch(files = migrations(A, B)) {
  const project = createProject(files);
  project.git("switch", "-qc", "feature");
  return project;
}

/** Each finding as its id and the text that it underlines. */
function underline(project, file, code) {
  const lines = code.split(/\r?\n/);
  return lint(project, file, code).map(({ messageId, line, column, endLine, endColumn }) => {
    const text = lines.slice(line - 1, endLine).join("\n");
    return `${messageId} ${text.slice(column - 1, text.length - lines[endLine - 1].length + endColumn - 1)}`;
  });
}

describe("the journal", () => {
  const project = createBranch();
  project.write({ "drizzle/0002_step.sql": "", "drizzle/0003_step.sql": "", "drizzle/0001_other.sql": "" });
  const toJournal = (entries) => JSON.stringify({ version: "7", entries }, null, 2);
  const tomorrow = Date.now() + 86_400_000;

  it.each([
    ["an appended entry", [A, B, C], []],
    ["a gap in idx", [A, B, entry(3, 30)], []],
    ["keys in another order", [A, Object.fromEntries(Object.entries(B).reverse())], []],
    ["a clock that is a minute ahead", [A, B, { ...C, when: Date.now() + 60_000 }], []],
    ["a removed entry", [B], ['entryRemoved "entries"']],
    ["a raised when", [A, { ...B, when: B.when + 1 }], [`entryChanged ${B.when + 1}`]],
    ["a changed tag", [A, { ...B, tag: "0001_other" }], ['entryChanged "0001_other"']],
    ["a changed idx", [A, { ...B, idx: 7 }], ["entryChanged 7"]],
    ["changed breakpoints", [A, { ...B, breakpoints: false }], ["entryChanged false"]],
    ["swapped entries", [B, A], ['entryReordered "0000_step"']],
    ["a newer entry in the middle", [A, C, B], ['entryInserted "0002_step"']],
    ["an older entry in the middle", [A, entry(2, 5), B], [`whenBehind ${entry(2, 5).when}`]],
    ["an older when", [A, B, entry(2, 5)], [`whenNotIncreasing ${entry(2, 5).when}`]],
    ["an equal when", [A, B, C, entry(3, 20)], [`whenNotIncreasing ${C.when}`]],
    ["a when in the future", [A, B, { ...C, when: tomorrow }], [`whenInFuture ${tomorrow}`]],
    ["a when past all dates", [A, B, { ...C, when: 1e18 }], [`whenInFuture ${1e18}`]],
    ["a when that is text", [A, B, { ...C, when: "now" }], ['whenMissing "now"']],
    ["no when", [A, B, { tag: C.tag }], ['whenMissing {\n      "tag": "0002_step"\n    }']],
    ["a repeated entry", [A, B, { ...B, when: C.when }], ['entryRepeated "0001_step"']],
    ["no SQL file", [A, B, entry(4, 40)], ['sqlMissing "0004_step"']],
    ["no tag", [A, B, null], ["journalUnreadable {"]],
    ["no entries", undefined, ["journalUnreadable {"]],
  ])("with %s", (_, entries, expected) => {
    expect(underline(project, JOURNAL, toJournal(entries))).toEqual(expected);
  });

  it("reports a BOM, on which Drizzle throws, unless the base has it", () => {
    const branch = createBranch();
    branch.write({ [JOURNAL]: `\uFEFF${branch.read(JOURNAL)}` });
    expect(ids(branch, JOURNAL)).toEqual(["journalBom"]);
    expect(ids(createBranch({ ...migrations(A, B), [JOURNAL]: branch.read(JOURNAL) }), JOURNAL)).toEqual([]);
  });

  it("reads CRLF, and names a merge conflict", () => {
    expect(ids(project, JOURNAL, toJournal([A, B]).replaceAll("\n", "\r\n"))).toEqual([]);
    expect(underline(project, JOURNAL, "{\r\n<<<<<<< HEAD\r\n")).toEqual(["journalUnreadable <<<<<<< HEAD"]);
  });

  it("says that lowering a when heals no database", () => {
    const [{ message }] = lint(project, JOURNAL, toJournal([A, { ...B, when: 5 }]));
    expect(message).toContain(`\`when\` from ${B.when} to 5`);
    expect(message).toContain("does not heal");
  });

  it("leaves faults of the base alone", () => {
    const legacy = createBranch({
      ...migrations(B, A, { ...C, when: undefined }),
      "drizzle/0000_step.sql": null,
    });
    legacy.write({ "drizzle/0003_step.sql": "" });
    expect(ids(legacy, JOURNAL, toJournal([B, A, { ...C, when: undefined }, entry(3, 30)]))).toEqual([]);
  });

  it("finds a when that was ahead of its commit, once that time has passed", () => {
    const branch = createBranch();
    branch.write(migrations(A, B, C));
    branch.git("add", "-A");
    const commitAt = (date) =>
      branch.run("git", ["commit", "--amend", "--no-edit"], { env: { GIT_COMMITTER_DATE: date } });
    branch.commit();
    commitAt("2024-01-20T07:00:00Z");
    expect(ids(branch, JOURNAL)).toEqual(["whenInFuture"]);
    commitAt("2024-01-21T00:00:10Z");
    expect(ids(branch, JOURNAL)).toEqual([]);
    commitAt("2020-01-01T00:00:00Z");
    expect(ids(branch, JOURNAL)).toEqual([]);
  });

  it("names the way past a merged when that is still in the future", () => {
    const ahead = { ...B, when: tomorrow };
    const branch = createBranch(migrations(A, ahead));
    branch.write(migrations(A, ahead, C));
    expect(lint(branch, JOURNAL)).toMatchObject([
      { messageId: "whenHidden", message: expect.stringContaining(new Date(tomorrow).toISOString()) },
    ]);
  });

  it("holds a new entry against the default branch's tip, local or remote", () => {
    const branch = createBranch();
    addRemote(branch);
    branch.commit(migrations(A, B, C));
    expect(ids(branch, JOURNAL)).toEqual([]);
    branch.git("switch", "-q", "main");
    branch.commit(migrations(A, B, entry(2, 21, { tag: "0002_theirs" })));
    branch.git("switch", "-q", "feature");
    expect(lint(branch, JOURNAL)).toMatchObject([
      { message: expect.stringContaining("`0002_theirs` on main") },
    ]);
    branch.git("push", "-q", "origin", "main");
    branch.git("branch", "-f", "main", "main~1");
    expect(lint(branch, JOURNAL)).toMatchObject([{ message: expect.stringContaining("on origin/main") }]);
  });

  it("accepts an entry that a squash has put on the default branch", () => {
    const branch = createBranch();
    branch.commit(migrations(A, B, C));
    branch.git("switch", "-q", "main");
    branch.commit(migrations(A, B, C, entry(3, 30)));
    branch.git("switch", "-q", "feature");
    expect(ids(branch, JOURNAL)).toEqual([]);
  });
});

describe("SQL", () => {
  const FILE = "drizzle/0001_step.sql";
  const project = createBranch({ ...migrations(A, B), "drizzle/orphan.sql": "a", "seed.sql": "a" });
  const sql = project.read(FILE);

  it.each([
    [sql.replaceAll("\n", "\r\n"), []],
    [`\uFEFF${sql.trimEnd()}`, []],
    [sql.replace("integer", "text"), ["sqlEdited   id text"]],
    [sql.replace("integer", "text").replaceAll("\n", "\r\n"), ["sqlEdited   id text"]],
    [`${sql}DROP TABLE a;\nDROP TABLE b;`, ["sqlEdited DROP TABLE a;\nDROP TABLE b;"]],
    [sql.replace("  id integer\n", ""), ["sqlEdited );"]],
    ["", ["sqlEdited "]],
  ])("as %j", (code, expected) => {
    expect(underline(project, FILE, code)).toEqual(expected);
  });

  it.each(["drizzle/orphan.sql", "seed.sql"])("in %s is free to change", (file) => {
    expect(ids(project, file, "b")).toEqual([]);
  });

  it("is missed by the journal when deleted or renamed", () => {
    const branch = createBranch();
    branch.write({ [FILE]: null });
    expect(underline(branch, JOURNAL, branch.read(JOURNAL))).toEqual(['sqlDeleted "0001_step"']);
    branch.write({ "drizzle/0001_better.sql": sql });
    expect([...ids(branch, JOURNAL), ...ids(branch, "drizzle/0001_better.sql")]).toEqual([
      "sqlRenamed",
      "sqlRenamed",
    ]);
  });

  it("misses a deleted journal, once", () => {
    const branch = createBranch();
    branch.write({ [JOURNAL]: null });
    expect([...ids(branch, "drizzle/0000_step.sql"), ...ids(branch, FILE)]).toEqual(["journalDeleted"]);
  });

  it("stays protected in a folder that moved as a whole", () => {
    const branch = createBranch();
    branch.git("mv", "drizzle", "db 폴더");
    expect([...ids(branch, "db 폴더/meta/_journal.json"), ...ids(branch, "db 폴더/0001_step.sql")]).toEqual(
      [],
    );
    expect(ids(branch, "db 폴더/0001_step.sql", "")).toEqual(["sqlEdited"]);
  });
});

describe("the 1.0 layout", () => {
  const [FIRST, SECOND] = ["db/20240101000000_a", "db/20240102000000_b"];
  const folder = (name, sql) => ({ [`${name}/migration.sql`]: sql, [`${name}/snapshot.json`]: {} });
  const create = () => createBranch({ ...folder(FIRST, "a"), ...folder(SECOND, "b") });

  it("protects SQL, and accepts a new folder with an older name", () => {
    const project = create();
    expect(ids(project, `${SECOND}/migration.sql`, "c")).toEqual(["sqlEdited"]);
    expect(ids(project, "db/20230101000000_late/migration.sql", "c")).toEqual([]);
  });

  it("reports a renamed folder there, and a deleted one at the first migration", () => {
    const project = create();
    project.git("mv", SECOND, `${SECOND}c`);
    expect(lint(project, `${SECOND}c/migration.sql`)).toMatchObject([
      { message: expect.stringContaining("a second time") },
    ]);
    expect(ids(project, `${FIRST}/migration.sql`)).toEqual([]);
    project.write({ [`${SECOND}c`]: null });
    expect(ids(project, `${FIRST}/migration.sql`)).toEqual(["sqlDeleted"]);
  });

  it("goes by the folder's name without snapshots, and so tells Prisma's look-alike apart", () => {
    const [prisma, drizzle] = ["prisma/migrations", "app/drizzle"].map(
      (out) => `${out}/20240101000000_init/migration.sql`,
    );
    const project = createBranch({ [prisma]: "a", [drizzle]: "a" });
    expect([ids(project, prisma, "b"), ids(project, drizzle, "b")]).toEqual([
      ["migrationEdited"],
      ["sqlEdited"],
    ]);
  });
});

it("is quiet outside git", () => {
  expect(ids(createProject(migrations(B, A), { git: false }), JOURNAL)).toEqual([]);
});

it("starts as many git processes for eight damaged apps as for two", async () => {
  const count = (size) => {
    const inApps = (files) =>
      Array.from({ length: size }, (_, app) =>
        Object.entries(files(app)).map(([file, content]) => [`app${app}/${file}`, content]),
      ).flat();
    const project = createBranch(Object.fromEntries(inApps((app) => migrations(entry(app, 5)))));
    const damaged = inApps((app) => ({
      ...migrations(entry(app, 5), entry(9, 1)),
      [`drizzle/000${app}_step.sql`]: "",
    }));
    project.commit(Object.fromEntries(damaged));
    return countGitProcesses(() =>
      expect(damaged.flatMap(([file]) => ids(project, file))).toHaveLength(2 * size),
    );
  };
  expect(await count(8)).toBe(await count(2));
});

it("fails plain ESLint on a committed edit", () => {
  const project = createBranch({ ...migrations(A, B), "eslint.config.js": RECOMMENDED_CONFIG });
  project.commit({ ...migrations(A), "drizzle/0000_step.sql": "DROP TABLE users;" });
  const { status, stdout } = project.eslint(["--max-warnings", "0", "--format", "json"]);
  expect(status).toBe(1);
  expect(
    JSON.parse(stdout)
      .flatMap(({ messages }) => messages.map(({ messageId }) => messageId))
      .sort(),
  ).toEqual(["entryRemoved", "sqlEdited"]);
});

describe("SQL that the journal does not name", () => {
  const project = createBranch({
    ...migrations(A, B),
    "drizzle/0001_old_orphan.sql": "SELECT 1;",
    "next/20240101000000_a/migration.sql": "SELECT 1;",
    "next/20240101000000_a/snapshot.json": {},
    "d1/wrangler.toml": '[[d1_databases]]\nmigrations_dir = "./sql/"\n',
    "d1/sql/meta/_journal.json": { entries: [] },
    "supabase/migrations/meta/_journal.json": { entries: [] },
  });
  project.write(migrations(A, B, C));

  it.each([
    ["drizzle/0003_add_note.sql", ["sqlUnlisted"]],
    ["drizzle/메모.sql", ["sqlUnlisted"]],
    ["next/0001_add_note.sql", ["sqlUnlisted"]],
    ["drizzle/0002_step.sql", []],
    ["drizzle/0001_old_orphan.sql", []],
    ["drizzle/seed.sql", []],
    ["drizzle/0001_step.down.sql", []],
    ["drizzle/manual/backfill.sql", []],
    ["next/20240201000000_b/migration.sql", []],
    ["d1/sql/0000_by_hand.sql", []],
    ["supabase/migrations/20240101000000_by_hand.sql", []],
    ["queries/report.sql", []],
  ])("%s gives %j", (file, expected) => {
    expect(ids(project, file, "ALTER TABLE t ADD note text;\n")).toEqual(expected);
  });
});
