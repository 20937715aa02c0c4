import { createRequire } from "node:module";
import path from "node:path";
import { describe, expect, it } from "vitest";
import { createProject, PACKAGE_ROOT, TOOLS } from "../support/project.ts";

const JOURNAL = {
  version: "7",
  dialect: "postgresql",
  entries: [{ idx: 0, version: "7", when: 1700000000000, tag: "0000_init", breakpoints: true }],
};

const FILES = {
  "tsconfig.json": { compilerOptions: { strict: true, jsx: "preserve", types: [] }, include: ["src"] },
  ".claude/rules/domain-terms.md": "| Banned | Use instead |\n|---|---|\n| waitlist | queue |\n",
  "src/style.ts": 'export const style = { color: "#ff0000" };\n',
  // The space in the second value is U+3000, which `no-irregular-whitespace` would report in a script.
  "locales/en.json": '{\n  "join": "Join the waitlist",\n  "wide": "a\u3000b"\n}\n',
  "drizzle/meta/_journal.json": JOURNAL,
  "drizzle/0000_init.sql": 'CREATE TABLE "users" ("id" serial);\n',
};

const EXPECTED = [
  "drizzle/0000_init.sql guardlint/no-migration-edits",
  "locales/en.json guardlint/no-banned-terms",
  "src/style.ts guardlint/no-hex-color",
];

const PRESET = "guardlint.configs.recommended";
const TYPED =
  "tseslint.configs.recommendedTypeChecked, { languageOptions: { parserOptions: { projectService: true } } }";
const OWN_JSON =
  '{ files: ["**/*.json"], plugins: { json }, language: "json/json", extends: ["json/recommended"] }';

const CONFIGS = {
  "the preset alone": PRESET,
  "the preset by name": '{ plugins: { guardlint }, extends: ["guardlint/recommended"] }',
  "js.configs.recommended": `js.configs.recommended, { extends: [${PRESET}] }`,
  "typescript-eslint": `js.configs.recommended, tseslint.configs.strict, ${PRESET}`,
  "typescript-eslint after the preset": `${PRESET}, js.configs.recommended, tseslint.configs.strict`,
  "typed rules": `js.configs.recommended, ${TYPED}, ${PRESET}`,
  "@eslint/json": `${OWN_JSON}, ${PRESET}`,
  "@eslint/json after the preset": `${PRESET}, ${OWN_JSON}`,
  "strict with typed rules": `js.configs.recommended, ${TYPED}, guardlint.configs.strict`,
};

const IMPORTS = {
  "js.": 'import js from "@eslint/js";',
  tseslint: 'import tseslint from "typescript-eslint";',
  "{ json }": 'import json from "@eslint/json";',
  expo: 'import expo from "eslint-config-expo/flat.js";',
};

/** In this process, so that ESLint and TypeScript are loaded once. */
async function lintWith(modules, entries) {
  const imports = Object.entries(IMPORTS).flatMap(([use, line]) => (entries.includes(use) ? line : []));
  const project = createProject({
    ...FILES,
    "eslint.config.js": `${imports.join("\n")}
      import { defineConfig } from "eslint/config";
      import guardlint from "guardlint";
      const root = { languageOptions: { parserOptions: { tsconfigRootDir: import.meta.dirname } } };
      export default defineConfig(root, ${entries});`,
  });
  for (const name of ["eslint", "@eslint/js"]) project.link(name, path.join(modules, name));
  for (const name of ["typescript-eslint", "@eslint/json"]) project.link(name);
  project.link("eslint-config-expo", path.join(TOOLS, "eslint-config-expo"));
  project.write({ "drizzle/0000_init.sql": 'CREATE TABLE "people" ("id" serial);\n' });

  const { ESLint } = createRequire(project.path("package.json"))("eslint");
  const results = await new ESLint({ cwd: project.root }).lintFiles(["src", "locales", "drizzle"]);
  return results.flatMap(({ filePath, messages }) =>
    messages.map(({ ruleId, message }) => `${path.relative(project.root, filePath)} ${ruleId ?? message}`),
  );
}

describe.each([
  ["10", path.join(PACKAGE_ROOT, "node_modules")],
  ["9", TOOLS],
])("on ESLint %s, only our findings reach our files", (_, modules) => {
  it.each(Object.entries(CONFIGS))("with %s", async (_, entries) => {
    expect((await lintWith(modules, entries)).sort()).toEqual(EXPECTED);
  });
});

it.each([`expo, ${PRESET}`, `${PRESET}, expo`])("works with eslint-config-expo: %s", async (entries) => {
  expect((await lintWith(TOOLS, entries)).sort()).toEqual(EXPECTED);
});

it("names the remedy when typed rules come after the preset and take over its files", async () => {
  const findings = await lintWith(path.join(PACKAGE_ROOT, "node_modules"), `${PRESET}, ${TYPED}`);
  expect(findings).toContain("src/style.ts guardlint/no-hex-color");
  expect(findings).toContainEqual(
    expect.stringMatching(/^locales.en.json .*Move guardlint's preset to the end/),
  );
});
