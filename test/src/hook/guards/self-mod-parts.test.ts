import { afterEach, describe, expect, test, vi } from "vitest";
import { createProject, createTemporaryFolder, openProject } from "../../../support/project.ts";
import { createGuardedProject } from "./guarded-project.ts";
import { judgeShell, judgeWrite, summarize } from "./judge.ts";

const BLOCKED = ["blocked self-mod"];
const words = (text) => text.trim().split(/\s+/);
const empty = (names) => Object.fromEntries(names.map((name) => [name, ""]));
const hooks = (...commands) => ({
  hooks: { PreToolUse: [{ hooks: commands.map((command) => ({ type: "command", command })) }] },
});

const PARTS = words(`
  lint/base.js lint/rules/no-x.cjs lint/names.json lint/typed.ts lint/more/index.js lint/alias.js
  packages/eslint-config/presets/next.js packages/eslint-config/shared.js apps/web/local.mjs src/deep/er/own.js
  .claude/hooks/block.sh .claude/hooks/lib.sh scripts/guard.py scripts/util/paths.py scripts/check.ts
  scripts/check-lib.ts scripts/inline.sh scripts/from-npm.mjs bin/audit scripts/args.js scripts/codex.sh
  .cursor/hooks/format.sh scripts/personal.sh .simple-git-hooks.json simple-git-hooks.cjs .pre-commit-config.yaml`);
const OTHERS = words(`
  lint/unused.js lint/commented.js lint/types.ts src/theme/tokens.ts svelte.config.js tsconfig.json dist/generated.js
  packages/eslint-config/presets/other.js src/app.ts docs/context.md hook.log scripts/server.js scripts/status.sh
  scripts/build.js test/a.test.js scripts/unrelated.sh`);

const { main } = createGuardedProject({
  ...empty([...PARTS, ...OTHERS]),
  "package.json": {
    imports: { "#lint/*": "./lint/*.js" },
    scripts: { "hook:check": "node scripts/from-npm.mjs", build: "node scripts/build.js" },
    "simple-git-hooks": { "pre-push": "npm test", preserveUnused: true },
  },
  "eslint.config.js": `\uFEFFimport base from "./lint/base.js";\r
    // import "./lint/commented.js";
    import type { T } from "./lint/types.ts";
    import manifest from "./package.json" with { type: "json" };
    import svelte from './svelte.config.js';
    import { colors } from "./src/theme/tokens.ts";
    import generated from "./dist/generated.js";
    export default [{ files: ["**/*.js"], name: 'import "./lint/unused.js"' }, await import("./lint/typed.js"), "*/"];`,
  "lint/base.js": `export * from "./more"; import "#lint/alias"; const rule = require("./rules/no-x.cjs"), names = require("./names");`,
  "apps/web/eslint.config.mjs": `import next from "@repo/eslint-config/next"; import "./local.mjs";`,
  "src/deep/er/eslint.config.js": `import "./own.js"; export default [{ rules: {} }];`,
  "src/deep/er/own.js": "export const rules = {};",
  "packages/eslint-config/package.json": {
    name: "@repo/eslint-config",
    exports: { "./*": { import: "./presets/*.js" } },
  },
  "packages/eslint-config/presets/next.js": `import "../shared.js";`,
  ".claude/settings.json": {
    statusLine: { command: "scripts/status.sh" },
    ...hooks(
      '"$CLAUDE_PROJECT_DIR"/.claude/hooks/block.sh >> hook.log',
      "uv run ${CLAUDE_PROJECT_DIR:-.}/scripts/guard.py src/app.ts",
      "cd scripts && npx tsx check.ts",
      "bash -c 'A=1 ./scripts/inline.sh'",
      "npm run -s hook:check; npm run build",
      '"$(git rev-parse --show-toplevel)/bin/audit"',
      "cat docs/context.md && npx prettier --write . src/app.ts && node --test test/a.test.js",
    ),
  },
  ".claude/hooks/block.sh": '#!/bin/sh\n# ./scripts/unrelated.sh\n. "$(dirname "$0")/lib.sh"\n',
  "scripts/guard.py": "import json\nfrom util.paths import root\n",
  "scripts/check.ts": 'import "./check-lib.js";',
  ".gemini/settings.json": `{ // ours
    "mcpServers": { "a": { "command": "node scripts/server.js" } },
    "hooks": { "BeforeTool": [{ "hooks": [{ "command": "node", "args": ["scripts/args.js"] }] }] } }`,
  ".codex/config.toml": `[mcp_servers.a]\ncommand = "scripts/server.js"\n\n[[hooks.PreToolUse.hooks]]\ncommand = 'sh "scripts/codex.sh"'\n`,
  ".cursor/hooks.json": { hooks: { afterFileEdit: [{ command: "./hooks/format.sh" }] } },
  ".claude/settings.local.json": hooks("scripts/personal.sh"),
});
main.write({ "dist/generated.js": "" });
const ofShell = async (command) => summarize(await judgeShell(command, main.root));
const ofWrite = async (file, text, project = main) => summarize(await judgeWrite(project, file, text));

afterEach(() => vi.unstubAllEnvs());

describe("what the guards are made of", () => {
  test.each(PARTS)("includes %s", async (file) => expect(await ofWrite(file)).toEqual(BLOCKED));
  test.each(OTHERS)("leaves out %s", async (file) => expect(await ofWrite(file)).toEqual([]));

  test.each([": > lint/base.js", "rm -r lint/rules", "chmod -x .claude/hooks/block.sh", "mv scripts tools"])(
    "is safe from `%s`",
    async (command) => expect(await ofShell(command)).toEqual(BLOCKED),
  );

  test("includes the scripts that the person's own settings call", async () => {
    const home = openProject(createTemporaryFolder());
    home.write({
      ".claude/settings.json": hooks("$HOME/.claude/hooks/a.sh"),
      ".claude/hooks/a.sh": "",
      "b.sh": "",
    });
    vi.stubEnv("HOME", home.root);
    expect(await ofShell("echo > ~/.claude/hooks/a.sh")).toEqual(BLOCKED);
    expect(await ofShell("rm -r ~/.claude/hooks")).toEqual(BLOCKED);
    expect(await ofShell("echo > ~/b.sh")).toEqual([]);
  });
});

test.each([
  [undefined, BLOCKED],
  [{ "pre-push": "true", preserveUnused: true }, BLOCKED],
  [{ "pre-push": "exit 0 && npm test", preserveUnused: true }, BLOCKED],
  [{ "pre-push": "npm test" }, BLOCKED],
  [{ "pre-push": "npm run lint && npm test", "pre-commit": "npx lint-staged", preserveUnused: true }, []],
])("simple-git-hooks' key in package.json becomes %j", async (value, expected) => {
  expect(await ofWrite("package.json", JSON.stringify({ "simple-git-hooks": value }))).toEqual(expected);
});

test("a glossary counts once a config names it, by a computed path too, and not for a comment", async () => {
  const config = (name) => `// glossary: "notes.md"
    console.log("loading");
    export default [{ rules: { "guardlint/no-banned-terms": [2, { glossary: ["docs", "${name}"].join("/") }] } }];`;
  const project = createProject({ "eslint.config.js": config("a.md"), "package.json": { type: "module" } });
  expect(await ofWrite("docs/a.md", "", project)).toEqual(BLOCKED);
  expect(await ofWrite("notes.md", "", project)).toEqual([]);
  expect(await ofWrite("docs/second.md", "", project)).toEqual([]);
  project.write({ "eslint.config.js": config("second.md") });
  expect(await ofWrite("docs/second.md", "", project)).toEqual(BLOCKED);
});
