import fs from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { keepAllInGit } from "../../../../src/workflow/knowledge/committed/share.ts";
import { getAllRows } from "../../../../src/workflow/knowledge/rows.ts";
import { countLocalOnlyRows } from "../../../../src/workflow/knowledge/status.ts";
import { openBucket } from "../../../../src/workflow/knowledge/sync/bucket.ts";
import { syncRows } from "../../../../src/workflow/knowledge/sync/sync.ts";
import { KEYS, serveStore } from "./store-server.ts";
import { createKnowledge } from "./support.ts";

// Version 0.1.0 wrote these: a database that was never synced, then its remote, and what `docs list --json` printed.
const read = (name) => fs.readFileSync(path.join(import.meta.dirname, "stored-0.1", name));
const LISTED = JSON.parse(read("list.json"));
const ROWS = JSON.parse(gunzipSync(read("docs.json.gz"))).rows;
const FILES = { "docs/adr/0001-a.md": "# Use SQLite\n", "docs/adr/0002-b.md": "# Use pnpm\n" };

const open = (files) =>
  createKnowledge({ ...files, ".git/guardlint/docs.db": gunzipSync(read("docs.db.gz")) });

it.each([[FILES], [{}]])(
  "opens an earlier database whole, and shares it through git (files: %#)",
  async (files) => {
    const { project, repository, database, search, list, clone } = open(files);
    expect(await search("배포를")).toHaveLength(1);
    expect([list(), getAllRows(database)]).toEqual([LISTED, ROWS]);
    expect([countLocalOnlyRows(repository), project.exists(".agent-memory")]).toEqual([4, false]);

    keepAllInGit(database, project.root);
    project.commit();
    const fresh = clone();
    await fresh.refresh();
    const getAll = (documents) => documents.map(({ id, type, title }) => [id, type, title]).sort();
    expect([getAll(fresh.list()), countLocalOnlyRows(repository)]).toEqual([getAll(LISTED), 0]);
  },
);

it("keeps a folder current that an earlier version imported", async () => {
  const { search } = open({ "docs/adr/0001-a.md": "# Use Postgres\n", "docs/adr/0003-b.md": "# Use pnpm\n" });
  expect((await search("use")).map(({ source, title }) => [source, title]).sort()).toEqual([
    ["docs/adr/0001-a.md", "Use Postgres"],
    ["docs/adr/0003-b.md", "Use pnpm"],
  ]);
});

it("pulls an earlier remote whole, and pushes on top of it", async () => {
  const { remote, objects } = await serveStore();
  objects.set("/bucket/docs.json.gz", read("docs.json.gz"));
  const { database, add, list, refresh } = createKnowledge(FILES);
  const sync = () => syncRows(database, openBucket(remote, undefined, KEYS));
  await sync();
  await refresh();
  expect(list()).toEqual(LISTED);
  const id = add("New");
  await sync();
  const pushed = JSON.parse(gunzipSync(objects.get("/bucket/docs.json.gz")));
  expect([pushed.version, pushed.rows.filter((row) => row.id !== id)]).toEqual([1, ROWS]);
});
