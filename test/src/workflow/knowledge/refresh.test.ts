import fs from "node:fs";
import { expect, it } from "vitest";
import { getAllRows } from "../../../../src/workflow/knowledge/rows.ts";
import { countLocalOnlyRows } from "../../../../src/workflow/knowledge/status.ts";
import { removeEntry } from "../../../../src/workflow/memory/store.ts";
import { createTemporaryFolder, openProject } from "../../../support/project.ts";
import { createTicket, PRD, TICKET } from "../ledger/support.ts";
import { remember, STORE } from "../memory/support.ts";
import { createKnowledge, getTitles, openKnowledge } from "./support.ts";

const find = async ({ search }, words) =>
  (await search(words)).map(({ source, snippet }) => `${source}: ${snippet}`).sort();

function setUp(files = {}) {
  const knowledge = createKnowledge({ "docs/a.md": "note one", "docs/b.md": "note two", ...files });
  knowledge.import("docs", { type: "adr" });
  return knowledge;
}

it("follows files that are edited, added, moved, deleted and brought back", async () => {
  const knowledge = setUp({ "docs/c.md": "note three" });
  const { project, list, show } = knowledge;
  const [{ id }] = await knowledge.search("three");
  project.write({
    "docs/a.md": "note edited",
    "docs/b.md": null,
    "docs/새 폴더/b.md": "note two",
    "docs/c.md": null,
    "docs-old/d.md": "note outside",
  });
  expect(await find(knowledge, "note")).toEqual(["docs/a.md: note edited", "docs/새 폴더/b.md: note two"]);
  expect([list().map(({ type }) => type), show(id).body]).toEqual([["adr", "adr"], "note three"]);
  project.write({ docs: null });
  expect(await find(knowledge, "note")).toEqual([]);
  project.write({ "docs/c.md": "note three" });
  expect(await knowledge.search("note")).toMatchObject([{ id }]);
  expect(knowledge.warnings).toEqual([]);
});

it("follows a folder that is renamed, in a fresh clone too, and takes no other folder for it", async () => {
  const knowledge = setUp({ "docs/README.md": "about", "other/a.md": "note x", "other/b.md": "note y" });
  const { project } = knowledge;
  const move = (from, to) => fs.renameSync(project.path(from), project.path(to));
  project.commit();
  project.write({ "fresh/README.md": "note z", "fresh/a.md": "note z" });
  move("docs", "결정");
  expect(await find(knowledge, "note")).toEqual(["결정/a.md: note one", "결정/b.md: note two"]);
  project.commit();
  move("결정", "last");
  project.commit({ "last/a.md": "note edited" });
  for (const each of [knowledge, knowledge.clone()]) {
    expect(await find(each, "note")).toEqual(["last/a.md: note edited", "last/b.md: note two"]);
    expect(each.list().map(({ type }) => type)).toEqual(["adr", "adr", "adr"]);
  }
});

it("follows a renamed folder that was never committed", async () => {
  const knowledge = setUp();
  fs.renameSync(knowledge.project.path("docs"), knowledge.project.path("notes"));
  expect(await find(knowledge, "note")).toEqual(["notes/a.md: note one", "notes/b.md: note two"]);
});

it("shows each worktree its own files, and changes no row by going back and forth", async () => {
  const main = setUp({ ".gitignore": "node_modules\nnotes\n", "notes/n.md": "note ignored" });
  main.import("notes");
  main.project.commit();
  main.project.git("worktree", "add", "-q", "../linked");
  const linked = openKnowledge(openProject(main.project.path("../linked")));
  linked.project.write({ "docs/a.md": "note changed", "docs/b.md": null, "docs/c.md": "note new" });
  await linked.refresh();
  const rows = getAllRows(main.database);
  for (let round = 0; round < 2; round++) {
    expect(await find(main, "note")).toEqual([
      "docs/a.md: note one",
      "docs/b.md: note two",
      "notes/n.md: note ignored",
    ]);
    expect(await find(linked, "note")).toEqual([
      "docs/a.md: note changed",
      "docs/c.md: note new",
      "notes/n.md: note ignored",
    ]);
  }
  expect(getAllRows(main.database)).toEqual(rows);
});

it("keeps an edited row when its file goes, and a removed one away while its file stays", async () => {
  const knowledge = setUp();
  knowledge.edit("docs/a.md", { markdown: "note mine" });
  knowledge.remove("docs/b.md");
  knowledge.project.write({ "docs/a.md": null });
  expect(await find(knowledge, "note")).toEqual(["docs/a.md: note mine"]);
});

it("keeps the rows of a folder outside the repository once that is gone", async () => {
  const [knowledge, outside] = [createKnowledge(), openProject(createTemporaryFolder())];
  outside.write({ "notes/a.md": "draft" });
  knowledge.import(outside.path("notes"));
  outside.write({ "notes/a.md": "final text" });
  expect(await knowledge.search("final")).toHaveLength(1);
  outside.write({ notes: null });
  expect(await knowledge.search("final")).toHaveLength(1);
  expect(knowledge.project.exists(".agent-memory")).toBe(false);
});

it("names a file that it cannot read, and follows no link out of the repository", async () => {
  const knowledge = setUp();
  knowledge.project.write({ "docs/bad.md": Buffer.from([0xff]), "../private.md": "note private" });
  fs.symlinkSync("../../private.md", knowledge.project.path("docs/link.md"));
  expect(await knowledge.search("note")).toHaveLength(2);
  expect(knowledge.warnings).toEqual([expect.stringContaining("docs/bad.md is not UTF-8")]);
});

it("finds in a fresh clone the PRD of a ticket once it is finished, and the dev-log that was left uncommitted", async () => {
  const project = await createTicket(["T1 | a | a | `test -d docs` |"]);
  await project.work();
  await project.verify();
  project.commit();
  const origin = openKnowledge(project);
  expect(await origin.search("cart")).toEqual([]);
  origin.keep(origin.add("Cart notes"));
  await project.finish();
  const fresh = origin.clone();
  expect(await fresh.search("cart", { type: "prd" })).toMatchObject([{ source: PRD, tickets: [TICKET] }]);
  expect(getTitles(fresh.list({ type: "dev-log" }))).toEqual(["Cart notes"]);
  expect(countLocalOnlyRows(origin.repository)).toBe(0);
});

it("searches the memory as it stands, and keeps it out of the rows", async () => {
  const { project, search, list, remove, warnings } = createKnowledge();
  await remember(project, "폼은 직접 만든다", { reason: "bundle size", bans: ["formik"] });
  for (const words of ["formik", "bundle", "폼을"])
    expect(await search(words)).toMatchObject([{ type: "memory", title: "폼은 직접 만든다", source: STORE }]);
  expect([list(), list({ type: "memory" }).length]).toEqual([[], 1]);
  expect(() => remove(STORE)).toThrow("not a row");
  await removeEntry(project.root, "1");
  expect(await search("formik")).toEqual([]);
  project.write({ [STORE]: "{", ".claude/rules/anti-patterns.md": "## Polling\n" });
  expect(getTitles(await search("polling"))).toEqual(["Polling"]);
  expect(warnings).toEqual([expect.stringContaining(STORE)]);
});
