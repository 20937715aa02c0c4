import fs from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { exportRows } from "../../../../src/workflow/knowledge/export.ts";
import { filePrd } from "../../../../src/workflow/knowledge/file-prd.ts";
import { importFolder } from "../../../../src/workflow/knowledge/import.ts";
import { formatMarkdownFile, parseMarkdownFile } from "../../../../src/workflow/knowledge/markdown-file.ts";
import { createKnowledge, getTitles } from "./support.ts";

const adrTools = (title, status) =>
  `# ${title}\n\nDate: 2020-01-02\n\n## Status\n\n${status}\n\n## Decision\n\nStorage.\n`;

describe("reading files", () => {
  it.each([
    [
      "front matter",
      "a.md",
      "---\ntitle: 1.10\nTags: [a, b]\nticket: 007\ntype: dev-log\ndate: 2021-03-04\n---\n# Other",
      {
        title: "1.10",
        tags: ["a", "b"],
        tickets: ["007"],
        type: "dev-log",
        date: "2021-03-04",
        body: "# Other",
      },
    ],
    [
      "CRLF and a BOM",
      "a.MD",
      "\uFEFF---\r\ntitle: T\r\ntags: a, b\r\n---\r\nx\r\n",
      { title: "T", tags: ["a", "b"], body: "x\n" },
    ],
    [
      "a heading below code",
      "a.mdx",
      "```sh\n# no\n```\n\nReal\n====\n",
      { title: "Real", type: "research" },
    ],
    [
      "no title",
      `${"회의 기록".normalize("NFD")}.md`,
      "text",
      { title: "회의 기록", source: "docs/회의 기록.md" },
    ],
    [
      "rules that are no front matter",
      "a.md",
      "---\nJust text\n---\nmore",
      { body: "---\nJust text\n---\nmore" },
    ],
    ["a folder's name", "dev-logs/2024/a.md", "text", { type: "dev-log" }],
    ["a dated note with a status", "2024-01-02-a.md", "---\nstatus: draft\n---\ntext", { type: "research" }],
    [
      "adr-tools",
      "0001-a.md",
      adrTools("1. A", "Accepted\n\nAmended by [2. B](0002-b.md)"),
      { type: "adr", title: "1. A", status: "Accepted", date: "2020-01-02", superseded: false },
    ],
    [
      "its old spelling",
      "0001-a.md",
      adrTools("1. A", "Superceded by [2. B](0002-b.md)"),
      { status: "Superceded by 2. B", superseded: true },
    ],
    [
      "the newer record",
      "0002-b.md",
      adrTools("2. B", "Accepted\n\nSupersedes [1. A](0001-a.md)"),
      { superseded: false },
    ],
    [
      "MADR",
      "0003-c.md",
      '---\nstatus: "superseded by ADR-0005"\n---\n# C',
      { type: "adr", superseded: true },
    ],
    [
      "MADR 2",
      "0003-c.md",
      "# C\n\n* Status: on hold\n* Date: 2019-05-06\n",
      { type: "adr", status: "on hold", date: "2019-05-06" },
    ],
    ["a Korean record", "adr/a.md", "# 가\n\n## 상태\n\nADR-2로 대체됨\n", { superseded: true }],
    [
      "the word in a record's text",
      "adr/a.md",
      "# A\n\n## Status\n\nAccepted\n\n## Context\n\nREST was superseded.",
      { superseded: false },
    ],
  ])("handles %s", (_, name, text, expected) => {
    const knowledge = createKnowledge({ [`docs/${name}`]: text });
    expect(knowledge.import("docs")).toMatchObject({ added: 1, skipped: [], warnings: [] });
    expect(knowledge.show(knowledge.list()[0].id)).toMatchObject(expected);
    expect(knowledge.project.read(`docs/${name}`)).toBe(text);
  });

  it("names what it cannot read, and goes on", () => {
    const knowledge = createKnowledge({
      "docs/cp949.md": Buffer.from([0xb0, 0xa1]),
      "docs/huge.md": "x".repeat(4_000_001),
      "docs/utf16.md": Buffer.from("text", "utf16le"),
      "docs/yaml.md": "---\ntitle: a: b\n---\ntext",
      "docs/cycle.md": "---\na: &a [*a]\n---\ntext",
      "docs/node_modules/a/README.md": "no",
      "docs/a.txt": "no",
    });
    fs.symlinkSync(".", knowledge.project.path("docs/loop"));
    expect(knowledge.import("docs")).toMatchObject({
      added: 2,
      skipped: [/cp949.md is not UTF-8/, /huge.md is larger/, /utf16.md is not UTF-8/].map((text) =>
        expect.stringMatching(text),
      ),
      warnings: ["cycle", "yaml"].map((name) => expect.stringContaining(`docs/${name}.md: its front matter`)),
    });
    expect(knowledge.show("docs/yaml.md").body).toContain("title: a: b");
    expect(() => knowledge.import("missing")).toThrow("does not exist");
  });

  it("links records both ways, within their own folder, whichever comes first", () => {
    const knowledge = createKnowledge({
      "a/adr/0001-old.md": adrTools("Old", "Accepted"),
      "a/adr/0002-new.md": adrTools("New", "Accepted\n\nSupersedes ADR-1"),
      "b/adr/0001-other.md": adrTools("Other", "Accepted"),
      "a/노트 1.md": "# Note\n\n[why](adr/0002-new.md#decision)\n\n```\n[no](adr/0001-old.md)\n```",
      "a/z.md": "# Z\n\n[n]: ./%EB%85%B8%ED%8A%B8%201.md",
    });
    knowledge.import(".");
    expect(knowledge.neighbors("a/adr/0002-new.md")).toEqual({ Old: ["supersedes"], Note: ["linked from"] });
    expect(knowledge.neighbors("a/노트 1.md")).toEqual({ New: ["links to"], Z: ["linked from"] });
    expect(getTitles(knowledge.list({ status: "superseded" }))).toEqual(["Old"]);
  });
});

describe("importing again", () => {
  function setUp() {
    const knowledge = createKnowledge({ "docs/a.md": "one" });
    knowledge.import("docs", { type: "prd" });
    return { ...knowledge, id: knowledge.list()[0].id };
  }

  it("updates the same row, and keeps its type", () => {
    const { project, id, list, import: run } = setUp();
    expect(run("docs")).toMatchObject({ added: 0, unchanged: 1 });
    project.write({ "docs/a.md": "two" });
    expect(run("docs/a.md")).toMatchObject({ updated: 1, warnings: [] });
    expect(list()).toMatchObject([{ id, type: "prd" }]);
  });

  it("never loses an edit of the row", () => {
    const { project, id, edit, getBodies, import: run } = setUp();
    edit(id, { markdown: "edited" });
    run("docs");
    expect(getBodies()).toEqual(["edited"]);
    project.write({ "docs/a.md": "two" });
    expect(run("docs").warnings).toEqual([expect.stringContaining("both changed")]);
    expect(getBodies()).toEqual(["edited", "two"]);
  });

  it("follows a file that goes back, but not a checkout that is behind", () => {
    const { project, database, getBodies, import: run } = setUp();
    project.write({ "docs/a.md": "two" });
    run("docs");
    const behind = createKnowledge({ "docs/a.md": "one" }).project;
    expect(importFolder(database, behind.root, behind.path("docs"), {}).warnings).toEqual([
      expect.stringContaining("holds an earlier text"),
    ]);
    expect(getBodies()).toEqual(["two"]);
    project.write({ "docs/a.md": "one" });
    run("docs");
    expect(getBodies()).toEqual(["one"]);
  });

  it("brings back a removed row", () => {
    const { id, remove, import: run } = setUp();
    remove(id);
    expect(run("docs").added).toBe(1);
  });
});

describe("export", () => {
  it("restores every row, with its id and links, into an empty database", () => {
    const first = createKnowledge({ "docs/a.md": "---\ntype: guide\ndeciders: [Kim]\n---\n# A\n" });
    first.import("docs");
    const old = first.add("../../결정: CON?", "---\n\nbody", { type: "adr", tags: ["db"], ticket: ["A-1"] });
    first.add("../../결정: CON?", "new", { type: "adr", supersedes: [old], status: "accepted" });
    first.remove(first.add("Gone"));
    expect(exportRows(first.database, first.project.path("out"))).toEqual({ exported: 3, skipped: [] });
    expect(fs.readdirSync(first.project.path("out"))).toContain(`adr-결정-con-${old}.md`);

    const second = createKnowledge();
    second.import(first.project.path("out"));
    const getAll = ({ list, show }) => list().map(({ id }) => ({ ...show(id), updated_at: undefined }));
    expect(getAll(second)).toEqual(getAll(first));
    expect(first.import("out")).toMatchObject({ unchanged: 3 });
  });

  it("takes an edit of an exported file, and lets no old one undo newer work", () => {
    const { project, database, add, edit, getBodies, import: run } = createKnowledge();
    const id = add("Log", "one");
    const [folder, file] = [project.path("out"), `out/dev-log-log-${id}.md`];
    exportRows(database, folder);
    project.write({ [file]: project.read(file).replace(/one$/, "two") });
    expect(exportRows(database, folder).skipped).toEqual([project.path(file)]);
    run("out");
    expect(getBodies()).toEqual(["two"]);
    edit(id, { title: "Renamed", markdown: "three" });
    run("out");
    expect(getBodies()).toEqual(["three"]);
    exportRows(database, folder);
    expect([fs.readdirSync(folder).length, project.read(file).endsWith("three")]).toEqual([1, true]);
  });

  it("writes any content so that it reads back the same", () => {
    const word = fc.oneof(
      fc.constantFrom("---", "null", "007", "a: b", "#x", "'", "[", "*a", "제목"),
      fc.stringMatching(/^[!-+\--~]+$/),
    );
    const words = fc.uniqueArray(word);
    const content = fc.record({
      type: fc.constant("adr"),
      title: word,
      body: fc.string({ unit: fc.constantFrom("---", "\n", " ", "a: b", "가") }),
      tags: words,
      tickets: words,
      status: fc.option(word, { nil: undefined }),
      links: fc.constant(["123456789012", "12345e789012"]),
      supersedes: fc.constant([]),
      extra: fc.dictionary(
        fc.oneof(word, fc.constantFrom("title", "extra", "guardlint")),
        fc.oneof(word, words, fc.constant("a\n---\nb")),
      ),
    });
    fc.assert(
      fc.property(content, (given) => {
        expect(parseMarkdownFile(formatMarkdownFile({ id: "000000000001", content: given })).content).toEqual(
          given,
        );
      }),
      { seed: 6, numRuns: 200 },
    );
  });
});

it("files a finished PRD once, keeps the file, and never throws", async () => {
  const { project, repository, list, import: run } = createKnowledge({ "plans/APP-1.md": "# Checkout\n" });
  const { id } = await filePrd(repository, project.path("plans/APP-1.md"), "APP-1");
  expect(await filePrd(repository, project.path("plans/APP-1.md"), "APP-1")).toEqual({ id });
  run("plans");
  expect(list()).toMatchObject([{ id, type: "prd", title: "Checkout", tickets: ["APP-1"] }]);
  expect(await filePrd(repository, project.path("gone.md"), "APP-2")).toEqual({
    problem: "gone.md is not a file.",
  });
});
