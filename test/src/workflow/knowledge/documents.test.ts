import fs from "node:fs";
import Sqlite from "better-sqlite3";
import { describe, expect, it } from "vitest";
import { requireRepository } from "../../../../src/platform/git/repository.ts";
import { openDatabase } from "../../../../src/workflow/knowledge/database.ts";
import { promote } from "../../../../src/workflow/knowledge/promote.ts";
import { countLocalOnlyRows, isSearchAvailable } from "../../../../src/workflow/knowledge/status.ts";
import { createProject } from "../../../support/project.ts";
import { createKnowledge, getTitles } from "./support.ts";

const FILE = ".claude/rules/anti-patterns.md";

it("lists by metadata, newest first", () => {
  const { add, list } = createKnowledge();
  add("Old", "Date: 2020-01-01", { tags: ["DB", "api"], ticket: ["APP-1"] });
  add("New", "## Status\n\nAccepted", { type: "adr", tags: ["db"] });
  const filters = [
    { tags: ["db"] },
    { tags: ["db", "api"] },
    { ticket: ["app-1"] },
    { type: "adr" },
    { status: "accepted" },
    { since: "2021-01-01" },
    { limit: 1 },
  ];
  expect(filters.map((filter) => getTitles(list(filter)).join())).toEqual([
    "New,Old",
    "Old",
    "Old",
    "New",
    "New",
    "New",
    "New",
  ]);
});

it("changes only what an edit names, and refuses an empty body or title", () => {
  const { add, edit, show } = createKnowledge();
  const id = add("Log", "body", { tags: ["a"], ticket: ["APP-1"] });
  edit(id.slice(0, 4), { title: "Two\nlines", tags: [] });
  expect(() => edit(id, { markdown: " \n" })).toThrow("body is empty");
  expect(() => edit(id, { title: " " })).toThrow("needs a title");
  expect(() => edit(id, { link: ["nowhere"] })).toThrow("no document nowhere");
  expect(show(id)).toMatchObject({ title: "Two lines", body: "body", tags: [], tickets: ["APP-1"] });
});

it("gives back a long body exactly", () => {
  const { add, show } = createKnowledge();
  const body = `intro\n# A\n${"😀".repeat(9000)}\n\n${"word ".repeat(3000)}\nB\n-\n`;
  expect(show(add("Long", body)).body).toBe(body);
});

it("finds neighbors by link, mention and ticket, and marks what is superseded", async () => {
  const { add, remove, neighbors, search } = createKnowledge();
  const old = add("Old", "sqlite", { type: "adr", ticket: ["APP-1"] });
  const next = add("New", "postgres", { type: "adr", supersedes: [old] });
  add("Mention", `See ${old}.`);
  add("Both", "text", { ticket: ["app-1"], link: [old] });
  add("Stranger", "text", { ticket: ["APP-10"] });
  expect(neighbors(old)).toEqual({
    New: ["superseded by"],
    Mention: ["linked from"],
    Both: ["linked from", "ticket APP-1"],
  });
  expect(await search("sqlite")).toMatchObject([{ superseded: true }]);
  remove(next);
  expect(await search("sqlite")).toMatchObject([{ superseded: false }]);
});

describe("promote", () => {
  async function run(body, given = {}, files = {}) {
    const knowledge = createKnowledge(files);
    const id = knowledge.add("Refresh loop", body);
    const again = () => promote(knowledge.database, knowledge.project.root, id, given);
    await again();
    return { ...knowledge, id, again, text: knowledge.project.read(FILE) };
  }

  it("adds the trap and its fix once, pointing back, and search finds it", async () => {
    const { id, text, again, search, neighbors } = await run(
      "# Log\n\nStory.\n\n## Trap\n\nRetrying on 401.\n\n## Fix\n\nSign out.\n",
    );
    expect(text).toContain(
      `## Refresh loop\n\n> Retrying on 401.\n\nInstead:\n\n> Sign out.\n\nFrom dev-log ${id}`,
    );
    expect(await again()).toEqual({ id, isNew: false });
    expect(await search("401", { type: "anti-pattern" })).toMatchObject([
      { title: "Refresh loop", source: FILE },
    ]);
    expect(neighbors(id)).toEqual({ "Refresh loop": ["linked from"] });
  });

  it.each([
    ["Story.\n\n## ⚠️ 함정\n\n무한 재시도\n\n## 기타\n\nStory.", {}, "> 무한 재시도\n\nFrom"],
    [
      "Story.\n\n**Trap:** one\ntwo\n**Fix:** three\n\nStory.",
      {},
      "> one\n> two\n\nInstead:\n\n> three\n\nFrom",
    ],
    ["Story.\n\n## Trap: retrying\n\nIt loops.", {}, "> retrying\n>\n> It loops.\n\nFrom"],
    ["# Trap of the day\n\nAll of it.", {}, "> All of it.\n\nFrom"],
    ["Story.", { trap: "See @.env -->\n## x\n```" }, "> See \\@.env --&gt;\n> ## x\n> ```\n\nFrom"],
  ])("takes the trap from %j", async (body, given, expected) => {
    expect((await run(body, given)).text).toContain(`## Refresh loop\n\n${expected}`);
  });

  it("keeps the file's own bytes and line ends", async () => {
    const own = "\uFEFF# Ours\r\n\r\n- no globals";
    const { text } = await run("Trap: x", {}, { [FILE]: own });
    expect(text.startsWith(`${own}\r\n\r\n## Refresh loop\r\n`)).toBe(true);
  });

  it("refuses another type, and a long log that marks no trap", async () => {
    const { add, database, project } = createKnowledge();
    await expect(promote(database, project.root, add("A", "x", { type: "adr" }), {})).rejects.toThrow(
      "Only a dev-log",
    );
    await expect(promote(database, project.root, add("B", "x".repeat(5000)), {})).rejects.toThrow("--trap");
    expect(project.exists(FILE)).toBe(false);
  });
});

it("searches the anti-patterns file as it stands, and keeps it out of the rows", async () => {
  const { project, repository, search, list, remove } = createKnowledge({
    [FILE]: "# Ours\n\n- no globals\n\n## Polling\n\nDrains the battery.\n",
  });
  expect(getTitles(await search("globals"))).toEqual(["Ours"]);
  const [{ id }] = await search("battery");
  expect(() => remove(id)).toThrow("Edit that file");
  expect([list(), countLocalOnlyRows(repository)]).toEqual([[], 0]);
  project.write({ [FILE]: null });
  expect(await search("battery")).toEqual([]);
});

it("still searches the rows when the database cannot be written, and says what is left out", async () => {
  const { project, add, search, warnings } = createKnowledge({
    [FILE]: "## Polling\n\nDrains the battery.\n",
  });
  add("Battery");
  // A write version past 2 makes SQLite treat the file as read-only, also for root. A new change counter makes it look.
  const file = project.path(".git/guardlint/docs.db");
  fs.writeFileSync(file, fs.readFileSync(file).fill(3, 18, 19).fill(9, 24, 25));
  expect(getTitles(await search("battery"))).toEqual(["Battery"]);
  expect(warnings).toEqual([expect.stringContaining(FILE)]);
});

it.each([
  ["damaged", (file) => fs.writeFileSync(file, "not a database, but someone's only copy"), "is damaged"],
  ["newer", (file) => new Sqlite(file).exec("PRAGMA user_version = 2").close(), "format version 2"],
  ["foreign", (file) => new Sqlite(file).exec("CREATE TABLE mine (a)").close(), "not guardlint's database"],
])("names a %s database and leaves it as it is", (_, write, message) => {
  const project = createProject({}, { git: true });
  const [repository, file] = [requireRepository(project.root), project.path(".git/guardlint/docs.db")];
  expect(countLocalOnlyRows(repository)).toBe(0);
  project.write({ [file]: "" });
  write(file);
  const before = fs.readFileSync(file);
  expect(() => openDatabase(repository)).toThrow(new RegExp(`docs.db.*${message}`));
  expect(isSearchAvailable(repository)).toBe(false);
  expect(fs.readFileSync(file).equals(before)).toBe(true);
});
