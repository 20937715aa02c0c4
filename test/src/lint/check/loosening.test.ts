import fs from "node:fs";
import path from "node:path";
import { afterEach, describe, expect, it } from "vitest";
import { CLIENTS } from "../../../../src/agents/clients/index.ts";
import { check } from "../../../support/check.ts";
import { createProject } from "../../../support/project.ts";
import { ruleFile } from "../../analysis/team-rules/support.ts";

const SETTINGS = "guardlint.config.json";
const CLAUDE = ".claude/settings.json";
const GLOSSARY = ".claude/rules/domain-terms.md";
const STORE = ".agent-memory/memory.json";

const glossary = (...terms) =>
  `| Banned | Use instead |\n| - | - |\n${terms.map((term) => `| ${term} | x |\n`).join("")}`;
const config = (...blocks) => `import guardlint from "guardlint";
import team from "./lint/team.js";
export default [
  ...guardlint.configs.recommended,
  team,
  { files: ["legacy/**"], rules: { "guardlint/no-banned-terms": [2, { glossary: "docs/words.md" }] } },
  ${blocks.join(",\n")}
];\n`;
const team = (...names) =>
  `export default { rules: { "no-restricted-globals": [2, ...${JSON.stringify(names)}] } };\n`;
const hook = (matcher, command = ".claude/hooks/block.sh") => ({
  PreToolUse: [{ matcher, hooks: [{ command }] }],
});
const lefthook = (more = "") => `pre-push:\n  jobs:\n    - run: guardlint check --pre-push\n${more}`;

const settings = { protect: ["infra/db/**"], lint: { extraRules: ["no-restricted-globals"] } };
const claude = { permissions: { deny: ["Read(.env)"] }, hooks: hook("Edit|Bash") };
const manifest = {
  type: "module",
  devDependencies: { guardlint: "*" },
  "simple-git-hooks": { "pre-push": "npm test" },
};
const WORKSPACE = {
  "package.json": { type: "module" },
  "eslint.config.js": 'export { default } from "@repo/lint";\n',
  "a.js": "",
  [CLAUDE]: claude,
};
const below = (folder, files, value) =>
  Object.fromEntries(
    Object.entries(files).map(([name, text]) => [`${folder}/${name}`, value === null ? null : text]),
  );

const project = createProject({
  "package.json": manifest,
  [SETTINGS]: settings,
  "eslint.config.js": config(),
  "lint/team.js": team("event", "name"),
  [GLOSSARY]: glossary("waitlist", "대기열"),
  "docs/words.md": glossary("queue"),
  "docs/style.md": glossary("very"),
  [CLAUDE]: claude,
  ".claude/hooks/block.sh": "grep -q secret && exit 2\n",
  ".opencode/plugins/guardlint.js": "// .guardlint/launcher\n",
  "lefthook.yml": lefthook(),
  ".husky/pre-commit": "npm test\n",
  "src/a.js": "",
  "src/b.js": "",
  "legacy/c.js": "",
  "test/fixtures/.claude/settings.json": claude,
  "packages/lint/package.json": { name: "@repo/lint", type: "module", main: "index.js" },
  "packages/lint/index.js":
    'import guardlint from "guardlint";\nexport default guardlint.configs.recommended;\n',
  ...below("apps/web", WORKSPACE),
});
project.guardlint(["memory", "add", "Use react-hook-form", "--type", "decision", "--ban", "formik"]);
project.commit();
project.git("switch", "-qc", "feature");
fs.mkdirSync(project.path("apps/node_modules/@repo"), { recursive: true });
fs.symlinkSync(project.path("packages/lint"), project.path("apps/node_modules/@repo/lint"));

afterEach(() => {
  project.git("reset", "-q", "--hard", "main");
  project.git("clean", "-qfd", "-e", "node_modules");
});

async function warn(files, options) {
  project.write(files);
  const { results, failures } = await check(project, { clients: CLIENTS, ...options?.() });
  expect(failures).toEqual([]);
  return results.flatMap(({ filePath, messages }) =>
    messages.map(({ message, line, severity }) => {
      expect(severity).toBe(1);
      return `${path.relative(project.root, filePath)}:${line} ${message}`;
    }),
  );
}

describe("a reviewer is warned of", () => {
  it.each([
    [
      { [SETTINGS]: { ...settings, guards: { lint: "warn" } } },
      /turns the guard `lint` from "block" to "warn"/,
    ],
    [{ [SETTINGS]: { ...settings, lint: {} } }, /drops `no-restricted-globals` from `lint.extraRules`/],
    [{ [SETTINGS]: { ...settings, protect: [] } }, /drops `infra\/db\/\*\*` from `protect`/],
    [
      { [SETTINGS]: { ...settings, protect: ["infra/**", "!infra/db/a"] } },
      /adds the exception `!infra\/db\/a`/,
    ],
    [{ [STORE]: null }, /lifts the ban on `formik`/],
    [{ [GLOSSARY]: glossary("waitlist") }, /ban on "대기열"/],
    [{ [`apps/web/${GLOSSARY}`]: glossary("대기열") }, /^apps\/web\/.* ban on "waitlist"/],
    [{ "docs/words.md": glossary() }, /ban on "queue"/],
    [
      { "eslint.config.js": config('{ files: ["src/**"], rules: { "guardlint/no-hex-color": 0 } }') },
      /^eslint.config.js:7 .*turns guardlint\/no-hex-color off for src\/a.js, src\/b.js\./,
    ],
    [
      { "eslint.config.js": config('{ files: ["src/a.js"], rules: { "guardlint/no-hex-color": 1 } }') },
      /down to a warning for src\/a.js\./,
    ],
    [
      {
        ".guardlint/rules/a.md": ruleFile("code: a()", "a()", "b()"),
        "eslint.config.js": config('{ files: ["src/**"], rules: { "team/a": 0 } }'),
      },
      /turns team\/a off for src\/a.js/,
    ],
    [{ "eslint.config.js": config('{ ignores: ["src/b.js"] }') }, /no-hex-color, .* off for src\/b.js\./],
    [
      {
        "eslint.config.js": config(
          '{ files: ["src/**"], rules: { "guardlint/no-hex-color": [2, { tokens: ["**"] }] } }',
        ),
      },
      /the option `tokens=\*\*`/,
    ],
    [
      { "lint/team.js": team("event") },
      /^lint\/team.js:1 .*takes `name` from the options of no-restricted-globals/,
    ],
    [{ "src/eslint.config.js": "export default [];" }, /^src\/eslint.config.js:1 .* off for src\/a.js/],
    [
      { "packages/lint/index.js": "export default [{}];" },
      /^packages\/lint\/index.js:1 .* off for apps\/web\//,
    ],
    [
      {
        "eslint-suppressions.json": {
          "src/a.js": { "guardlint/no-hex-color": { count: 2 }, semi: { count: 1 } },
        },
      },
      /suppresses 2 more/,
    ],
    [{ [CLAUDE]: { ...claude, hooks: {} } }, /removes the PreToolUse hook `.claude\/hooks\/block.sh`/],
    [{ [CLAUDE]: { ...claude, hooks: hook("Edit") } }, /from running for Bash\./],
    [{ [CLAUDE]: { ...claude, disableAllHooks: true } }, /turns the hooks off with `disableAllHooks`/],
    [{ [CLAUDE]: { ...claude, permissions: {} } }, /drops `Read\(.env\)` from the deny list/],
    [{ ".codex/config.toml": "[features]\nhooks = false\n" }, /:2 .*`features.hooks`/],
    [{ ".opencode/plugins/guardlint.js": null }, /removes the plugin that calls guardlint's hook/],
    [{ "opencode.json": { plugins: ["-guardlint"] } }, /turns the hooks off with `plugins`/],
    [{ ".claude/hooks/block.sh": "" }, /`grep -q secret && exit 2` in a script that an agent's hook runs/],
    [{ ".husky/pre-commit": "# npm test\n" }, /`npm test` in the git hooks/],
    [{ ".husky/pre-commit": "exit 0\nnpm test\n" }, /adds `exit 0`/],
    [{ "lefthook.yml": lefthook("      skip: true\n") }, /^lefthook.yml:4 .*adds `skip: true`/],
    [{ "lefthook.yml": null }, /guardlint check --pre-push/],
    [{ "package.json": { ...manifest, "simple-git-hooks": {} } }, /`simple-git-hooks.pre-push`/],
    [{ "package.json": { ...manifest, devDependencies: {} } }, /removes guardlint from the dependencies/],
  ])("%j", async (files, message) => expect(await warn(files)).toEqual([expect.stringMatching(message)]));

  it("what a commit loosens, whatever the working tree holds by then", async () => {
    const warnings = await warn({ [STORE]: null, "lint/team.js": "export default {};" }, () => {
      const commit = project.commit();
      project.git("checkout", "main", "--", ".");
      return { subject: { kind: "commit", commit } };
    });
    expect(warnings).toEqual([
      expect.stringMatching(/formik/),
      expect.stringMatching(/no-restricted-globals off/),
    ]);
  });
});

it("tightening, formatting, a moved workspace, a fixture and another document's table loosen nothing", async () => {
  expect(
    await warn({
      [SETTINGS]: { ...settings, protect: ["infra"], guards: { "dependency-docs": "warn" } },
      "eslint.config.js": config('{ rules: { "no-console": 0 } }'),
      "lint/team.js": team("name", "length", "event"),
      [GLOSSARY]: `\uFEFF${glossary("대기열", "Waitlist", "new")}`.replaceAll("\n", "\r\n"),
      "docs/style.md": "",
      ".guardlint/rules/new.md": ruleFile("code: a()", "a()", "b()"),
      "eslint-suppressions.json": { "src/a.js": { "team/new": { count: 1 } } },
      [CLAUDE]: { ...claude, hooks: hook("^(Bash|Edit|Write)$") },
      "lefthook.yml": lefthook("    - run: npm test\n").replace("guardlint check --pre-push", '"$&"'),
      ".husky/pre-commit": "npm test && npm run lint\r\n",
      "test/fixtures/.claude/settings.json": {},
      ...below("apps/web", WORKSPACE, null),
      ...below("apps/site", WORKSPACE),
    }),
  ).toEqual([]);
});

it.each(["text", "json", "sarif", "github"])("--format %s shows it, and the exit code stays 0", (format) => {
  project.write({ [CLAUDE]: { ...claude, disableAllHooks: true } });
  const { status, stdout } = project.guardlint(["check", "--format", format]);
  expect([status, stdout]).toEqual([
    0,
    expect.stringMatching(/warning[^]*turns the hooks off|"severity": 1/),
  ]);
});
