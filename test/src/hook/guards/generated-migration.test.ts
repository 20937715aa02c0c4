import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { createProject, PACKAGE_ROOT, TOOLS } from "../../../support/project.ts";
import { lines } from "./guarded-project.ts";
import { judgeShell, judgeWrite, summarize } from "./judge.ts";

const BLOCKED = ["blocked generated-migration"];

describe("on a branch with a migration of its own", () => {
  const project = createProject({
    ".gitignore": "dist\nnode_modules\n",
    "db/out/0000_first.sql": "",
    "db/out/meta/_journal.json": "{}",
    "db/out/meta/0000_snapshot.json": "{}",
    "next/20260101000000_first/snapshot.json": "{}",
    "seo/meta/page_snapshot.json": "{}",
    "backup/meta/_journal.json": "{}",
  });
  project.git("switch", "-qc", "feature");
  project.commit({
    "db/out/0001_own.sql": "",
    "db/out/meta/0001_snapshot.json": "{}",
    "next/20260202000000_own/snapshot.json": "{}",
  });
  fs.symlinkSync("db/out/meta/_journal.json", project.path("journal.json"));
  const ofShell = async (command) => summarize(await judgeShell(command, project.root));

  test.each([
    ["db/out/meta/_journal.json", BLOCKED],
    ["db/out/meta/0001_snapshot.json", BLOCKED],
    ["db/out/meta/_snapshot.json", BLOCKED],
    ["fresh/meta/20260101000000_snapshot.json", BLOCKED],
    ["next/20260303000000_new/snapshot.json", BLOCKED],
    ["journal.json", BLOCKED],
    ["db/out/0001_own.sql", []],
    ["db/schema.ts", []],
    ["seo/meta/page_snapshot.json", []],
    ["src/snapshot.json", []],
    ["../copy/meta/_journal.json", []],
  ])("an edit of %s gives %j", async (file, expected) => {
    expect(summarize(await judgeWrite(project, file))).toEqual(expected);
  });

  test.each(
    lines(String.raw`
      sed -i s/1/2/ db/out/meta/_journal.json
      cd db/out/meta && jq . _journal.json > new && mv new _journal.json
      cp db/out/meta/0001_snapshot.json db/out/meta/0002_snapshot.json
      git mv db/out/meta/0001_snapshot.json db/out/meta/0002_snapshot.json
      git show main:db/out/meta/0000_snapshot.json > db/out/meta/0001_snapshot.json
      git show main:db/out/meta/_journal.json >> db/out/meta/_journal.json
      cp -r backup/meta db/out/
      rm db/out/meta/_journal.json
      git rm db/out/meta/0000_snapshot.json
      rm -r db/out/meta
      rm -r db/out
      rm -r next/20260101000000_first
    `),
  )("blocks %s", async (command) => {
    expect(await ofShell(command)).toEqual(BLOCKED);
  });

  test.each(
    lines(String.raw`
      npx drizzle-kit generate && npx drizzle-kit drop
      cat db/out/meta/_journal.json
      git checkout main -- db/out/meta/_journal.json
      git checkout --theirs db/out/meta/*
      git restore --source=main db/out/meta
      git show main:db/out/meta/_journal.json > db/out/meta/_journal.json
      rm db/out/0001_own.sql db/out/meta/0001_snapshot.json
      git rm -rf next/20260202000000_own
      rm -r db/out/meta && git checkout main -- db/out
      git mv db/out db/migrations
      cp -r db/out ../copy
      mkdir -p dist/meta && cp db/out/meta/* dist/meta
      rm -r seo journal.json
    `),
  )("passes %s", async (command) => {
    expect(await ofShell(command)).toEqual([]);
  });
});

describe("two branches that both generated a migration, with real drizzle-kit", () => {
  function createDrizzleProject(modules) {
    const project = createProject({ "schema/users.ts": toTable("users") });
    for (const name of ["drizzle-kit", "drizzle-orm"]) project.link(name, path.join(modules, name));
    const generate = (name) => {
      const args = ["generate", "--dialect=sqlite", "--schema=schema", "--out=drizzle", `--name=${name}`];
      const result = project.run(process.execPath, [path.join(modules, ".bin/drizzle-kit"), ...args]);
      expect(result.status, result.stderr).toBe(0);
    };
    const addTable = (name) => {
      project.write({ [`schema/${name}.ts`]: toTable(name) });
      generate(name);
      project.commit();
    };
    addTable("users");
    project.git("switch", "-qc", "feature");
    addTable("carts");
    project.git("switch", "-q", "main");
    addTable("orders");
    project.git("switch", "-q", "feature");
    return { project, generate };
  }

  const toTable = (name) =>
    `import { integer, sqliteTable } from "drizzle-orm/sqlite-core";\nexport const ${name} = sqliteTable("${name}", { id: integer() });\n`;

  /** The built hook, with every guard on, must pass the step. Then it is run. */
  function runStep(project, command) {
    const options = { env: { GUARDLINT_NO_WORKER: "1" } };
    expect(project.hookShell(command, options), command).toMatchObject({ status: 0, stderr: "" });
    const [program, ...args] = command.split(" ");
    expect(project.run(program, args), command).toMatchObject({ status: 0 });
  }

  const getCommands = (message) => [...message.matchAll(/`(git [^`]+)`/g)].map(([, command]) => command);

  test("the block's recipe settles the conflicts of a rebase", () => {
    const { project, generate } = createDrizzleProject(path.join(PACKAGE_ROOT, "node_modules"));
    expect(project.run("git", ["rebase", "main"]).status).toBe(1);
    expect(project.read("drizzle/meta/_journal.json")).toContain("<<<<<<<");
    expect(project.hookShell("rm drizzle/meta/0001_snapshot.json").status).toBe(0);

    const blocked = project.hookWrite("drizzle/meta/_journal.json", "{}");
    expect(blocked.status).toBe(2);
    const [restore, remove, add, proceed] = getCommands(blocked.stderr);
    runStep(project, restore);
    runStep(project, remove.replace(/<.*>/, "drizzle/0001_carts.sql"));
    generate("carts");
    runStep(project, `${add} drizzle`);
    runStep(project, proceed);

    const { entries } = JSON.parse(project.read("drizzle/meta/_journal.json"));
    expect(entries.map(({ tag }) => tag)).toEqual(["0000_users", "0001_orders", "0002_carts"]);
    expect(project.read("drizzle/0002_carts.sql").match(/CREATE TABLE `\w+`/g)).toEqual([
      "CREATE TABLE `carts`",
    ]);
    expect(project.git("status", "--porcelain")).toBe("");
    expect(project.guardlint(["check"]).status).toBe(0);
  });

  test("under Drizzle 1.0 it replaces the branch's own folder", () => {
    const { project, generate } = createDrizzleProject(TOOLS);
    project.git("rebase", "main");
    const findFolder = () =>
      `drizzle/${fs.readdirSync(project.path("drizzle")).find((name) => name.endsWith("_carts"))}`;

    const blocked = project.hookWrite(`${findFolder()}/snapshot.json`, "{}");
    expect(blocked.status).toBe(2);
    runStep(project, getCommands(blocked.stderr)[0].replace(/<.*>/, findFolder()));
    generate("carts");

    expect(project.read(`${findFolder()}/migration.sql`).match(/CREATE TABLE `\w+`/g)).toEqual([
      "CREATE TABLE `carts`",
    ]);
    expect(project.read(`${findFolder()}/snapshot.json`)).toContain('"orders"');
  });
});
