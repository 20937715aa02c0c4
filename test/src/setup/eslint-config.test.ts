import { ESLint } from "eslint";
import { describe, expect, it } from "vitest";
import { addPreset, removePreset } from "../../../src/setup/eslint/edit-config.ts";
import { createQuickProject, HEX, init, uninstall } from "../../support/install.ts";

const PRESET = "...guardlint.configs.recommended";
const IMPORT = 'import guardlint from "guardlint";';
const OPTIONS = {
  options: { "guardlint/no-hex-color": { tokens: ["src/it's.ts"] } },
  localeGlobs: ["a/*.json"],
};
const add = (text, found = { options: {}, localeGlobs: [] }) =>
  addPreset("eslint.config.ts", text, found, () => "concat");

const EDITED = [
  ["an array", "export default [a];\n", `${IMPORT}\n\nexport default [a, ${PRESET}];\n`],
  ["an empty array", "export default [];\n", `${IMPORT}\n\nexport default [\n  ${PRESET}\n];\n`],
  [
    "defineConfig, single quotes and no semicolons",
    "import { defineConfig } from 'eslint/config'\nimport x from './x.js'\n\nexport default defineConfig([\n\tx, // ours\n])\n",
    `import { defineConfig } from 'eslint/config'\nimport guardlint from 'guardlint'\nimport x from './x.js'\n\nexport default defineConfig([\n\tx, // ours\n\t${PRESET},\n])\n`,
  ],
  [
    "tseslint.config",
    '// @ts-check\nimport ts from "typescript-eslint";\nexport default ts.config(\n  a,\n  [b]\n);\n',
    `// @ts-check\n${IMPORT}\nimport ts from "typescript-eslint";\nexport default ts.config(\n  a,\n  [b],\n  ${PRESET}\n);\n`,
  ],
  [
    "CommonJS",
    '"use strict";\nconst expo = require("eslint-config-expo/flat");\nmodule.exports = [expo];\n',
    `"use strict";\nconst expo = require("eslint-config-expo/flat");\nconst guardlint = require("guardlint").default;\nmodule.exports = [expo, ${PRESET}];\n`,
  ],
  [
    "a typed variable below a type comment",
    "/** @type {Config[]} */\nconst config = [a] satisfies Config[];\nexport default config;\n",
    `${IMPORT}\n\n/** @type {Config[]} */\nconst config = [a, ${PRESET}] satisfies Config[];\nexport default config;\n`,
  ],
  [
    "a shared config",
    'import { config } from "@repo/eslint-config";\nexport default config;\n',
    `import { config } from "@repo/eslint-config";\n${IMPORT}\nexport default config.concat(${PRESET});\n`,
  ],
  [
    "a helper of the project's own",
    'import { defineConfig } from "./mine.js";\nexport default defineConfig([a]);\n',
    `${IMPORT}\nimport { defineConfig } from "./mine.js";\nexport default defineConfig([a]).concat(${PRESET});\n`,
  ],
  [
    "an array that is added to later",
    "const all = [];\nall.push(a);\nexport default all;\n",
    `${IMPORT}\n\nconst all = [];\nall.push(a);\nexport default all.concat(${PRESET});\n`,
  ],
];

describe("editing a config", () => {
  it.each(EDITED)("puts the preset last in %s", (_name, before, after) => {
    expect(add(before)).toBe(after);
  });

  it.each(EDITED)("restores %s, options included", (_name, before) => {
    const edited = add(before, OPTIONS);
    expect(edited).toContain(`tokens: ["src/it's.ts"]`);
    expect(removePreset("eslint.config.ts", edited)).toBe(before);
  });

  it.each([
    "export default await load();",
    "export default async () => [a];",
    "export default ci ? [a] : [b];",
    "export default [\n  (a),\n];",
    "module.exports = [a];\nmodule.exports.push(b);",
    "if (ci) module.exports = [a];",
    "const guardlint = 1;\nexport default [a];",
  ])("leaves %j to a person", (text) => {
    expect(add(text)).toBeUndefined();
  });

  it("keeps the plugin in a config that has come to set its rules", () => {
    const text = add('export default [{ rules: { "guardlint/no-hex-color": "off" } }];');
    expect(removePreset("eslint.config.js", text)).toBeUndefined();
  });
});

describe("init", () => {
  const APP = {
    "app.json": { expo: { scheme: "myapp" } },
    "src/theme/tokens.ts": 'export const colors = { danger: "#ff0000" };\n',
    "src/badge.ts": `import { Linking } from "react-native";\n${HEX}Linking.openURL("myapp://home");\n`,
  };
  const LOCALES = {
    ".claude/rules/domain-terms.md": "| Banned | Use instead | Reason |\n|---|---|---|\n| 유저 | 회원 | |\n",
    "app/[id]/strings/en-US.json": { title: "Users" },
    "app/[id]/strings/ko.json": { title: "유저 목록" },
    "app/[id]/strings/schema.json": { title: "유저" },
    "data/db.json": { title: "유저" },
    "data/ui.json": {},
  };

  it.each([
    ["no config", { ".gitignore": "node_modules\ndist\n", "dist/out.js": HEX }],
    [
      "CommonJS",
      {
        "eslint.config.cjs":
          'const { defineConfig } = require("eslint/config");\nmodule.exports = defineConfig([{}]);\n',
      },
    ],
    [
      "a shared config",
      {
        "eslint.config.js": 'import base from "./base.js";\nexport default base;\n',
        "base.js": "export default [{}];\n",
      },
    ],
    [
      "a composer",
      {
        "eslint.config.js": 'import compose from "./compose.js";\nexport default compose({});\n',
        "compose.js":
          "const compose = (...all) => Object.assign(Promise.resolve(all), { append: (...more) => compose(...all, ...more) });\nexport default compose;\n",
      },
    ],
  ])("gives the real ESLint the found options, from %s", async (_name, files) => {
    const project = createQuickProject({ ...APP, ...LOCALES, ...files });
    await init(project);
    project.link("eslint");
    const results = await new ESLint({ cwd: project.root }).lintFiles(".");
    const messages = results.flatMap((result) => result.messages);
    expect(messages.map(({ ruleId }) => ruleId)).toEqual([
      "guardlint/no-banned-terms",
      "guardlint/no-hex-color",
      "guardlint/no-manual-deep-link",
    ]);
    expect(messages[1].message).toContain("colors.danger");
  });

  it("prints the lines for a config that it cannot edit, also one that exports a promise by name", async () => {
    const config = "const config = Promise.resolve([]);\nexport default config;\n";
    const project = createQuickProject({ ...APP, "eslint.config.js": config });
    const { todos } = await init(project);
    expect(project.read("eslint.config.js")).toBe(config);
    expect(todos.join("\n")).toMatch(
      /too unusual[^]*import guardlint[^]*configs\.recommended[^]*schemes: \["myapp"\]/,
    );
  });

  it("leaves a config that has guardlint already, points to its glossary, and keeps it on uninstall", async () => {
    const config = `${IMPORT}\nexport default [${PRESET}, { rules: { "guardlint/no-banned-terms": [2, { glossary: "docs/words.md" }] } }];\n`;
    const project = createQuickProject({ "eslint.config.js": config, "docs/words.md": "# Words\n" });
    await init(project);
    expect(project.read("CLAUDE.md")).toContain("`docs/words.md`");
    expect(project.exists(".claude/rules")).toBe(false);
    await uninstall(project);
    expect([project.read("eslint.config.js"), project.read("docs/words.md")]).toEqual([config, "# Words\n"]);
  });

  it("takes its call off a composer again", () => {
    const before = 'import antfu from "@antfu/eslint-config";\nexport default antfu({});\n';
    const edited = addPreset("eslint.config.js", before, OPTIONS, () => "append");
    expect(edited).toContain(`antfu({}).append(${PRESET}, {`);
    expect(removePreset("eslint.config.js", edited)).toBe(before);
  });

  it("writes no flat config over ESLint 8", async () => {
    const project = createQuickProject({ ".eslintrc.json": {} });
    project.write({ "node_modules/eslint/package.json": { version: "8.57.0" } });
    expect((await init(project)).todos.join()).toContain("needs ESLint 9.24");
    expect(project.exists("eslint.config.mjs")).toBe(false);
  });

  it("extends each workspace's config with its own options and a shared library's tokens", async () => {
    const project = createQuickProject({
      "pnpm-workspace.yaml": "packages:\n  - apps/*\n  - packages/*\n  - '!apps/old'\n",
      "apps/mobile/package.json": { name: "mobile", dependencies: { ui: "workspace:*" } },
      "apps/mobile/app.json": APP["app.json"],
      "apps/mobile/eslint.config.js": "export default [];\n",
      "apps/old/package.json": {},
      "apps/old/eslint.config.js": "export default [];\n",
      "packages/ui/package.json": { name: "ui" },
      "packages/ui/src/tokens.ts": APP["src/theme/tokens.ts"],
    });
    const { todos } = await init(project);
    expect(project.read("apps/mobile/eslint.config.js")).toContain('schemes: ["myapp"]');
    expect(project.read("apps/mobile/eslint.config.js")).toContain(
      'tokens: ["../../packages/ui/src/tokens.ts"]',
    );
    expect(todos.join()).toContain("apps/old/eslint.config.js belongs to no workspace");
    expect(project.read("apps/old/eslint.config.js")).toBe("export default [];\n");
    expect(project.read("eslint.config.mjs")).toContain('tokens: ["packages/ui/src/tokens.ts"]');
    expect(project.read("eslint.config.mjs")).not.toContain("myapp");
  });

  it("does not give every workspace the colours of a library that has another job", async () => {
    const project = createQuickProject({
      "pnpm-workspace.yaml": "packages:\n  - apps/*\n  - packages/*\n",
      "apps/web/package.json": { name: "web", dependencies: { "@shop/mailer": "workspace:*" } },
      "packages/mailer/package.json": { name: "@shop/mailer" },
      "packages/mailer/src/colors.ts": APP["src/theme/tokens.ts"],
    });
    await init(project);
    expect(project.read("eslint.config.mjs")).not.toContain("tokens");
  });
});
