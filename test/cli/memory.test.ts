import fs from "node:fs";
import { expect, it } from "vitest";
import { END, START, STORE } from "../src/workflow/memory/support.ts";
import { createProject, RECOMMENDED_CONFIG } from "../support/project.ts";

const memory = (project, args, options = {}) => project.guardlint(["memory", ...args], options);

it("adds, lists, syncs and removes from a sub-folder", () => {
  const project = createProject({ "apps/앱 one/package.json": "{}", ".claude/settings.json": {} });
  const run = (...args) => memory(project, args, { cwd: "apps/앱 one" });
  expect(run("sync")).toMatchObject({ status: 2, stderr: expect.stringContaining("memory init") });
  expect(project.exists(".agent-memory")).toBe(false);
  expect(run("init").status).toBe(0);
  expect(run("add", "Dates are UTC", "--type", "convention", "--tags", "time, db").stdout).toContain("#1");
  expect(run("add", "x", "--type", "wish").status).toBe(2);
  expect(JSON.parse(run("list", "--tag", "db", "--json").stdout)).toMatchObject([
    { id: 1, tags: ["time", "db"] },
  ]);
  expect(run("list", "--tags", "other").stdout).toBe("No entries.\n");
  expect([run("sync", "--check"), run("sync"), run("sync", "--check")].map(({ status }) => status)).toEqual([
    1, 0, 0,
  ]);
  expect(project.read("CLAUDE.md")).toContain("Dates are UTC");
  expect([run("remove", "1").status, run("remove", "1").status]).toEqual([0, 2]);
  expect(project.read("CLAUDE.md")).not.toContain("Dates are UTC");
});

it("works outside git, and takes a text that begins like an option", () => {
  const project = createProject({ "src/a.ts": "" }, { git: false });
  memory(project, ["add", "--force is never needed", "--type", "note"]);
  expect(memory(project, ["sync"], { cwd: "src" }).status).toBe(0);
  expect(project.read("AGENTS.md")).toContain("--force is never needed");
});

it("warns of a broken marker and exits 1", () => {
  const project = createProject({ "GEMINI.md": `${START}\n` });
  memory(project, ["init"]);
  expect(memory(project, ["sync"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("GEMINI.md"),
  });
});

it("keeps the entries that are added at once over an expired lock, in the store and the block", async () => {
  const project = createProject(
    { "AGENTS.md": `${START}\n${END}\n`, [`${STORE}.lock/killed`]: "" },
    { git: false },
  );
  fs.utimesSync(project.path(`${STORE}.lock`), 0, 0);
  const texts = Array.from({ length: 5 }, (_, index) => `entry ${index}`);
  const results = await Promise.all(
    texts.map((text) => project.start(["memory", "add", text, "--type", "note"]).done),
  );
  expect(results.map(({ status }) => status)).toEqual(Array(5).fill(0));
  const { entries } = JSON.parse(project.read(STORE));
  expect(entries.map(({ text }) => text).sort()).toEqual(texts.sort());
  expect(entries.map(({ id }) => id)).toEqual(texts.map((_, index) => index + 1));
  expect(
    project
      .read("AGENTS.md")
      .match(/entry \d/g)
      .sort(),
  ).toEqual(texts);
});

it("prints the new numbers after a merge", () => {
  const project = createProject();
  project.git("branch", "feature");
  for (const branch of ["main", "feature"]) {
    project.git("switch", "-q", branch);
    memory(project, ["add", `from ${branch}`, "--type", "note"]);
    project.commit();
  }
  project.run("git", ["merge", "main"]);
  expect(memory(project, ["list"]).stderr).toContain("`guardlint memory sync` resolves it");
  expect(memory(project, ["sync"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("#1 is now #2: from feature"),
  });
});

it("turns a ban into the same verdict in ESLint, the hook and check", () => {
  const project = createProject({ "eslint.config.js": RECOMMENDED_CONFIG });
  memory(project, [
    "add",
    "Postgres, not SQLite",
    "--type",
    "decision",
    "--reason",
    "many writers",
    "--ban",
    "better-sqlite3",
  ]);
  project.commit();
  project.git("switch", "-qc", "feature");
  const code = 'import Database from "better-sqlite3";\n';
  const reason = expect.stringContaining("many writers");
  const env = { GUARDLINT_NO_WORKER: "1" };
  expect(project.hookWrite("src/db.ts", code, { env })).toMatchObject({ status: 2, stderr: reason });
  expect(project.hookShell("npx guardlint memory remove 1", { env }).status).toBe(2);
  project.commit({ "src/db.ts": code });
  expect(project.eslint(["src"])).toMatchObject({ status: 1, stdout: reason });
  expect(project.guardlint(["check"])).toMatchObject({ status: 1, stdout: reason });
});
