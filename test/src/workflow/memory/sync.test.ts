import fs from "node:fs";
import * as prettier from "prettier";
import { describe, expect, it } from "vitest";
import { checkMemory, syncMemory } from "../../../../src/workflow/memory/sync.ts";
import { createProject } from "../../../support/project.ts";
import { END, getStatuses, remember, START, TARGETS } from "./support.ts";

async function sync(files = {}, links = {}) {
  const project = createProject(files);
  for (const [name, target] of Object.entries(links)) fs.symlinkSync(target, project.path(name));
  await remember(project, "Postgres, not SQLite", { reason: "many writers", bans: ["better-sqlite3"] });
  const report = await syncMemory(project.root);
  const countCopies = (name) => project.read(name).split("Postgres, not SQLite").length - 1;
  return { project, report, countCopies };
}

const withTargets = (...targets) => ({ "guardlint.config.json": { memory: { targets } } });

it("writes the four files, and the same bytes in ten runs", async () => {
  const { project, countCopies } = await sync();
  expect(TARGETS.map(countCopies)).toEqual([1, 1, 1, 1]);
  const first = TARGETS.map(project.read);
  for (let run = 0; run < 10; run++) {
    expect(new Set(Object.values(getStatuses(await syncMemory(project.root))))).toEqual(
      new Set(["unchanged"]),
    );
  }
  expect(TARGETS.map(project.read)).toEqual(first);
});

it("gives the reason and the ban, points to the anti-patterns and the glossary, and suits Prettier", async () => {
  const text = (await sync()).project.read("AGENTS.md");
  expect(text).toContain("- [#1] Postgres, not SQLite (reason: many writers; never import `better-sqlite3`)");
  expect(text).toContain("`.claude/rules/anti-patterns.md`");
  expect(text).toContain("`.claude/rules/domain-terms.md`");
  expect(await prettier.format(text, { parser: "markdown" })).toBe(text);
});

it("checks without writing", async () => {
  const { project } = await sync();
  await remember(project, "Dates are UTC");
  expect(Object.values(getStatuses(checkMemory(project.root)))).toEqual(Array(4).fill("stale"));
  expect(project.read("CLAUDE.md")).not.toContain("UTC");
});

it("skips a broken target and writes the others", async () => {
  const { project, report } = await sync({ "GEMINI.md": `${START}\nMine\n`, ".cursorrules/a": "" });
  expect(getStatuses(report)).toEqual({
    "CLAUDE.md": "created",
    "AGENTS.md": "created",
    "GEMINI.md": "skipped",
    ".cursorrules": "skipped",
  });
  expect(project.read("GEMINI.md")).toBe(`${START}\nMine\n`);
});

describe("memory.targets", () => {
  it("gives a new Cursor rule the front matter that makes it apply, and keeps an existing one's", async () => {
    const own = "---\nglobs: src/**\n---\n";
    const { project } = await sync({
      ...withTargets(".cursor/rules/새 규칙.mdc", ".cursor/rules/own.mdc"),
      ".cursor/rules/own.mdc": own,
    });
    expect(project.read(".cursor/rules/새 규칙.mdc")).toMatch(
      /^---\n.*\nalwaysApply: true\n---\n\n<!-- AGENT/,
    );
    expect(project.read(".cursor/rules/own.mdc").startsWith(`${own}\n${START}`)).toBe(true);
    expect(project.exists("CLAUDE.md")).toBe(false);
  });

  it.each(["../CLAUDE.md", "a/../../b.md", "/tmp/CLAUDE.md", "C:\\a.md", "~/a.md", ".cursor/rules/*.mdc"])(
    "refuses %s",
    async (target) => {
      await expect(sync(withTargets(target))).rejects.toThrow("one file inside the repository");
    },
  );
});

describe("links", () => {
  it.each([[{ "AGENTS.md": "Mine\n" }], [{}]])(
    "writes a linked file once, and keeps the link (%j)",
    async (files) => {
      const { project, report, countCopies } = await sync(files, { "CLAUDE.md": "AGENTS.md" });
      expect(fs.readlinkSync(project.path("CLAUDE.md"))).toBe("AGENTS.md");
      expect(countCopies("AGENTS.md")).toBe(1);
      expect(project.read("AGENTS.md")).not.toContain("@AGENTS.md");
      expect(report.files).toHaveLength(3);
    },
  );

  it("leaves alone a link that git checked out as a text file", async () => {
    const project = createProject({ "AGENTS.md": "Mine\n" });
    fs.symlinkSync("AGENTS.md", project.path("CLAUDE.md"));
    project.commit();
    project.git("config", "core.symlinks", "false");
    project.write({ "CLAUDE.md": null });
    project.git("checkout", "CLAUDE.md");
    await remember(project, "Dates are UTC");
    expect(getStatuses(await syncMemory(project.root))).toMatchObject({
      "CLAUDE.md": "skipped",
      "AGENTS.md": "updated",
    });
    expect(project.read("CLAUDE.md")).toBe("AGENTS.md");
  });
});

describe("imports", () => {
  it.each(["@AGENTS.md\n", "\uFEFF@./AGENTS.md\r\n", "Read @AGENTS.md first.\n"])(
    "adds no copy to %j",
    async (text) => {
      const { project, countCopies } = await sync({ "CLAUDE.md": text, "GEMINI.md": text });
      expect([project.read("CLAUDE.md"), project.read("GEMINI.md"), countCopies("AGENTS.md")]).toEqual([
        text,
        text,
        1,
      ]);
    },
  );

  it.each([
    "`@AGENTS.md`\n",
    "```\n@AGENTS.md\n```\n",
    "<!-- @AGENTS.md -->\n",
    "me@AGENTS.md\n",
    "@docs/AGENTS.md\n",
  ])("knows that %j brings in no block", async (text) => {
    expect((await sync({ "CLAUDE.md": text })).countCopies("CLAUDE.md")).toBe(1);
  });

  it("empties the copy from before the import was added", async () => {
    const { project } = await sync({ "CLAUDE.md": `@AGENTS.md\n${START}\nold\n${END}\n` });
    expect(project.read("CLAUDE.md")).toBe(`@AGENTS.md\n${START}\n${END}\n`);
  });

  it("keeps the block when files import each other", async () => {
    const { countCopies } = await sync({ "CLAUDE.md": "@GEMINI.md\n", "GEMINI.md": "@CLAUDE.md\n" });
    expect(countCopies("CLAUDE.md")).toBe(1);
  });

  it("makes a new CLAUDE.md import the AGENTS.md that it would hide", async () => {
    const { project } = await sync({ "AGENTS.md": "Mine\n" });
    expect(project.read("CLAUDE.md")).toBe("@AGENTS.md\n");
    expect(getStatuses(checkMemory(project.root))["CLAUDE.md"]).toBe("unchanged");
  });

  it("adds the block as well when that AGENTS.md is no target", async () => {
    const { project } = await sync({ ...withTargets(".claude/CLAUDE.md"), "AGENTS.md": "Mine\n" });
    expect(project.read(".claude/CLAUDE.md")).toMatch(/^@\.\.\/AGENTS\.md\n[^]*Postgres/);
  });
});

describe("Codex", () => {
  it.each([
    [
      "a block past the cut, counted in bytes",
      { "AGENTS.md": `${"가".repeat(11_000)}\n` },
      [expect.stringContaining("32,768")],
    ],
    ["a block above a long text", { "AGENTS.md": `${START}\n${END}\n${"x".repeat(40_000)}\n` }, []],
    ["a long file that it does not read", { "GEMINI.md": `${"x".repeat(40_000)}\n` }, []],
    ["an override", { "AGENTS.override.md": "Mine\n" }, [expect.stringContaining("AGENTS.override.md")]],
  ])("warns rightly of %s", async (_, files, warnings) => {
    expect((await sync(files)).report.warnings).toEqual(warnings);
  });
});
