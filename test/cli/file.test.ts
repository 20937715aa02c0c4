import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { runHere } from "../support/command.ts";
import { CLEAN, HEX } from "../support/edits.ts";
import { createProject, RECOMMENDED_CONFIG } from "../support/project.ts";

const TOKENS = { "src/theme/tokens.ts": 'export const colors = { danger: "#ff0000" } as const;\n' };
const project = createProject({ ...TOKENS, "src/bad.ts": HEX, "src/good.ts": CLEAN, "README.md": "#ff0000" });
const file = (args, options) => runHere(project, ["file", ...args], options);
const runBuilt = (args, options) => project.guardlint(["file", ...args], options);

it("uses `recommended` where there is no ESLint config, from any folder, and on folders", async () => {
  expect(await file(["good.ts"], { cwd: "src" })).toEqual({ status: 0, stdout: "", stderr: "" });
  expect(runBuilt(["."], { cwd: "src" })).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^bad\.ts:1:33: .*colors\.danger.* \(guardlint\/no-hex-color\)\n$/),
  });
});

it("prints ESLint's result shape for text on stdin", () => {
  const { status, stdout } = runBuilt(["src/unsaved.ts", "--stdin", "--format", "json"], { input: HEX });
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject([
    {
      filePath: project.path("src/unsaved.ts"),
      errorCount: 1,
      messages: [{ ruleId: "guardlint/no-hex-color", line: 1 }],
    },
  ]);
});

it("says so when no rule applies to a named file", async () => {
  expect(await file(["README.md"])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("none of guardlint's rules"),
  });
});

it.each([
  [[], "Name at least one"],
  [["missing.ts"], "missing.ts does not exist"],
  [["a.ts", "b.ts", "--stdin"], "exactly one file"],
  [["src/bad.ts", "--format", "xml"], "xml"],
])("exits 2 for %j", async (args, text) => {
  expect(await file(args)).toMatchObject({ status: 2, stderr: expect.stringContaining(text) });
});

it("refuses a file past the size limit", async () => {
  const result = await file(["src/huge.ts", "--stdin"], { input: CLEAN.repeat(100_000) });
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("larger than 2 MiB") });
});

it("agrees with the eslint command on bulk suppressions", async () => {
  const app = createProject({ "eslint.config.js": RECOMMENDED_CONFIG, "a.ts": HEX });
  app.eslint(["--suppress-all", "a.ts"]);
  expect((await runHere(app, ["file", "a.ts"])).status).toBe(0);
  app.write({ "a.ts": HEX + HEX.replace("danger", "other") });
  expect([(await runHere(app, ["file", "a.ts"])).status, app.eslint(["a.ts"]).status]).toEqual([1, 1]);
});

it("looks for suppressions where the eslint command does, and fixes nothing that they hold", async () => {
  const app = createProject({
    "eslint.config.js": RECOMMENDED_CONFIG,
    "web/eslint.config.js": RECOMMENDED_CONFIG.replace("];", ', { rules: { "no-var": "error" } }];'),
    "guardlint.config.json": { lint: { extraRules: ["no-var"] } },
    "web/a.js": "var a = 1;\nexport { a };\n",
  });
  const before = app.read("web/a.js");
  app.eslint(["--suppress-all", "web/a.js"]);
  app.write({ "web/b.js": before });
  expect((await runHere(app, ["file", "web", "--fix"])).status).toBe(0);
  expect([app.read("web/a.js"), app.read("web/b.js")]).toEqual([before, before.replace("var", "let")]);
  const inWorkspace = [
    await runHere(app, ["file", "a.js"], { cwd: "web" }),
    app.eslint(["a.js"], { cwd: "web" }),
  ];
  expect(inWorkspace.map(({ status }) => status)).toEqual([1, 1]);
});

it("judges workspaces whose configs each load typescript-eslint", () => {
  const config = `import tseslint from "typescript-eslint";\n${RECOMMENDED_CONFIG.replace("[", "[...tseslint.configs.recommended, ")}`;
  const app = createProject({
    "api/eslint.config.js": config,
    "api/a.ts": HEX,
    "web/eslint.config.js": config,
    "web/a.ts": HEX,
  });
  app.link("typescript-eslint");
  const { stdout } = app.guardlint(["file", "api/a.ts", "web/a.ts"]);
  expect(stdout).toMatch(/^api.a\.ts:1:33: .*no-hex-color\)\nweb.a\.ts:1:33: .*no-hex-color\)\n$/);
});

describe("--fix", () => {
  it("keeps the BOM, line ends, mode and other plugins' directives", async () => {
    const app = createProject({
      ...TOKENS,
      "src/a.ts": `\uFEFF${HEX}// eslint-disable-line no-var\n`.replaceAll("\n", "\r\n"),
    });
    fs.chmodSync(app.path("src/a.ts"), 0o755);
    expect((await runHere(app, ["file", "src/a.ts", "--fix"])).status).toBe(0);
    expect(app.read("src/a.ts")).toMatch(
      /^\uFEFFimport \{ colors \}.*\r\n[^]*colors\.danger \};\r\n\/\/ eslint-disable-line no-var\r\n$/,
    );
    expect(fs.statSync(app.path("src/a.ts")).mode & 0o777).toBe(0o755);
  });

  it("leaves a file that is not UTF-8 alone", async () => {
    const bytes = Buffer.concat([Buffer.from(`${HEX}// `), Buffer.from([0xb0, 0xa1])]);
    const app = createProject({ ...TOKENS, "src/a.ts": bytes });
    expect(await runHere(app, ["file", "src/a.ts", "--fix"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("UTF-8"),
    });
    expect(fs.readFileSync(app.path("src/a.ts"))).toEqual(bytes);
  });

  it("prints the fixed text for stdin, and writes nothing", async () => {
    expect((await file(["src/bad.ts", "--stdin", "--fix"], { input: HEX })).stdout).toContain(
      "colors.danger",
    );
    expect(project.read("src/bad.ts")).toBe(HEX);
  });
});

describe("--hook", () => {
  it("puts findings on stderr with exit 2, and never exits 1", () => {
    expect(runBuilt(["--hook", "src/bad.ts"])).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining("#ff0000"),
    });
    expect(runBuilt(["--hook", "src/a.ts", "--stdin"], { input: "const = ;" }).status).toBe(0);
    expect(runBuilt(["--hook", "missing.ts"]).status).toBe(0);
    expect(project.events().map(({ verdict }) => verdict)).toEqual(["blocked", "error"]);
  });

  it("reads the agent's payload when no path is given, and blocks only what the edit adds", () => {
    const edit = (new_string) => {
      const tool_input = { file_path: project.path("src/bad.ts"), old_string: "};", new_string };
      const payload = { hook_event_name: "PreToolUse", cwd: project.root, tool_name: "Edit", tool_input };
      return runBuilt(["--hook"], { input: JSON.stringify(payload) }).status;
    };
    expect([edit(", size: 1 };"), edit(', fill: "#00ff00" };')]).toEqual([0, 2]);
  });
});
