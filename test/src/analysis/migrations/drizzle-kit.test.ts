import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";
import { isGeneratedByDrizzle } from "../../../../src/analysis/migrations/drizzle/tool.ts";
import { check } from "../../../support/check.ts";
import { JOURNAL } from "../../../support/history.ts";
import { lintWithRule } from "../../../support/lint.ts";
import { createProject, PACKAGE_ROOT, TOOLS } from "../../../support/project.ts";

const STABLE = { modules: path.join(PACKAGE_ROOT, "node_modules"), bin: "drizzle-kit/bin.cjs" };
const NEXT = { modules: TOOLS, bin: "drizzle-kit/bin.js" };
const OPTIONS = ["--dialect=sqlite", "--out=drizzle"];

const schemaWith = (...tables) => ({
  "schema.ts": `import { integer, sqliteTable } from "drizzle-orm/sqlite-core";\n${tables
    .map((name) => `export const ${name} = sqliteTable("${name}", { id: integer() });\n`)
    .join("")}`,
});

function runKit(project, { modules, bin }, ...args) {
  project.link("drizzle-orm", path.join(modules, "drizzle-orm"));
  expect(project.run(process.execPath, [path.join(modules, bin), ...args, ...OPTIONS]).status).toBe(0);
}

function generate(project, kit, ...args) {
  runKit(project, kit, "generate", "--schema=schema.ts", ...args);
}

/** `drop` asks at a terminal, with the newest migration selected. util-linux's `script` gives it one. */
function dropNewest(project) {
  const command = '"$NODE" "$KIT" drop --out=drizzle';
  const env = { ...process.env, NODE: process.execPath, KIT: path.join(STABLE.modules, STABLE.bin) };
  const child = spawn("script", ["-qec", command, "/dev/null"], { cwd: project.root, env });
  child.stdout.once("data", () => child.stdin.write("\r"));
  return new Promise((done, fail) => child.on("close", done).on("error", fail));
}

const listFiles = (project) =>
  fs
    .readdirSync(project.path("drizzle"), { recursive: true })
    .filter((name) => /\.(?:sql|json)$/.test(name))
    .map((name) => `drizzle/${name}`);
const readTags = (project) => JSON.parse(project.read(JOURNAL)).entries.map(({ tag }) => tag);

/** Both `check` and the rule on every file, as plain ESLint would run it. */
async function findAll(project) {
  const linted = listFiles(project).filter((file) => !file.endsWith("snapshot.json"));
  const messages = linted.flatMap((file) => lintWithRule(project, "no-migration-edits", file));
  return [...(await check(project)).found, ...messages.map(({ messageId }) => messageId)];
}

it("accepts all that drizzle-kit writes, from 0.31 through the upgrade to 1.0", async () => {
  const project = createProject(schemaWith("users"));
  generate(project, STABLE, "--name=users");
  project.commit();
  project.git("switch", "-qc", "feature");

  project.write(schemaWith("users", "posts"));
  generate(project, STABLE, "--name=posts");
  generate(project, STABLE, "--custom", "--name=seed", "--prefix=timestamp");
  expect(readTags(project)).toHaveLength(3);
  expect(await findAll(project)).toEqual([]);
  project.commit();

  runKit(project, STABLE, "up");
  expect(listFiles(project).filter(isGeneratedByDrizzle)).toHaveLength(4);
  runKit(project, NEXT, "up");
  expect(project.exists(JOURNAL)).toBe(false);
  expect(listFiles(project).filter(isGeneratedByDrizzle)).toHaveLength(3);
  expect(await findAll(project)).toEqual([]);

  const users = listFiles(project).find((file) => file.endsWith("_users/migration.sql"));
  const expectEditFound = async () => {
    project.write({ [users]: "DROP TABLE users;" });
    expect(await findAll(project)).toEqual([`${users}:1 no-migration-edits`, "sqlEdited"]);
    project.git("restore", "drizzle");
  };
  project.commit();
  await expectEditFound();

  project.git("branch", "-f", "main");
  project.write(schemaWith("users", "posts", "tags"));
  generate(project, NEXT, "--name=tags");
  generate(project, NEXT, "--custom", "--name=more");
  expect(listFiles(project)).toHaveLength(10);
  expect(await findAll(project)).toEqual([]);
  await expectEditFound();
});

it.runIf(process.platform === "linux")(
  "accepts `drop` of an unmerged migration, and not of a merged one",
  async () => {
    const project = createProject(schemaWith("users"));
    generate(project, STABLE, "--name=users");
    project.commit();
    project.git("switch", "-qc", "feature");
    generate(project, STABLE, "--custom", "--name=seed");
    project.commit();

    await dropNewest(project);
    expect(readTags(project)).toEqual(["0000_users"]);
    expect(await findAll(project)).toEqual([]);
    await dropNewest(project);
    expect(await findAll(project)).toEqual([
      "drizzle/0000_users.sql:1 no-migration-edits",
      `${JOURNAL}:4 no-migration-edits`,
      "entryRemoved",
    ]);
  },
);

it("flags the branch that is merged second, until it generates again as the rule's page says", async () => {
  const project = createProject(schemaWith("users"));
  generate(project, STABLE, "--name=users");
  project.commit();
  for (const branch of ["feature", "main"]) {
    project.git("switch", "-qC", branch, "main");
    generate(project, STABLE, "--custom", `--name=${branch}`);
    project.commit();
  }
  project.git("switch", "-q", "feature");
  expect(await findAll(project)).toContain("whenBehind");

  expect(project.run("git", ["rebase", "main"]).status).toBe(1);
  project.git("restore", "--source=main", "--staged", "--worktree", "--", "drizzle/meta");
  project.git("rm", "-f", "drizzle/0001_feature.sql");
  generate(project, STABLE, "--custom", "--name=feature");
  expect(await findAll(project)).toEqual([]);
  project.git("add", "drizzle");
  project.git("rebase", "--continue");
  expect(readTags(project)).toEqual(["0000_users", "0001_main", "0002_feature"]);
  expect(await findAll(project)).toEqual([]);
});
