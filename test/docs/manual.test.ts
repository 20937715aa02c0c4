import fs from "node:fs";
import path from "node:path";
import MarkdownIt from "markdown-it";
import { expect, it } from "vitest";
import { runHere } from "../support/command.ts";
import { openProject, PACKAGE_ROOT } from "../support/project.ts";

const project = openProject(PACKAGE_ROOT);
const listPages = (folder) =>
  fs.readdirSync(project.path(folder)).flatMap((name) => (name.endsWith(".md") ? `${folder}/${name}` : []));
const PAGES = ["README.md", ...listPages("docs"), ...listPages("docs/rules")];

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

it("every command's help has an example", async () => {
  const findWithoutExample = async (words) => {
    const { stdout } = await runHere(project, [...words, "--help"]);
    const listed = stdout.split("\nCommands:\n")[1]?.split("\n\n")[0] ?? "";
    const children = [...listed.matchAll(/^ {2}([a-z-]+)/gm)]
      .map(([, name]) => name)
      .filter((name) => name !== "help");
    const found = /^Examples?:\n {2}.*guardlint/m.test(stdout) ? [] : [["guardlint", ...words].join(" ")];
    for (const name of children) found.push(...(await findWithoutExample([...words, name])));
    return found;
  };
  expect(await findWithoutExample([])).toEqual([]);
});

it("the built program loads every command for its help", () => {
  expect(project.guardlint(["--help"])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/\nCommands:\n {2}init[^]*\n {2}docs/),
  });
});
