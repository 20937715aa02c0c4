import { expect, it } from "vitest";
import { createProject } from "../support/project.ts";

const glossary = (term) => `| Banned | Use instead |\n|---|---|\n| ${term} | queue |\n`;

/** The config prints a line for each file that is really linted. */
const CONFIG = `import guardlint from "guardlint";
const trace = { rules: { trace: { create: (context) => (console.error("linted"), {}) } } };
export default [
  ...guardlint.configs.recommended,
  { plugins: { trace }, rules: { "trace/trace": "warn", "guardlint/no-banned-terms": ["error", { glossary: "words.md" }] } },
];`;

function lintCached(project) {
  const { stdout, stderr } = project.eslint(["--cache", "--format", "json", "src"]);
  const rules = JSON.parse(stdout).flatMap(({ messages }) => messages.map(({ ruleId }) => ruleId));
  return { rules, wasLinted: stderr.includes("linted") };
}

it("eslint --cache is used while nothing changes, and notices a glossary that an option names", () => {
  const project = createProject({
    "eslint.config.js": CONFIG,
    "words.md": glossary("backlog"),
    "src/a.jsx": "export const A = () => <p>Join the waitlist</p>;\n",
  });
  expect(lintCached(project)).toEqual({ rules: [], wasLinted: true });
  expect(lintCached(project)).toEqual({ rules: [], wasLinted: false });
  project.write({ "words.md": glossary("waitlist") });
  expect(lintCached(project)).toEqual({ rules: ["guardlint/no-banned-terms"], wasLinted: true });
});

it("eslint --cache notices an approval and a moved base", () => {
  const project = createProject({
    "eslint.config.js": CONFIG,
    "words.md": glossary("backlog"),
    "src/a.js": "// INVARIANT(PAY-1): amounts are whole cents\nexport const a = 1;\n",
  });
  const lost = ["guardlint/protect-invariant-comments"];
  project.git("checkout", "-qb", "feature");
  project.commit({ "src/a.js": "export const a = 1;\n" });
  expect(lintCached(project).rules).toEqual(lost);

  project.guardlint(["approve", "src/a.js", "--reason", "No longer true"]);
  expect(lintCached(project).rules).toEqual([]);
  project.write({ ".guardlint": null });
  expect(lintCached(project).rules).toEqual(lost);

  project.git("branch", "-f", "main", "HEAD");
  expect(lintCached(project).rules).toEqual([]);
});
