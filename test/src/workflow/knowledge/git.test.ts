import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { keepAllInGit } from "../../../../src/workflow/knowledge/committed/share.ts";
import { countLocalOnlyRows } from "../../../../src/workflow/knowledge/status.ts";
import { createKnowledge, getTitles } from "./support.ts";

const FOLDER = ".agent-memory/docs";
const readFolder = ({ project }) =>
  fs.readdirSync(project.path(FOLDER)).map((name) => project.read(`${FOLDER}/${name}`));

const add = (text) => (side) => side.add(text);
const edit = (markdown) => (side, id) => (side.edit(id, { markdown }), id);
const remove = (side, id) => side.remove(id).id;

describe("two clones", () => {
  const origin = createKnowledge();
  const id = origin.keep(origin.add("Log", "base"));
  origin.project.commit();

  async function merge(first, second) {
    const sides = [origin.clone(), origin.clone()];
    for (const [index, side] of sides.entries()) {
      await side.refresh();
      for (const change of [first, second][index]) side.keep(change(side, id));
      side.project.commit();
    }
    const pull = async (side, other) => {
      side.project.git("pull", "-q", "--no-rebase", "--no-edit", other.project.root, "main");
      await side.refresh();
    };
    await pull(sides[0], sides[1]);
    await pull(sides[1], sides[0]);
    return { sides, pull };
  }

  it.each([
    ["both add", [add("A")], [add("B")], ["A", "B", "base"]],
    ["one edits and goes back", [edit("A"), edit("base")], [], ["base"]],
    ["both edit", [edit("A"), edit("A2")], [edit("B")], ["A2", "B"]],
    ["both make the same edit", [edit("A")], [edit("A")], ["A"]],
    ["both remove, and one adds the like", [remove, add("base")], [remove], ["base"]],
    ["one removes and the other edits", [remove], [edit("B")], ["B"]],
  ])("merge without a conflict, and agree with a fresh one, when %s", async (_, first, second, bodies) => {
    const { sides } = await merge(first, second);
    const fresh = sides[0].clone();
    await fresh.refresh();
    expect(fresh.getBodies()).toEqual(bodies);
    for (const side of sides) {
      expect(side.list().map((row) => side.show(row.id).body)).toEqual(
        side.list().map((row) => fresh.show(row.id).body),
      );
      expect([side.getBodies(), side.project.git("status", "--porcelain")]).toEqual([bodies, ""]);
    }
  });

  it.each([
    ["the row", (side) => side.show(id)],
    ["its copy", (side) => side.list({ conflicts: true })[0]],
  ])("settle a conflict for good when one removes %s", async (_, pick) => {
    const { sides, pull } = await merge([edit("A")], [edit("B")]);
    sides[0].keep(remove(sides[0], pick(sides[0]).id));
    sides[0].project.commit();
    await pull(sides[1], sides[0]);
    const fresh = sides[0].clone();
    for (const side of [sides[0], sides[1], fresh]) {
      await side.refresh();
      expect(side.list().map((row) => row.id)).toEqual([sides[0].list()[0].id]);
      expect(side.getBodies()).toEqual(sides[0].getBodies());
    }
  });
});

it("keeps a row, as last edited, on a branch that has none of its files or an older one", async () => {
  const { project, repository, add, edit, keep, search } = createKnowledge();
  const start = project.commit();
  const id = keep(add("Log", "first"));
  const older = project.commit();
  keep(edit(id, { markdown: "second" }).id);
  project.commit();
  for (const commit of [start, older]) {
    project.git("switch", "-q", "--detach", commit);
    expect(await search("first second")).toMatchObject([{ id, snippet: "second" }]);
    expect(countLocalOnlyRows(repository)).toBe(0);
  }
});

it("leaves no text in the tree that was replaced or removed before git saw it", () => {
  const knowledge = createKnowledge();
  const { add, edit, remove, keep } = knowledge;
  keep(edit(keep(add("A", "secret")), { markdown: "public" }).id);
  keep(remove(keep(add("B", "secret"))).id);
  expect(readFolder(knowledge).join()).toMatch(/^(?![^]*secret)[^]*public/);
});

it.each([
  ["a team with a remote", { "guardlint.config.json": { docs: { remote: "s3://team" } } }],
  ["a file that git ignores", { ".gitignore": "notes" }],
])("copies no row into the tree for %s", (_, files) => {
  const knowledge = createKnowledge({ ...files, "notes/a.md": "private" });
  knowledge.import("notes");
  knowledge.keep(knowledge.edit("notes/a.md", { status: "done" }).id);
  expect(readFolder(knowledge).join()).not.toContain("private");
  expect(countLocalOnlyRows(knowledge.repository)).toBe(1);
});

it("writes a row again whose file was thrown away", () => {
  const { project, repository, database, add, keep } = createKnowledge();
  keep(add("Log"));
  project.write({ [FOLDER]: null });
  expect(countLocalOnlyRows(repository)).toBe(1);
  expect([keepAllInGit(database, project.root), keepAllInGit(database, project.root)]).toEqual([1, 0]);
  expect(countLocalOnlyRows(repository)).toBe(0);
});

it("reads a row's file with CRLF, a BOM and a change by hand, and names a damaged one each time", async () => {
  const author = createKnowledge();
  author.keep(author.add("Log", "old name"));
  const text = `\uFEFF${readFolder(author)[0].replaceAll("\n", "\r\n").replace("old name", "new name")}`;
  const { search, warnings } = createKnowledge({
    [`${FOLDER}/a.row`]: text,
    [`${FOLDER}/b.row`]: "{",
    [`${FOLDER}/c.import`]: { version: 1, path: "..", created_at: "" },
  });
  for (const words of ["new", "name"]) expect(getTitles(await search(words))).toEqual(["Log"]);
  const named = [/c\.import.*inside the repository/, /b\.row is not valid JSON/].map((text) =>
    expect.stringMatching(text),
  );
  expect(warnings).toEqual([...named, ...named]);
});

it("finds imported files in a fresh clone, with their type, edits and removals", async () => {
  const origin = createKnowledge({ "notes/a.md": "alpha", "notes/b.md": "beta", "notes/c.md": "gamma" });
  origin.import("notes", { type: "adr" });
  origin.keep(origin.edit("notes/a.md", { markdown: "edited" }).id);
  origin.keep(origin.remove("notes/b.md").id);
  origin.project.commit();
  expect(countLocalOnlyRows(origin.repository)).toBe(0);
  const fresh = origin.clone();
  await fresh.refresh();
  expect([fresh.getBodies(), fresh.list({ type: "adr" }).length]).toEqual([["edited", "gamma"], 2]);

  origin.import("notes");
  origin.project.commit();
  fresh.project.git("pull", "-q");
  await fresh.refresh();
  expect(fresh.getBodies()).toEqual(["beta", "edited", "gamma"]);
});
