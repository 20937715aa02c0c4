import { expect, it } from "vitest";
import { createProject } from "../support/project.ts";

/** Works as eslint-plugin-i18n-json does: its processor puts the JSON in a comment, where its rule finds it. */
const PLUGIN = `module.exports = {
  processors: { ".json": { preprocess: (text) => ["/* " + text + " */"], postprocess: ([messages]) => messages } },
  rules: { "no-empty": { create: (context) => ({ Program(node) {
    if (node.comments[0]?.value.includes('""')) context.report({ node, message: "Empty." });
  } }) } },
};`;

const CONFIG = `import i18n from "eslint-plugin-i18n-json";
import guardlint from "guardlint";
export default [
  { files: ["locales/*.json"], plugins: { "i18n-json": i18n }, processor: i18n.processors[".json"], rules: { "i18n-json/no-empty": 2 } },
  ...guardlint.configs.recommended,
];`;

it("keeps the rules of eslint-plugin-i18n-json on, and reports each of ours once", () => {
  const project = createProject({
    "node_modules/eslint-plugin-i18n-json/index.js": PLUGIN,
    "eslint.config.js": CONFIG,
    ".claude/rules/domain-terms.md": "| Banned | Use instead | Reason |\n|---|---|---|\n| 유저 | 회원 | |\n",
    "locales/ko.json": { title: "유저 목록", hint: "" },
    "messages/en.json": { hint: "**/*.png ends a comment" },
  });
  const results = JSON.parse(project.eslint(["--format", "json", "locales", "messages"]).stdout);
  expect(results.map(({ messages }) => messages.map(({ ruleId }) => ruleId))).toEqual([
    ["guardlint/no-banned-terms", "i18n-json/no-empty"],
    [],
  ]);
});
