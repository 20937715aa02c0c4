import fs from "node:fs";
import path from "node:path";
import MarkdownIt from "markdown-it";
import { expect, it } from "vitest";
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

it("every command's help has an example", () => {
  const findWithoutExample = (words) => {
    const { stdout } = project.guardlint([...words, "--help"]);
    const listed = stdout.split("\nCommands:\n")[1]?.split("\n\n")[0] ?? "";
    const children = [...listed.matchAll(/^ {2}([a-z-]+)/gm)]
      .map(([, name]) => name)
      .filter((name) => name !== "help");
    const own = /^Examples?:\n {2}.*guardlint/m.test(stdout) ? [] : [["guardlint", ...words].join(" ")];
    return [...own, ...children.flatMap((name) => findWithoutExample([...words, name]))];
  };
  expect(findWithoutExample([])).toEqual([]);
});
