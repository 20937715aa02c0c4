import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createKnowledge, getTitles } from "./support.ts";

const DOCUMENTS = {
  cpp: "The bridge is written in C++.",
  c: "Plan C is plain.",
  sharp: "The server is C#.",
  joined: "Install foo-bar today, please.",
  apart: "Install bar today, foo please.",
  logic: "Filters combine with AND.",
  hook: "Measure in useLayoutEffect.",
  cached: "We cached the expensive calculations at the café.",
  deploy: "배포를 금요일에는 하지 않는다.",
  key: "키가 유출되어 교체했다.",
  keyboard: "키보드 단축어와 패키지 목록",
  path: "경로를 바꿨다.",
  occasion: "그런 경우도 있다.",
  mixed: "Drizzle로 마이그레이션을 생성한다.",
  outage: "결제 장애 해결 기록".normalize("NFD"),
  japanese: "東京の設定を変更する",
};

const knowledge = createKnowledge();
for (const [name, body] of Object.entries(DOCUMENTS)) knowledge.add(`${name}0`, body);
const find = async (words) => getTitles(await knowledge.search(words)).map((title) => title.slice(0, -1));

it.each([
  ["C++", ["cpp"]],
  ["c#", ["sharp"]],
  ["foo-bar", ["joined", "apart"]],
  ["AND", ["logic"]],
  ["useLayoutEffect", ["hook"]],
  ["USELAYOUTEFFECT", ["hook"]],
  ["layout effects", ["hook"]],
  ["why is the caching calculation", ["cached"]],
  ["cafe", ["cached"]],
  ["ｃａｃｈｅｄ", ["cached"]],
  ["배포", ["deploy"]],
  ["배포에서는", ["deploy"]],
  ["배포하려면".normalize("NFD"), ["deploy"]],
  ["키를", ["key"]],
  ["키", ["key", "keyboard"]],
  ["경로", ["path"]],
  ["drizzle", ["mixed"]],
  ["Drizzle은", ["mixed"]],
  ["장애해결", ["outage"]],
  ["設定", ["japanese"]],
  ["kubernetes", []],
  ['"', []],
  ["", []],
])("%j finds %j", async (words, expected) => {
  expect(await find(words)).toEqual(expected);
});

it("takes any text as a query", async () => {
  const piece = fc.oneof(
    fc.constantFrom(...`" ' * ^ ( ) : - + OR NOT NEAR( title: \0 \ud800 \u0301 를`.split(" "), " "),
    fc.string({ unit: "binary" }),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece), async (pieces) => {
      expect(await find(`bridge ${pieces.join("")}`)).toContain("cpp");
    }),
    { seed: 6, numRuns: 300 },
  );
  expect(await find(`bridge ${"가나다라 word".repeat(20_000)}`)).toEqual(["cpp"]);
});

describe("hits", () => {
  it("give the best section's heading, its original words, and what matched", async () => {
    const { add, search } = createKnowledge();
    const filler = "Nothing of note. ".repeat(600);
    add(
      "Auth",
      `# Auth\n\n${filler}\n\n## \`Refresh\` {#r}\n\n\`\`\`sh\n# no heading\n\`\`\`\n\n${filler}**토큰을** Retrying loops. ${filler}`,
    );
    const [hit] = await search("토큰 retry missing");
    expect(hit).toMatchObject({ heading: "Refresh", matched: ["토큰", "retry"] });
    expect(hit.snippet).toMatch(/^\*\*토큰을\*\* Retrying loops\. .{100,190}…$/);
  });

  it("quote the text below a title that matches, not the title's own empty section", async () => {
    const { add, search } = createKnowledge();
    add(
      "Use SQLite",
      "# Use SQLite\n\nDate: 2020-01-02\n\n## Status\n\nAccepted\n\n## Decision\n\nSQLite is enough.\n",
    );
    expect(await search("sqlite")).toMatchObject([{ heading: "Decision", snippet: "SQLite is enough." }]);
  });

  it("rank a title above a body, and more words above fewer", async () => {
    const { add, search } = createKnowledge();
    for (const other of ["a", "b", "c", "d", "e"]) add(other, "unrelated text");
    add("Socket", "some text");
    add("Body", "socket text");
    add("Both", "socket timeout");
    expect(getTitles(await search("socket"))[0]).toBe("Socket");
    expect(getTitles(await search("socket timeout"))[0]).toBe("Both");
  });

  it("rank the query's own Korean wording first, but are never found by an ending alone", async () => {
    const { add, search } = createKnowledge();
    for (const other of ["a", "b", "c", "d", "e"]) add(other, "unrelated text");
    add("Same", "## Ending\n\n먹으려면\n\n## Stem\n\n제출을 막으려면 이렇게 합니다");
    add("Stem", "막대");
    add("Ending", "먹으려면");
    expect(await search("막으려면")).toMatchObject([{ title: "Same", heading: "Stem" }, { title: "Stem" }]);
  });

  it("are filtered by type before they are cut to the limit", async () => {
    const { add, search, database } = createKnowledge();
    database.write(() => Array.from({ length: 70 }, (_, index) => add(`Socket ${index}`)));
    add("Decision", "A long text that names a socket only once.", { type: "adr" });
    expect(getTitles(await search("socket", { type: "adr", limit: 1 }))).toEqual(["Decision"]);
    expect(await search("socket", { limit: 65 })).toHaveLength(65);
  });

  it("are found by tag and ticket, and follow edits and removals", async () => {
    const { add, edit, remove, search } = createKnowledge();
    const id = add("Log", "first draft", { tags: ["billing"], ticket: ["APP-12"] });
    const count = (...queries) => Promise.all(queries.map(async (words) => (await search(words)).length));
    expect(await count("billing", "app-12", "first")).toEqual([1, 1, 1]);
    edit(id, { markdown: "second draft" });
    expect(await count("billing", "first", "second")).toEqual([1, 0, 1]);
    remove(id);
    add("Next", "other");
    expect(await count("billing", "draft", "other")).toEqual([0, 0, 1]);
  });

  it("still come from the rare word's section when common words are left out for speed", async () => {
    const { add, search, database } = createKnowledge();
    const common = Array.from({ length: 30 }, (_, index) => `word${index}`).join(" ");
    database.write(() => Array.from({ length: 300 }, (_, index) => add(`Log ${index}`, common)));
    add("Wanted", `## Usual\n\n${common}\n\n## Rare\n\nneedle`);
    expect((await search(`${common} needle`))[0]).toMatchObject({ title: "Wanted", heading: "Rare" });
  });

  it("quote a matching section when every word is in nearly every section", async () => {
    const { add, search, database } = createKnowledge();
    const body = `## Intro\n\nnothing\n\n## Part\n\nred\n\n${"## All\n\nred green blue\n\n".repeat(15)}`;
    database.write(() => Array.from({ length: 410 }, (_, index) => add(`Log ${index}`, body)));
    expect(await search("red green blue", { limit: 2 })).toMatchObject(
      Array(2).fill({ heading: "All", snippet: "red green blue", matched: ["red", "green", "blue"] }),
    );
  });
});
