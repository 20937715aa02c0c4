import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { runHere } from "../support/command.ts";
import { addRemote, INVARIANT, PAY } from "../support/history.ts";
import {
  createProject,
  createTemporaryFolder,
  openProject,
  RECOMMENDED_CONFIG,
  TOOLS,
} from "../support/project.ts";

const RED = 'export const alert = { color: "#ff0000" };\n';
const FILES = { "eslint.config.js": RECOMMENDED_CONFIG, "src/legacy.ts": RED, "src/pay.ts": INVARIANT + PAY };

describe("on a branch with committed damage", () => {
  const project = createProject(FILES);
  project.git("switch", "-qc", "feature");
  project.commit({ "src/pay.ts": null, "src/new.ts": RED });

  it("lists the new findings, from a sub-folder", () => {
    const { status, stdout, stderr } = project.guardlint(["check"], { cwd: "src" });
    expect({ status, stderr }).toEqual({ status: 1, stderr: "" });
    expect(stdout).toMatch(
      /^new\.ts:1:\d+: .*\npay\.ts:1:1: .*PAY-12.*\n\n2 new findings since main \(\w{7}\)\.\n$/,
    );
  });

  it.each([
    ["json", (output) => JSON.parse(output).map(({ errorCount }) => errorCount), [1, 1]],
    [
      "sarif",
      (output) => JSON.parse(output).runs[0].tool.driver.rules.map((rule) => rule.shortDescription.text),
      [expect.stringMatching(/^Disallow/), expect.stringContaining("INVARIANT")],
    ],
    [
      "github",
      (output) => output.match(/^::error file=[^,]+/gm),
      ["::error file=src/new.ts", "::error file=src/pay.ts"],
    ],
  ])("prints %s", async (format, read, expected) => {
    const { status, stdout } = await runHere(project, ["check", "--staged", "--format", format], {
      cwd: "src",
    });
    expect([status, read(stdout)]).toEqual([1, expected]);
  });

  it("takes --base before GUARDLINT_BASE", () => {
    const result = project.guardlint(["check", "--json", "--base", "HEAD"], {
      env: { GUARDLINT_BASE: "main" },
    });
    expect(result).toEqual({ status: 0, stdout: "[]\n", stderr: "" });
  });

  it.each([
    [["--base", "nope"], '"nope"'],
    [["--staged", "--pre-push"], "cannot be used with"],
    [["--format", "xml"], "Allowed choices"],
    [["src/new.ts"], "guardlint file"],
  ])("exits 2 for %j", async (args, message) => {
    expect(await runHere(project, ["check", ...args])).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  });

  it("passes a push of nothing, and says that it checked nothing", () => {
    expect(project.guardlint(["check", "--pre-push"])).toMatchObject({
      status: 0,
      stdout: "",
      stderr: expect.stringContaining("use_stdin"),
    });
  });

  it("says once that a shallow clone lacks the base", async () => {
    const clone = openProject(createTemporaryFolder());
    clone.git("clone", "-q", "--depth=1", `file://${project.root}`, ".");
    fs.symlinkSync(project.path("node_modules"), clone.path("node_modules"));
    clone.write({ "a.ts": "", "b.ts": "" });
    const { status, stderr } = await runHere(clone, ["check"]);
    expect([status, stderr.match(/shallow clone/g)]).toEqual([0, ["shallow clone"]]);
  });
});

it("says that it saw uncommitted changes only where there is no base", () => {
  expect(createProject(FILES).guardlint(["check"])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("uncommitted changes only"),
  });
});

it("exits 2 outside git", () => {
  expect(createProject(FILES, { git: false }).guardlint(["check"]).status).toBe(2);
});

it("refuses a real push until the fix is committed", () => {
  const project = createProject({ ...FILES, ".husky/pre-push": 'guardlint check --pre-push "$@"\n' });
  addRemote(project);
  expect(project.run(`${TOOLS}/.bin/husky`, []).status).toBe(0);
  project.commit({ "src/pay.ts": PAY });
  project.write({ "src/pay.ts": `${INVARIANT}\n${PAY}` });
  const refused = project.run("git", ["push"]);
  expect([refused.status, refused.stdout + refused.stderr]).toEqual([1, expect.stringContaining("PAY-12")]);
  project.commit();
  project.write({ "src/dirty.ts": RED });
  expect(project.run("git", ["push"]).status).toBe(0);
});
