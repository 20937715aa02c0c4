import fs from "node:fs";
import path from "node:path";
import MarkdownIt from "markdown-it";
import { expect, it } from "vitest";
import { configSchema } from "../../src/project/config/schema.ts";
import { runHere } from "../support/command.ts";
import { openProject, PACKAGE_ROOT } from "../support/project.ts";

const project = openProject(PACKAGE_ROOT);
const listPages = (folder) =>
  fs.readdirSync(project.path(folder)).flatMap((name) => (name.endsWith(".md") ? `${folder}/${name}` : []));
const PAGES = [
  "README.md",
  "CHANGELOG.md",
  "test/bench/README.md",
  ...listPages("docs"),
  ...listPages("docs/rules"),
];

function readPage(page) {
  const tokens = new MarkdownIt().parse(project.read(page), {});
  const headings = tokens.filter((_, index) => tokens[index - 1]?.type === "heading_open");
  return {
    anchors: headings.map(({ content }) =>
      content
        .toLowerCase()
        .replace(/[^\p{L}\p{N} -]/gu, "")
        .replaceAll(" ", "-"),
    ),
    links: tokens.flatMap(({ children }) => children ?? []).flatMap((token) => token.attrGet("href") ?? []),
  };
}

it.each(PAGES)("every link in %s leads somewhere", (page) => {
  const broken = readPage(page).links.filter((link) => {
    if (/^https?:/.test(link)) return false;
    const [file, anchor] = decodeURIComponent(link).split("#");
    const target = file ? path.join(path.dirname(page), file) : page;
    return !project.exists(target) || (anchor !== undefined && !readPage(target).anchors.includes(anchor));
  });
  expect(broken).toEqual([]);
});

it("the README links to every page", () => {
  expect(readPage("README.md").links).toEqual(expect.arrayContaining(PAGES.slice(1)));
});

/** The help of a command, and of each one below it. */
async function readHelps(words) {
  const { stdout } = await runHere(project, [...words, "--help"]);
  const listed = stdout.split("\nCommands:\n")[1]?.split("\n\n")[0] ?? "";
  const helps = [{ words, text: stdout }];
  for (const [, name] of listed.matchAll(/^ {2}([a-z-]+)/gm))
    if (name !== "help") helps.push(...(await readHelps([...words, name])));
  return helps;
}

const helps = await readHelps([]);

it("every command's help has an example", () => {
  const withoutExample = helps.filter(({ text }) => !/^Examples?:\n {2}.*guardlint/m.test(text));
  expect(withoutExample.map(({ words }) => words)).toEqual([]);
});

it("the reference names every command and option", () => {
  const lines = project.read("docs/reference.md").split("\n");
  const missing = helps.slice(1).flatMap(({ words, text }) => {
    const named = lines
      .filter((line) => line.split(" ")[0] === words[0])
      .flatMap((line) => line.match(/[\w-]+/g));
    const options = text.match(/(?<=^ {2}(?:-\w, )?)--(?!help|json)[\w-]+/gm) ?? [];
    return [...words, ...options]
      .filter((name) => !named.includes(name))
      .map((name) => `${words.join(" ")}: ${name}`);
  });
  expect(missing).toEqual([]);
});

it("the manual names every setting and guard", () => {
  const { guards } = configSchema.entries;
  const settings = Object.entries(configSchema.entries).filter(
    ([key]) => !["$schema", "guards"].includes(key),
  );
  const keys = settings.flatMap(([key, { wrapped }]) =>
    wrapped.entries ? Object.keys(wrapped.entries).map((inner) => `${key}.${inner}`) : key,
  );
  const findMissing = (names, page) => names.filter((name) => !project.read(page).includes(`\`${name}\``));
  expect(keys).toContain("tdd.paths");
  expect(findMissing(keys, "docs/reference.md")).toEqual([]);
  expect(findMissing(Object.keys(guards.wrapped.entries), "docs/guards.md")).toEqual([]);
});

it("the built program loads every command for its help", () => {
  expect(project.guardlint(["--help"])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/\nCommands:\n {2}init[^]*\n {2}docs/),
  });
});
