import { createRequire } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { ESLint } from "eslint";
import { afterAll, expect, it } from "vitest";
import { ruleFile } from "../src/analysis/team-rules/support.ts";
import { createProject, RECOMMENDED_CONFIG, TOOLS } from "../support/project.ts";

const RULES = {
  ".guardlint/rules/no-log.md": ruleFile(
    "code: console.log($$$)\nfix: log($$$)",
    "console.log(1)",
    "log(1)",
    "Use {{log}}.",
  ),
  ".guardlint/rules/no-drop.md": ruleFile("text: DROP TABLE\nlevel: warn", "DROP TABLE a", "SELECT 1"),
  ".guardlint/rules/asks.md": ruleFile("code: a\nlevel: ask", "a", "b"),
  ".guardlint/rules/fails.md": ruleFile("code: a", "a", "a"),
  ".guardlint/rules/broken.md": "---\ncode: [\n",
};
const summarize = (results) =>
  results.flatMap(({ filePath, messages }) =>
    messages.map(({ ruleId, severity, line }) => `${path.basename(filePath)}:${line} ${ruleId} ${severity}`),
  );

const start = process.cwd();
afterAll(() => process.chdir(start));

it("the preset turns on the rules that work, and --fix and --cache follow them", () => {
  const project = createProject({
    ...RULES,
    "eslint.config.js": RECOMMENDED_CONFIG.replace(
      "];",
      ', { files: ["off.js"], rules: { "team/no-log": "off" } }];',
    ),
    "a.ts": "console.log(a);\n",
    "off.js": "console.log(a);\n",
    "b.sql": "SELECT 1;\r\nDROP TABLE a;\r\n",
  });
  const lint = (...args) => JSON.parse(project.eslint(["--cache", "--format", "json", ...args]).stdout);
  const results = lint();
  expect(summarize(results)).toEqual(["a.ts:1 team/no-log 2", "b.sql:2 team/no-drop 1"]);
  expect(results.find(({ errorCount }) => errorCount > 0).messages[0].message).toBe("Use {{log}}.");

  project.write({ ".guardlint/rules/no-drop.md": ruleFile("text: SELECT\nlevel: warn", "SELECT 1", "b") });
  expect(summarize(lint("--fix"))).toEqual(["b.sql:1 team/no-drop 1"]);
  expect(project.read("a.ts")).toBe("log(a);\n");
});

it.each([
  ["10", ESLint],
  ["9", createRequire(path.join(TOOLS, "index.js"))("eslint").ESLint],
])("an editor on ESLint %s sees a rule come, change and go without a restart", async (_, EditorEslint) => {
  const project = createProject({
    "eslint.config.js": `import guardlint from "guardlint";\nimport { defineConfig } from "eslint/config";
      export default defineConfig({ plugins: { guardlint }, extends: ["guardlint/recommended"] });`,
  });
  process.chdir(project.root);
  const lint = async (rule) => {
    project.write({ ".guardlint/rules/one.md": rule });
    const eslint = new EditorEslint({ cwd: project.root });
    const results = await eslint.lintText("a();\nb();\n", { filePath: "a.js" });
    return [summarize(results), eslint.getRulesMetaForResults(results)["team/one"]?.docs.url];
  };
  const url = pathToFileURL(project.path(".guardlint/rules/one.md")).href;
  expect(await lint(null)).toEqual([[], undefined]);
  expect(await lint(ruleFile("code: a()", "a()", "c()"))).toEqual([["a.js:1 team/one 2"], url]);
  expect(await lint(ruleFile("code: b()\nlevel: warn", "b()", "c()"))).toEqual([["a.js:2 team/one 1"], url]);
  expect(await lint(null)).toEqual([[], undefined]);
});

it.each([
  RECOMMENDED_CONFIG,
  `import guardlint from "guardlint";\nimport { defineConfig } from "eslint/config";
    export default defineConfig({ plugins: { guardlint }, extends: ["guardlint/strict"] });`,
])("ESLint's API finds the rules from a process that stands elsewhere", async (config) => {
  const project = createProject({ ...RULES, "eslint.config.js": config });
  process.chdir(start);
  const results = await new ESLint({ cwd: project.root }).lintText("console.log(1);", { filePath: "a.js" });
  expect(summarize(results)).toEqual(["a.js:1 team/no-log 2"]);
});
