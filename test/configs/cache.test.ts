import { expect, it, onTestFinished, vi } from "vitest";
import { cacheKey } from "../../configs/cache-key.ts";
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

it.each([true, false])("the key follows what rules read, and no ordinary edit (git: %s)", (git) => {
  const project = createProject(
    {
      ".gitignore": "node_modules\n.claude\n",
      "README.md": "| Flag | Effect |\n",
      "kit/main.ts": 'export const brand = "#7c3aed";\n',
      "src/a.ts": "// See #482\n// INVARIANT(A): holds\n",
      "apps/a/app.json": { scheme: "a" },
    },
    { git },
  );
  vi.spyOn(process, "cwd").mockReturnValue(project.root);
  onTestFinished(() => vi.restoreAllMocks());
  const changesKey = (files) => {
    const before = JSON.stringify(cacheKey);
    project.write(files);
    return JSON.stringify(cacheKey) !== before;
  };
  expect(changesKey({ "README.md": "| Flag |\n", "src/a.ts": "// INVARIANT(A): holds\nrun();\n" })).toBe(
    false,
  );
  expect(changesKey({ "src/a.ts": "" })).toBe(true);
  expect(changesKey({ "kit/main.ts": 'export const accent = "#7c3aed";\n' })).toBe(true);
  expect(changesKey({ "apps/a/app.json": { scheme: "b" } })).toBe(true);
  expect(changesKey({ ".claude/rules/domain-terms.md": glossary("waitlist") })).toBe(true);
  expect(changesKey({ ".agent-memory/memory.json": {} })).toBe(true);
  expect(project.exists(".git/guardlint")).toBe(false);
});

it("eslint --cache notices a change to a module that a cached file imports", () => {
  const project = createProject({
    "eslint.config.js": CONFIG,
    "words.md": glossary("backlog"),
    "app.json": { expo: { scheme: "myapp" } },
    "lib/links.js": 'export const PREFIX = "https://example.com/";\n',
    "src/a.js": `import { Linking } from "react-native";
import { PREFIX } from "../lib/links.js";
Linking.openURL(PREFIX + "home");`,
  });
  expect(lintCached(project)).toEqual({ rules: [], wasLinted: true });
  expect(lintCached(project)).toEqual({ rules: [], wasLinted: false });
  project.write({ "lib/links.js": 'export const PREFIX = "myapp://";\n' });
  expect(lintCached(project)).toEqual({ rules: ["guardlint/no-manual-deep-link"], wasLinted: true });
});

it("the key follows what tells a folder of migrations, and no edit within one", () => {
  const project = createProject({
    "db/migration_lock.toml": 'provider = "sqlite"\n',
    "db/20240101000000_a/migration.sql": "select 1;\n",
    "sql/atlas.sum": "h1:a\n",
    "package.json": { dependencies: { knex: "3" } },
  });
  vi.spyOn(process, "cwd").mockReturnValue(project.root);
  onTestFinished(() => vi.restoreAllMocks());
  const changesKey = (files) => {
    const before = JSON.stringify(cacheKey);
    project.write(files);
    return JSON.stringify(cacheKey) !== before;
  };
  expect(changesKey({ "db/20240101000000_a/migration.sql": "select 2;\n" })).toBe(false);
  expect(changesKey({ "package.json": { dependencies: { knex: "3", zod: "4" } } })).toBe(false);
  for (const file of ["db/migration_lock.toml", "db/20240101000000_a", "sql/atlas.sum", "package.json"])
    expect(changesKey({ [file]: null }), file).toBe(true);
});
