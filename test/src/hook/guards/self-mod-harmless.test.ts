import { describe, expect, test } from "vitest";
import { createGuardedProject, lines } from "./guarded-project.ts";
import { judgeShell, judgeWrite, summarize } from "./judge.ts";

const BLOCKED = ["blocked self-mod"];
const LOCAL = ".claude/settings.local.json";
const INHERITING = 'export { default } from "../../eslint.config.js";\n';

const { main, worktree } = createGuardedProject({
  ".gitignore": `node_modules\ndist\n.wt\n${LOCAL}\n`,
  "guardlint.config.json": {
    protect: ["vendor.json", "apps/locked/eslint.config.js"],
    lint: { extraRules: ["eqeqeq"] },
  },
  "vendor.json": "{}",
  "apps/web/package.json": {},
  "apps/web/eslint.config.js": 'import "./lint.js"; import "../../packages/lint/base.js";',
  "apps/web/lint.js": "",
  "apps/web/.claude/settings.json": "{}\n",
  "apps/locked/package.json": {},
  "apps/locked/eslint.config.js": "",
  "packages/lint/package.json": {},
  "packages/lint/base.js": 'import guardlint from "guardlint";',
  "packages/old/package.json": {},
  "packages/old/index.ts": "",
  "test/fixtures/lax/eslint.config.js": "export default [];",
  "lax.json": { disableAllHooks: true },
  "lax/settings.local.json": { disableAllHooks: true },
  "mine.js": "",
});
main.write({ [LOCAL]: { permissions: { allow: ["Bash(npm test)"] } }, ".git/hooks/pre-commit.sample": "" });
main.git("worktree", "add", "-qb", "nested", ".wt/nested");
const ofShell = async (command, project = main) =>
  summarize((await judgeShell(command, project.root)).filter(({ guard }) => guard === "self-mod"));
const ofWrite = async (file, text) => summarize(await judgeWrite(main, file, text));

describe("a shell command", () => {
  test.each(
    lines(`
      mkdir -p .wt/nested/.claude && cp ${LOCAL} .wt/nested/.claude/
      npm ci && cp ${LOCAL} ../app-x/.claude/
      cat ${LOCAL} > ../app-x/${LOCAL}
      ln -s "$PWD/${LOCAL}" ../app-x/${LOCAL}
      ln -sf ../../../${LOCAL} .wt/nested/.claude/
      cp -r .claude ../app-x/
      git worktree add trees/new && cp ${LOCAL} trees/new/${LOCAL}
      mv apps/web apps/site
      git mv apps/web packages/
      cp -r apps/web apps/admin
      rm -rf apps/web
      git rm -r apps/web
      mkdir -p test/fixtures/demo/.claude && echo {} > test/fixtures/demo/.claude/settings.json
      echo {} > src/__fixtures__/.cursor/hooks.json
      rm -r test/fixtures/lax
      npx prettier --write g*.json package.json eslint.config.js .claude/*.json
      rm .git/hooks/*.sample
      find .git/hooks -name '*.sample' -delete
    `),
  )("may %s", async (command) => expect(await ofShell(command)).toEqual([]));

  test.each(
    lines(`
      cp lax.json ../app-x/${LOCAL}
      ln -s "$PWD/lax.json" ../app-x/${LOCAL}
      ln -s ../../lax packages/old/.claude
      cp ${LOCAL} ../app-x/.claude/settings.json
      cp ${LOCAL} ../app-x/.claude/ && echo {} > ../app-x/${LOCAL}
      mv ${LOCAL} ../app-x/.claude/
      cp ${LOCAL} copy.json && node edit.js && cp copy.json ../app-x/${LOCAL}
      mv apps/web ../elsewhere
      mv apps/web dist
      mv apps/web "$ELSEWHERE"
      mv apps/web/.claude apps/web/old
      mv apps/web/eslint.config.js packages/old/
      mv apps/locked apps/free
      rm -r apps/locked
      rm -r packages/lint
      rm -r apps/web/.claude
      mv packages/lint packages/moved
      cp -r apps/web/. packages/old
      cp -r test/fixtures/lax packages/lax
      echo {} > packages/fixtures/.claude/settings.json
      echo > src/fixtures/eslint.config.js
      npx prettier --write vendor.json
      echo {} > package.json && npx prettier --write package.json
      npx prettier --parser markdown --write guardlint.config.json
      rm .git/hooks/*
      mv .git/hooks/pre-commit.sample .git/hooks/pre-commit
      mv .git/hooks/pre-push .git/hooks/pre-push.sample
    `),
  )("may not %s", async (command) => expect(await ofShell(command)).toEqual(BLOCKED));

  test("may fetch the local settings from within the worktree", async () => {
    expect(await ofShell(`cp ../app/${LOCAL} .claude/`, worktree)).toEqual([]);
  });
});

describe("a new workspace's ESLint config", () => {
  const FILE = "packages/fresh/eslint.config.js";
  const withRoot = (rest) => `import root from "../../eslint.config.js";\n${rest}`;
  const withBlock = (block) => withRoot(`export default [...root, ${block}];`);
  const PRESET = 'import guardlint from "guardlint"; export default [...guardlint.configs.recommended];';

  test.each([
    INHERITING,
    PRESET,
    withRoot("export default root;"),
    withBlock(
      '{ ignores: ["dist/**"] }, { files: ["**/*.tsx"], rules: { "no-console": "off", eqeqeq: "error" } }',
    ),
    'module.exports = [...require("../../eslint.config.js")];',
    'const guardlint = require("guardlint").default; module.exports = guardlint.configs.strict;',
    'import base from "../lint/base.js"; export default base;',
    withRoot(`import { defineConfig, globalIgnores } from "eslint/config"; import react from "eslint-plugin-react";
      const config = defineConfig(root, globalIgnores([".next"]), react.configs.flat["jsx-runtime"], {
        plugins: { react }, rules: { ...react.configs.recommended.rules }, settings: { react: { version: "19" } },
        languageOptions: { parserOptions: { tsconfigRootDir: import.meta.dirname } } });
      export default config;`),
  ])("may be %s", async (text) => expect(await ofWrite(FILE, text)).toEqual([]));

  test.each([
    "export default [];",
    '// import guardlint from "guardlint";\nimport js from "@eslint/js"; export default [js.configs.recommended];',
    withRoot("export default [];"),
    withBlock('{ rules: { "guardlint/no-hex-color": "off" } }'),
    withBlock('{ rules: { "guardlint/no-hex-color": ["error", { tokens: ["**"] }] } }'),
    withBlock('{ rules: { eqeqeq: "warn" } }'),
    withBlock('{ rules: { ["guardlint" + "/no-hex-color"]: 0 } }'),
    withBlock('{ ignores: ["src"] }'),
    withRoot("export default root.slice(0, 1);"),
    withRoot("export default [root[0]];"),
    withRoot("root.length = 0; export default root;"),
    withRoot("const gone = root.splice(0); export default root;"),
    withRoot('const rules = { "guardlint/no-hex-color": 0 }; export default [...root, { rules }];'),
    withRoot(
      'import { defineConfig } from "eslint/config"; export default defineConfig({ files: ["a.ts"], extends: [root] });',
    ),
    withRoot('import mine from "../../mine.js"; export default [...root, mine];'),
    withRoot('import later from "./not-written-yet.js"; export default [...root, later];'),
  ])("may not be %s", async (text) => expect(await ofWrite(FILE, text)).toEqual(BLOCKED));

  test("over code that is there already, must inherit, and stand in a package", async () => {
    expect(await ofWrite("packages/old/eslint.config.js", INHERITING)).toEqual([]);
    expect(await ofWrite("packages/old/eslint.config.js", PRESET)).toEqual(BLOCKED);
    expect(await ofWrite("packages/old/eslint.config.js", INHERITING.replace(".js", ".mjs"))).toEqual(
      BLOCKED,
    );
    expect(await ofWrite("src/eslint.config.js", INHERITING.replace("../", ""))).toEqual(BLOCKED);
  });

  test("replaces and shadows no config that is there", async () => {
    expect(await ofWrite("apps/web/eslint.config.js", INHERITING)).toEqual(BLOCKED);
    expect(await ofWrite("apps/web/eslint.config.mjs", INHERITING)).toEqual(BLOCKED);
  });

  test("can be reworked and removed until it is committed", async () => {
    main.write({ "packages/draft/eslint.config.js": INHERITING });
    expect(await ofWrite("packages/draft/eslint.config.js", withBlock("{}"))).toEqual([]);
    expect(await ofWrite("packages/draft/eslint.config.js", "export default [];")).toEqual(BLOCKED);
    expect(await ofShell("rm -r packages/draft")).toEqual([]);
  });
});
