import { describe, expect, it } from "vitest";
import { getBansOfEntry, getDroppedBans } from "../../../../src/analysis/memory/bans.ts";
import { initStore, listEntries, removeEntry } from "../../../../src/workflow/memory/store.ts";
import { syncMemory } from "../../../../src/workflow/memory/sync.ts";
import { createProject } from "../../../support/project.ts";
import { listTexts, remember, STORE } from "./support.ts";

it("never reuses an id, and a second init changes nothing", async () => {
  const project = createProject();
  await remember(project, "a");
  await remember(project, "b");
  await removeEntry(project.root, "#2");
  expect(await initStore(project.root)).toBe(false);
  await remember(project, "c");
  expect(listTexts(project)).toEqual(["1 a", "3 c"]);
  await expect(removeEntry(project.root, "2")).rejects.toThrow("no entry 2");
});

it("filters whatever the case and Unicode form", async () => {
  const project = createProject();
  await remember(project, "Postgres", { tags: ["DB", "결제"], bans: ["sqlite3"] });
  await remember(project, "Flaky login", { type: "bug", tags: ["db"], reason: "Clock skew" });
  const getIds = (filter) => listEntries(project.root, filter).map(({ id }) => id);
  expect(getIds({ tags: ["db"] })).toEqual([1, 2]);
  expect(getIds({ tags: ["db", "결제".normalize("NFD")] })).toEqual([1]);
  expect(getIds({ type: "bug" })).toEqual([2]);
  expect(getIds({ search: "CLOCK" })).toEqual([2]);
  expect(getIds({ bans: true })).toEqual([1]);
});

it.each([
  [{ text: " \n" }, "needs some text"],
  [{ text: "x".repeat(10_001) }, "at most 10000"],
  [{ type: "note", bans: ["moment"] }, "decision or rejected"],
  ...["", "moment@2", "./local", "two words", "@scope", "*"].map((name) => [
    { bans: [name] },
    "not a package's name",
  ]),
])("refuses bad entry %#", async (fields, message) => {
  const project = createProject({}, { git: false });
  await expect(remember(project, "text", fields)).rejects.toThrow(message);
  expect(project.exists(".agent-memory")).toBe(false);
});

it.each([
  "",
  "{ broken",
  "[]",
  '{ "memories": [] }',
  '{ "version": 2, "next_id": 1, "entries": [] }',
  '{ "version": 1, "next_id": 1, "entries": [], "owner": "me" }',
  "<<<<<<< HEAD\n{}\n=======\n{}\n>>>>>>> main\n",
])("never overwrites the store %j", async (text) => {
  const project = createProject({ [STORE]: text });
  for (const act of [initStore, syncMemory, (root) => removeEntry(root, "1"), () => remember(project, "x")]) {
    await expect(act(project.root)).rejects.toThrow(STORE);
  }
  expect(project.read(STORE)).toBe(text);
  expect(project.git("status", "--porcelain")).toBe("");
});

describe("bans", () => {
  it("tells a change that lifts a ban from one that does not", async () => {
    const project = createProject();
    await remember(project, "Day.js", { bans: ["moment", "luxon"] });
    const before = project.read(STORE);
    await remember(project, "UTC");
    expect(["1", "#1", "01", "2", "x"].map((id) => getBansOfEntry(project.root, id).length)).toEqual([
      2, 2, 2, 0, 0,
    ]);
    expect(getDroppedBans(`\uFEFF${before}`, project.read(STORE))).toEqual([]);
    expect(getDroppedBans(before, before.replace("luxon", "other"))).toEqual(["luxon"]);
    expect(getDroppedBans(before, "{")).toEqual(["moment", "luxon"]);
    expect(getDroppedBans(before, undefined)).toEqual(["moment", "luxon"]);
  });

  it("logs the removal of one", async () => {
    const project = createProject();
    await remember(project, "Day.js", { bans: ["moment"] });
    await removeEntry(project.root, "1");
    expect(project.events()).toMatchObject([{ verdict: "bypassed", detail: "lifted the ban on moment" }]);
  });
});
