import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { createQuickProject, init, readAllFiles, uninstall } from "../../support/install.ts";

describe("in a project with Prettier", () => {
  function createFormatted(files) {
    const project = createQuickProject({
      "package.json": { type: "module", devDependencies: { prettier: "3" } },
      "app.json": { expo: { scheme: "myapp" } },
      ".prettierrc": { printWidth: 50, singleQuote: true },
      ...files,
    });
    project.link("prettier");
    const prettier = (...args) => project.run("node", ["node_modules/prettier/bin/prettier.cjs", ...args]);
    return { project, prettier };
  }

  it.each([
    ["no ESLint config", {}],
    [
      "an ESLint config and an ignore file",
      { "eslint.config.js": "export default [{}];\n", ".prettierignore": "dist" },
    ],
  ])("and %s, its check still passes, and uninstalling restores every byte", async (_name, files) => {
    const { project, prettier } = createFormatted(files);
    const before = readAllFiles(project);
    await init(project, { workflow: true });
    expect(prettier("--list-different", ".")).toMatchObject({ status: 0, stdout: "" });
    expect((await init(project)).changes).toEqual([]);
    await uninstall(project);
    expect(readAllFiles(project)).toEqual(before);
  });

  it("a config that was not formatted keeps its layout", async () => {
    const { project } = createFormatted({ "eslint.config.js": "export default [ {a:1} ]\n" });
    await init(project);
    expect(project.read("eslint.config.js")).toContain("[ {a:1}");
  });
});

it("init and memory write to a claude.md, and make no second file that differs only in case", async () => {
  const project = createQuickProject({ "claude.md": "# Ours\n" });
  expect((await init(project)).todos.join()).toContain("rename it to CLAUDE.md");
  project.guardlint(["memory", "add", "Dates are in UTC", "--type", "note"]);
  project.guardlint(["memory", "sync"]);
  expect(fs.readdirSync(project.root)).not.toContain("CLAUDE.md");
  expect(project.read("claude.md")).toMatch(/read the glossary[^]*Dates are in UTC/);
  await uninstall(project);
  expect(project.read("claude.md")).not.toContain("read the glossary in `");
});
