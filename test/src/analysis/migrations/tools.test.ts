import { describe, expect, it, onTestFinished, vi } from "vitest";
import { approve } from "../../../../src/analysis/approve.ts";
import { findHistoryFindings, toLintMessage } from "../../../../src/analysis/history-checks.ts";
import { findRepository } from "../../../../src/platform/git/repository.ts";
import { runInLintScope } from "../../../../src/project/scope.ts";
import { diskView, withPendingWrites } from "../../../../src/project/view.ts";
import { startAgentHere } from "../../../support/agent.ts";
import { check } from "../../../support/check.ts";
import { lintWithRule } from "../../../support/lint.ts";
import { createProject } from "../../../support/project.ts";

const sql = (table) => `CREATE TABLE ${table} (id integer);\n`;
const [OLD, EARLY, MERGED, NEW, FUTURE] = ["20240101", "20240201", "20240301", "20240401", "20990101"].map(
  (day) => `${day}000000`,
);
const toUnix = (stamp) => Date.UTC(stamp.slice(0, 4), stamp.slice(4, 6) - 1);

/** `file(version, table)` gives a migration's path, and `text` its text. */
const TOOLS = [
  {
    tool: "Prisma",
    file: (v, t) => `prisma/migrations/${v}_${t}/migration.sql`,
    late: "advice",
    twin: false,
  },
  { tool: "Supabase", file: (v, t) => `supabase/migrations/${v}_${t}.sql`, isNameFree: true },
  {
    tool: "Kysely",
    file: (v, t) => `db/changes/${v}_${t}.ts`,
    text: (t) =>
      `import type { Kysely } from "kysely";\nexport async function up(db: Kysely<any>) {\n  await db.schema.createTable("${t}").execute();\n}\n`,
    twin: false,
  },
  {
    tool: "Knex",
    file: (v, t) => `api/migrations/${v}_${t}.js`,
    text: (t) => `exports.up = (knex) => knex.schema.createTable("${t}");\n`,
    late: "advice",
    twin: false,
  },
  {
    tool: "TypeORM",
    file: (v, t) => `src/migration/${toUnix(v)}-${t}.ts`,
    text: (t, v) =>
      `import type { MigrationInterface } from "typeorm";\nexport class Step${String(toUnix(v)).replace(/^4/, "1999").slice(0, 13)} implements MigrationInterface {\n  async up(runner) {\n    await runner.query("CREATE TABLE ${t}");\n  }\n}\n`,
    late: "advice",
    isNameFree: true,
  },
  { tool: "Flyway", file: (v, t) => `src/main/resources/db/migration/V${v}__${t}.sql` },
  { tool: "Atlas", file: (v, t) => `atlas/${v}_${t}.sql` },
  {
    tool: "goose",
    file: (v, t) => `goose/${v}_${t}.sql`,
    text: (t) => `-- +goose Up\n${sql(t)}`,
    isNameFree: true,
  },
  { tool: "golang-migrate", file: (v, t) => `go/${v}_${t}.up.sql`, isNameFree: true },
].map((tool) => ({ text: sql, ...tool }));

const project = createProject({
  "api/package.json": { dependencies: { knex: "3" } },
  "atlas/atlas.sum": "h1:\n",
  "flyway/V1_9__a.sql": sql("a"),
  "flyway/R__view.sql": sql("v"),
  "plain/001_a.sql": sql("a"),
  "sequelize/migrations/001-a.js": "exports.up = (query) => query.createTable('a');\n",
  "test/fixtures/V1__a.sql": sql("a"),
  "db/changes/0_helpers.ts": 'import { sql } from "kysely";\nexport const now = sql`now()`;\n',
  ...Object.fromEntries(
    TOOLS.flatMap(({ file, text }) => [
      [file(OLD, "a"), text("a", OLD)],
      [file(MERGED, "b"), text("b", MERGED)],
    ]),
  ),
});
project.git("switch", "-qc", "feature");

/** What the files' own findings would be after these writes, where `null` deletes. */
function judge(writes, where = project) {
  const pending = new Map(Object.entries(writes).map(([file, text]) => [where.path(file), text]));
  const findings = runInLintScope({ view: withPendingWrites(diskView, pending), pending }, () =>
    [...pending].flatMap(([file, text]) => findHistoryFindings(file, text ?? undefined)),
  );
  for (const finding of findings) expect(toLintMessage(finding, "").message).toMatch(/^[^{]+$/);
  return [...new Set(findings.map(({ messageId, isAdvice }) => (isAdvice ? "advice" : messageId)))];
}

describe.each(TOOLS)("$tool", ({ tool, file, text, late = "versionBehind", twin = true, isNameFree }) => {
  const [merged, mergedText] = [file(MERGED, "b"), text("b", MERGED)];
  const add = (version) => judge({ [file(version, "c")]: text("c", version) });

  it("freezes what the base holds", () => {
    expect(judge({ [merged]: text("other", MERGED) })).toEqual(["migrationEdited"]);
    expect(judge({ [merged]: "" })).toEqual(["migrationEdited"]);
    expect(judge({ [merged]: null })).toEqual(["migrationDeleted"]);
    expect(judge({ [merged]: mergedText.replaceAll("\n", "\r\n") })).toEqual([]);
    const [{ message }] = lintWithRule(project, "no-migration-edits", merged, text("other", MERGED));
    expect(message).toContain(`The ${tool} migration`);
  });

  it("knows which renames a database notices", () => {
    const expected = isNameFree ? [] : ["migrationRenamed"];
    expect(judge({ [merged]: null, [file(MERGED, "renamed")]: mergedText })).toEqual(expected);
    expect(judge({ [merged]: null, [file(MERGED, "renamed")]: text("other", MERGED) })).not.toEqual([]);
    expect(judge({ [merged]: null, [file(NEW, "b")]: text("b", NEW) })).not.toEqual([]);
  });

  it("wants a new one last, unique and not in the future", () => {
    expect(add(NEW)).toEqual([]);
    expect(add(EARLY)).toEqual([late]);
    expect(add(MERGED)).toEqual(twin ? ["versionRepeated"] : []);
    expect(add(FUTURE)).toEqual(["versionInFuture"]);
  });

  it("lets the whole folder move, and protects it there", () => {
    const move = (path) => `apps/server/${path}`;
    const moved = {
      [file(OLD, "a")]: null,
      [merged]: null,
      [move(file(OLD, "a"))]: text("a", OLD),
      [move(merged)]: mergedText,
      "apps/server/atlas/atlas.sum": "h1:\n",
      "apps/server/package.json": '{ "dependencies": { "knex": "3" } }',
    };
    expect(judge(moved)).toEqual([]);
    expect(judge({ ...moved, [move(merged)]: text("other", MERGED) })).toEqual(["migrationEdited"]);
  });
});

it.each([
  ["flyway/R__view.sql", sql("w"), []],
  ["flyway/V1.10__b.sql", sql("b"), []],
  ["flyway/V1.09.0__b.sql", sql("b"), ["versionRepeated"]],
  ["flyway/V1_9__a.sql", `\uFEFF${sql("a")}\n`, []],
  ["plain/001_a.sql", sql("b"), []],
  ["sequelize/migrations/001-a.js", "exports.up = () => {};\n", []],
  ["test/fixtures/V1__a.sql", sql("b"), []],
  ["db/changes/0_helpers.ts", "export {};\n", []],
  [`prisma/migrations/${OLD}_a/migration.sql`, sql("a").trimEnd(), ["migrationEdited"]],
  [`prisma/migrations/${OLD}_a/migration.sql`, `-- Users\n${sql("a")}`, ["migrationEdited"]],
  [`supabase/migrations/${OLD}_a.sql`, sql("a").trimEnd(), []],
  ["supabase/migrations/add_notes.sql", sql("c"), ["nameSkipped"]],
  ["supabase/seed.sql", sql("c"), []],
  [`go/${OLD}_a.down.sql`, "DROP TABLE a;", []],
])("%s with %j gives %j", (file, text, expected) => {
  expect(judge({ [file]: text })).toEqual(expected);
});

it("lets a formatter and a change of types or imports through a migration that is code", () => {
  const formatted =
    "import { type Kysely } from 'kysely'\nimport type { DB } from '../types'\n\n// Users\nexport async function up(db: Kysely<DB>): Promise<void> {\n\tawait (db.schema)\n\t\t.createTable(`a`,)\n\t\t.execute()\n}";
  expect(judge({ [`db/changes/${OLD}_a.ts`]: formatted })).toEqual([]);
  expect(judge({ [`db/changes/${OLD}_a.ts`]: formatted.replace("await", "") })).toEqual(["migrationEdited"]);
});

it("knows a TypeORM migration by its class, or by its name property", () => {
  const file = `src/migration/${toUnix(OLD)}-a.ts`;
  expect(judge({ [file]: project.read(file).replace("Step", "Users") })).toEqual(["migrationRenamed"]);
  const named = project.read(file).replace("  async", `  name = "Users${toUnix(OLD)}";\n  async`);
  expect(judge({ [file]: named })).toEqual(["migrationRenamed"]);
});

describe("on a branch", () => {
  const file = (version) => `supabase/migrations/${version}_step.sql`;
  const createBranch = (files) => {
    const branch = createProject({ [file(OLD)]: sql("a"), ...files });
    branch.git("switch", "-qc", "feature");
    return branch;
  };

  it("an unmerged migration stays editable, until the default branch overtakes it", () => {
    const branch = createBranch();
    branch.commit({ [file(EARLY)]: sql("b") });
    expect(judge({ [file(EARLY)]: sql("c") }, branch)).toEqual([]);
    expect(judge({ [file(EARLY)]: null }, branch)).toEqual([]);
    branch.git("switch", "-q", "main");
    branch.commit({ [file(MERGED)]: sql("d") });
    branch.git("switch", "-q", "feature");
    expect(judge({ [file(EARLY)]: sql("c") }, branch)).toEqual(["versionBehind"]);
    branch.write({ "deploy.sh": "supabase db push --include-all\n" });
    expect(judge({ [file(EARLY)]: sql("c") }, branch)).toEqual(["advice"]);
  });

  it("a merged stamp in the future leaves a way on", () => {
    const branch = createBranch({ [file(FUTURE)]: sql("b") });
    expect(judge({ [file("20990102000000")]: sql("c") }, branch)).toEqual([]);
  });

  it("a person approves one edit, one deletion and one late migration", () => {
    const branch = createBranch({ [file(MERGED)]: sql("b"), [file(NEW)]: sql("c") });
    const writes = { [file(OLD)]: sql("x"), [file(MERGED)]: null, [file(EARLY)]: sql("y") };
    branch.write(writes);
    expect(lintWithRule(branch, "no-migration-edits", file(OLD)).map(({ messageId }) => messageId)).toEqual([
      "migrationEdited",
      "migrationDeleted",
    ]);
    approve(findRepository(branch.root), { paths: [branch.path("supabase")], reason: "Never deployed" });
    expect(judge(writes, branch)).toEqual([]);
    expect(judge({ [file(OLD)]: sql("z") }, branch)).toEqual(["migrationEdited"]);
  });
});

it.each([
  ["Supabase", (day) => `supabase/migrations/${day.replaceAll("-", "")}_c.sql`],
  ["Kysely", (day) => `db/changes/${day}T10-00-00_c.ts`],
])("%s: a date that was typed by hand may not lie in the future", (name, file) => {
  const text = TOOLS.find(({ tool }) => tool === name).text("c");
  expect(judge({ [file("2025-01-01")]: text })).toEqual([]);
  expect(judge({ [file("2099-01-01")]: text })).toEqual(["versionInFuture"]);
});

it("lets blank lines change where no checksum is kept, but not within a string", () => {
  const file = "supabase/migrations/20240101000000_a.sql";
  const text = "-- It's first\nselect 1;\n\n\nselect 'a\n\nb', $$c\n\nd$$;\n";
  const merged = createProject({ [file]: text });
  const edit = (from, to) => judge({ [file]: text.replace(from, to) }, merged);
  expect(edit(";\n\n\n", ";\n")).toEqual([]);
  expect(edit("a\n\n", "a\n")).toEqual(["migrationEdited"]);
  expect(edit("c\n\n", "c\n")).toEqual(["migrationEdited"]);
});

it("only warns of a stamp that is rounded up to the next full hour", () => {
  const subject = {
    kind: "commit",
    commit: project.git("rev-parse", "HEAD"),
    madeAt: Date.UTC(2090, 0, 1, 9, 20),
  };
  const add = (time) =>
    runInLintScope({ subject, base: subject.commit }, () =>
      judge({ [`supabase/migrations/20900101${time}00_c.sql`]: sql("c") }),
    );
  expect(["0920", "1000", "1001", "1100"].map(add)).toEqual([
    [],
    ["advice"],
    ["versionInFuture"],
    ["versionInFuture"],
  ]);
});

it("tells by their texts which of two databases' folders has moved where", () => {
  const file = (folder) => `${folder}/prisma/migrations/01_init/migration.sql`;
  const both = createProject({ [file("mysql")]: sql("my"), [file("postgres")]: sql("pg") });
  const gone = { [file("mysql")]: null, [file("postgres")]: null };
  expect(judge({ ...gone, [file("a")]: sql("pg"), [file("b")]: sql("my") }, both)).toEqual([]);
  expect(judge({ ...gone, [file("a")]: sql("pg") }, both)).toEqual(["migrationDeleted"]);
});

it("finds `up` anywhere in an exported object", () => {
  const text = "module.exports = { config: { transaction: false }, async up(knex) {} };\n";
  expect(judge({ [`api/migrations/${FUTURE}_c.js`]: text })).toEqual(["versionInFuture"]);
});

it("ESLint does not look at a whole folder for each migration in it", () => {
  const COUNT = 200;
  const files = Array.from({ length: COUNT }, (_, index) => [`db/V${index}__t.sql`, sql(`t${index}`)]);
  const large = createProject(Object.fromEntries(files));
  const clock = vi.spyOn(performance, "now").mockReturnValue(0);
  const stamp = vi.spyOn(diskView, "stamp");
  onTestFinished(() => [clock, stamp].forEach((spy) => spy.mockRestore()));
  const lint = ([file, text]) =>
    findHistoryFindings(large.path(file), text).map(({ messageId }) => messageId);

  expect(files.slice(2).flatMap(lint)).toEqual([]);
  expect(stamp.mock.calls.length).toBeLessThan(COUNT * 100);
  large.write({ [files[5][0]]: null });
  clock.mockReturnValue(1000);
  expect(lint(files[0])).toEqual(["migrationDeleted"]);
});

describe("the hook and check", () => {
  const INVARIANT = "INVARIANT(OPS-1): one replica only\n";
  const files = {
    "prisma/migrations/migration_lock.toml": 'provider = "sqlite"\n',
    [`prisma/migrations/${MERGED}_a/migration.sql`]: sql("a"),
    "deploy.yml": `# ${INVARIANT}replicas: 1\n`,
    "report.sql": `-- ${INVARIANT.replace("1", "2")}SELECT 1;\n`,
    "bin/deploy": `#!/bin/sh\n# ${INVARIANT.replace("1", "4")}`,
    Dockerfile: `# ${INVARIANT.replace("1", "3")}FROM node\n`,
  };
  const app = createProject(files);
  app.git("switch", "-qc", "feature");
  const write = (file, content) =>
    startAgentHere(app).send({ tool_name: "Write", tool_input: { file_path: app.path(file), content } });
  const late = `prisma/migrations/${EARLY}_b/migration.sql`;

  it("block an edit, a lost invariant and a hand-made lock file, and warn of a late migration", async () => {
    expect((await write(`prisma/migrations/${MERGED}_a/migration.sql`, "")).stderr).toContain(
      "no-migration-edits",
    );
    expect((await write("prisma/migrations/migration_lock.toml", "")).stderr).toContain(
      "(generated-migration)",
    );
    expect((await write("deploy.yml", "replicas: 2\n")).stderr).toContain("protect-invariant-comments");
    expect((await write("bin/deploy", "#!/bin/sh\n")).stderr).toContain("protect-invariant-comments");
    expect((await write("report.sql", "SELECT 2;\n")).stderr).toContain("protect-invariant-comments");
    expect(await write(late, sql("b"))).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("sorts before"),
    });

    app.write({ "deploy.yml": "replicas: 2\n", "report.sql": "", Dockerfile: null, [late]: sql("b") });
    const { results, found } = await check(app);
    expect(found).toEqual([
      "Dockerfile:1 protect-invariant-comments",
      "deploy.yml:1 protect-invariant-comments",
      `${late}:1 no-migration-edits`,
      "report.sql:1 protect-invariant-comments",
    ]);
    expect(results.map(({ errorCount }) => errorCount)).toEqual([1, 1, 0, 1]);
  });
});
