import fs from "node:fs";
import path from "node:path";
import { describe, expect, it } from "vitest";
import { requireRepository } from "../../src/platform/git/repository.ts";
import { getLastSearchTime } from "../../src/workflow/knowledge/search-evidence.ts";
import { createProject, createTemporaryFolder, openProject, PACKAGE_ROOT } from "../support/project.ts";

const docs = (project, args, options = {}) => project.guardlint(["docs", ...args], options);
const getJson = (project, args, options = {}) =>
  JSON.parse(docs(project, [...args, "--json"], options).stdout);

it("takes a dev-log from stdin to an anti-pattern, an export and its removal", () => {
  const project = createProject({ "src/body.md": "## Trap\n\nPushing with --no-verify.\n" });
  const run = (...args) => docs(project, args, { cwd: "src" });
  const add = ["add", "--type", "dev-log", "--title", "Hooks", "--ticket", "APP-1", "--file", "/dev/stdin"];
  const { id } = getJson(project, add, { input: "---\nauthor: Kim\n---\ndraft" });
  expect(run("edit", id, "--file", "body.md").status).toBe(0);
  expect(run("show", id).stdout).toContain("tickets: APP-1\nauthor: Kim\n\n## Trap");
  expect(run("promote", id).status).toBe(0);
  expect(
    getJson(project, ["search", "--no-verify"])
      .map(({ type }) => type)
      .sort(),
  ).toEqual(["anti-pattern", "dev-log"]);
  expect(run("search", "--version").stdout).toBe("No matches.\n");
  expect(run("neighbors", id).stdout).toContain("linked from");
  expect(run("export", "out").status).toBe(0);
  expect(project.read(`src/out/dev-log-hooks-${id}.md`)).toContain("--no-verify");
  expect(run("sync")).toMatchObject({ status: 0, stdout: expect.stringContaining("No remote") });
  expect([run("remove", id).status, run("show", id).status]).toEqual([0, 2]);
});

it("imports with progress, and shares the rows with a linked worktree", () => {
  const project = createProject({
    "adr/0001-a.md": "# Use SQLite\n\n## Status\n\nSuperseded by ADR-2\n",
    "adr/bad.md": Buffer.from([0xff]),
  });
  expect(docs(project, ["import", "adr"])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/2\/2 files[^]*bad\.md/),
  });
  project.git("worktree", "add", "-q", "../linked");
  const linked = openProject(project.path("../linked"));
  expect(getJson(linked, ["search", "sqlite"])).toMatchObject([
    { id: expect.any(String), type: "adr", title: "Use SQLite", source: "adr/0001-a.md" },
  ]);
  expect(docs(linked, ["search", "sqlite"]).stdout).toContain("Use SQLite [superseded]");
  expect([project, linked].map(({ root }) => typeof getLastSearchTime(requireRepository(root)))).toEqual([
    "undefined",
    "number",
  ]);
});

it("says that the store is empty, and carries a row and its removal to a fresh clone", () => {
  const project = createProject();
  expect(docs(project, ["search", "x"]).stdout).toContain("The knowledge base is empty");
  const add = (title) => getJson(project, ["add", "--type", "adr", "--title", title], { input: "text" }).id;
  const [kept, removed] = [add("Kept"), add("Removed")];
  project.commit();
  docs(project, ["remove", removed]);
  project.commit();
  project.git("clone", "-q", ".", "../clone");
  expect(getJson(project, ["search", "text"], { cwd: "../clone" })).toMatchObject([{ id: kept }]);
});

it("keeps every row that is added at once to a new database", async () => {
  const project = createProject();
  const add = (title) =>
    project.start(["docs", "add", "--type", "research", "--title", title], { input: "text" }).done;
  expect(await Promise.all(["a", "b", "c"].map(add))).toMatchObject(Array(3).fill({ status: 0 }));
  expect(getJson(project, ["list"])).toHaveLength(3);
});

it.each([
  [["add", "--type", "adr", "--title", "T"], "body is empty"],
  [["add", "--type", "adr", "--title", "T", "missing.md"], "missing.md is not a file"],
  [["search", "x", "--limit", "0"], "whole number"],
  [["search", "x", "--type", "memo"], "Allowed choices"],
])("refuses %j", (args, message) => {
  expect(docs(createProject(), args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

describe("without a better-sqlite3 that works", () => {
  const isNode20 = process.versions.node.startsWith("20.");
  const wanted = isNode20 ? "better-sqlite3@12.9" : "better-sqlite3@13";

  /** Runs a copy of the built package, beside which lie only its dependencies and `files`. */
  function installCopy(files = {}) {
    const copy = openProject(createTemporaryFolder());
    for (const part of ["dist", "package.json"])
      fs.cpSync(path.join(PACKAGE_ROOT, part), copy.path(part), { recursive: true });
    for (const name of [...Object.keys(JSON.parse(copy.read("package.json")).dependencies), "eslint"])
      copy.link(name);
    copy.write(files);
    return (project, ...args) =>
      project.run(process.execPath, [copy.path("dist/cli/guardlint.cjs"), ...args]);
  }
  const withVersion = (version, code) => ({
    "node_modules/better-sqlite3/package.json": { version },
    "node_modules/better-sqlite3/index.js": code,
  });

  it.each([
    ["package-lock.json", "npm i -D"],
    ["pnpm-lock.yaml", "pnpm add -D"],
    ["yarn.lock", "yarn add -D"],
  ])("names the command that installs it, beside a %s", (lock, add) => {
    const { status, stderr } = installCopy()(createProject({ [lock]: "" }), "docs", "search", "x");
    expect(stderr.trim().split("\n")).toEqual([expect.stringContaining(`\`${add} ${wanted}\``)]);
    expect(status).toBe(2);
  });

  it("says how to build it where pnpm has not", () => {
    const run = installCopy(withVersion("12.9.0", 'throw new Error("No bindings file. Tried:\\n a.node");'));
    const { status, stderr } = run(createProject({ "pnpm-lock.yaml": "" }), "docs", "search", "x");
    expect(stderr).toMatch(/^.*\(No bindings file\).*pnpm approve-builds.*\n$/);
    expect(status).toBe(2);
  });

  it.runIf(isNode20)("does not load the version that crashes Node 20", () => {
    const run = installCopy(withVersion("13.0.0", "process.abort();"));
    expect(run(createProject(), "docs", "list")).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/13\.0\.0 needs Node 22.*better-sqlite3@12\.9/),
    });
  });

  it("fails no other command, and is a warning of `doctor` only where the team keeps docs", () => {
    const run = installCopy();
    const project = createProject();
    for (const args of [["--help"], ["memory", "sync", "--check"], ["memory", "init"], ["memory", "sync"]])
      expect(run(project, ...args)).toMatchObject({ status: 0, stderr: "" });

    const getRow = () =>
      JSON.parse(run(project, "doctor", "--json").stdout).find(({ check }) => check === "knowledge base");
    expect(getRow()).toMatchObject({ status: "ok", detail: expect.stringContaining(wanted) });
    project.write({ ".agent-memory/docs/a.md": "# A\n" });
    expect(getRow()).toMatchObject({ status: "warning", remedy: expect.stringContaining(wanted) });
  });
});
