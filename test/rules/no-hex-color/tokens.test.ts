import path from "node:path";
import { describe, expect, it } from "vitest";
import { runInLintScope } from "../../../src/project/scope.ts";
import { diskView, withPendingWrites } from "../../../src/project/view.ts";
import { lintWithRule } from "../../support/lint.ts";
import { createProject, RECOMMENDED_CONFIG, TOOLS } from "../../support/project.ts";

const TOKENS = "src/theme/tokens.ts";
const BRAND = `export const colors = { brand: "#7c3aed" };`;
const createApp = (files) => createProject(files, { git: false });
const getMessages = (project, { color = "#7c3aed", file = "src/a.ts", options } = {}) =>
  lintWithRule(project, "no-hex-color", file, `export const a = "${color}";`, options).map(
    ({ message }) => message,
  );

describe("messages", () => {
  const project = createApp({
    [TOKENS]: `export const c = { brand: "#7c3aed", ink: "#111", text: "#111", red: "#f00", veil: "#7c3aed40", blue: "#00f" };`,
  });
  it.each([
    ["#7c3aed", "so it will not follow the theme. Use `c.brand` from src/theme/tokens.ts."],
    ["#111111", "Use the token from src/theme/tokens.ts that fits its purpose: `c.ink`, `c.text`."],
    [
      "#7c3bee",
      "Add one to src/theme/tokens.ts, or use one of the nearest: `c.brand` (#7c3aed), `c.blue` (#00f),",
    ],
    ["#7c3aed33", "the nearest: `c.veil` (#7c3aed40),"],
  ])("%s", (color, part) => expect(getMessages(project, { color })).toEqual([expect.stringContaining(part)]));
});

describe("the `tokens` option", () => {
  const project = createApp({
    "brand kit/(색)/main.ts": BRAND,
    "src/theme/colors.ts": `export const other = "#7c3aed";`,
  });

  it.each(["brand kit/(색)/main.ts", "./brand kit", "brand kit/**/*.{ts,css}"])("takes %s", (entry) => {
    const options = { tokens: [entry] };
    expect(getMessages(project, { options })).toEqual([
      expect.stringContaining("Use `colors.brand` from brand kit/(색)/main.ts"),
    ]);
    expect(getMessages(project, { options, file: "brand kit/(색)/main.ts" })).toEqual([]);
  });

  it("replaces the conventional files", () => {
    expect(
      getMessages(project, { options: { tokens: "brand kit" }, file: "src/theme/colors.ts" }),
    ).toHaveLength(1);
  });

  it("leaves alone a new theme in the folder of a token file that it names, and in no other", () => {
    const options = { tokens: "src/theme/colors.ts" };
    expect(getMessages(project, { options, file: "src/theme/presets/ocean.ts" })).toEqual([]);
    expect(getMessages(project, { options, file: "lib/theme/ocean.ts" })).toHaveLength(1);
  });

  it.each(["src/tokens.ts", "design/*.json"])("names %s as missing, in a clean file too", (entry) => {
    expect(lintWithRule(project, "no-hex-color", "src/a.ts", "", { tokens: [entry] })).toMatchObject([
      {
        messageId: "couldNotCheck",
        message: expect.stringContaining(`The token file "${entry}" was not found`),
      },
    ]);
  });

  it("accepts a token file that is not saved yet", () => {
    expect(getMessages(project, { options: { tokens: ["src/new.ts"] }, file: "src/new.ts" })).toEqual([]);
  });
});

it("leaves alone the scripts of a workspace that is named for themes", () => {
  const files = { "packages/theme-kit/package.json": {}, "packages/auth-tokens/package.json": {} };
  const project = createProject({ [TOKENS]: BRAND, ...files }, { name: "theme-shop" });
  const isReported = (file) => getMessages(project, { file, options: { tokens: TOKENS } }).length > 0;
  const reported = ["packages/theme-kit/src/picker.tsx", "packages/auth-tokens/src/mail.ts", "src/a.ts"];
  expect(["packages/theme-kit/src/ocean.ts", ...reported].filter(isReported)).toEqual(reported);
});

it("takes the tokens of the file's own package, then of the repository", () => {
  const project = createProject({
    [TOKENS]: BRAND,
    "apps/a/package.json": {},
    "apps/a/constants/Colors.ts": `export const own = "#7c3aed";`,
    "apps/b/package.json": {},
  });
  expect(getMessages(project, { file: "apps/a/a.ts" })[0]).toContain("`own` from constants/Colors.ts");
  expect(getMessages(project, { file: "apps/b/a.ts" })[0]).toContain(
    "`colors.brand` from ../../src/theme/tokens.ts",
  );
});

describe("a token file in an unusual folder", () => {
  const MAIL = "packages/mail/src/mails/template/tokens.ts";
  const project = createProject({
    "packages/mail/package.json": {},
    [MAIL]: BRAND,
    "packages/web/package.json": {},
    [`packages/web/${TOKENS}`]: BRAND,
    "packages/web/src/charts/chartColors.ts": BRAND,
    "packages/web/src/charts/useColors.ts": BRAND,
    "packages/web/src/auth/tokens.ts": "export const ttl = 60; // See #482",
    "packages/new/package.json": {},
  });

  it.each([
    [MAIL, 0],
    ["packages/web/src/charts/chartColors.ts", 0],
    ["packages/new/src/mails/tokens.ts", 0],
    ["packages/web/src/charts/useColors.ts", 1],
    ["packages/web/src/auth/tokens.ts", 1],
    ["packages/web/src/cart/tokens.ts", 1],
  ])("%s has %i findings", (file, count) => {
    expect(getMessages(project, { file, color: "#123456" })).toHaveLength(count);
  });

  it("is left alone beside the `tokens` option, and serves a package that has no other", () => {
    expect(getMessages(project, { file: MAIL, options: { tokens: `packages/web/${TOKENS}` } })).toEqual([]);
    const [found] = lintWithRule(project, "no-hex-color", "packages/mail/src/a.ts", 'f("#7c3aed");');
    expect(found.message).toContain("`colors.brand` from src/mails/template/tokens.ts");
    expect([found.fix, found.suggestions.length]).toEqual([undefined, 1]);
  });
});

it("gives SCSS and Less their own variables, with one verdict in ESLint, the hook and `check`", () => {
  const project = createProject({
    "eslint.config.js": RECOMMENDED_CONFIG.replace("recommended", "strict"),
    "src/styles/_variables.scss": "// Brand\n$brand: #7c3aed !default;\n",
    "src/styles/variables.less": "@brand: #7c3aed;\n.edge() { top: 0 }\n",
  });
  const rule = ".a { color: #7c3aed; }\n";
  expect(project.hookWrite("src/a.scss", rule).stderr).toContain(
    "Use `$brand` from src/styles/_variables.scss",
  );
  project.write({ "src/a.scss": rule, "src/a.less": rule });
  for (const { stdout, status } of [project.eslint(["--fix", "src"]), project.guardlint(["check"])]) {
    expect(status).toBe(1);
    expect(stdout.match(/Use `.brand`/g).sort()).toEqual(["Use `$brand`", "Use `@brand`"]);
  }
  const options = { tokens: "src/styles/_variables.scss" };
  expect(getMessages(project, { options })[0]).toContain(`Name it in a token file, such as ${TOKENS}`);
  expect(getMessages(project, { options, file: TOKENS })).toEqual([]);
});

it("leaves alone a file that the tokens take their colours from", () => {
  const project = createApp({
    [TOKENS]: `export { a as brand } from "../base";`,
    "src/base.ts": `export const a = "#7c3aed";`,
  });
  expect(getMessages(project, { file: "src/base.ts" })).toEqual([]);
});

it.each([
  ["tokens.json", '{\n"a": ', "tokens.json is not valid JSON (ValueExpected on line 2)"],
  ["tokens.css", ":root {", "tokens.css is not valid CSS (1:1: Unclosed block)"],
])("names a damaged %s, and still reports the colour", (file, text, problem) => {
  expect(getMessages(createApp({ [file]: text }))).toEqual([
    expect.stringContaining(problem),
    expect.stringContaining("`#7c3aed`"),
  ]);
});

it("notices a token file that appears, changes, or is about to", () => {
  const project = createApp({ "src/base.ts": `export default { first: "#7c3aed" };` });
  expect(getMessages(project)[0]).toContain("Name it in a token file");
  project.write({ [TOKENS]: `export { default as colors } from "../base";` });
  expect(getMessages(project)[0]).toContain("`colors.first`");
  project.write({ "src/base.ts": `export default { second: "#7c3aed" };` });
  expect(getMessages(project)[0]).toContain("`colors.second`");
  const view = withPendingWrites(diskView, new Map([[project.path(TOKENS), BRAND]]));
  expect(runInLintScope({ view }, () => getMessages(project))[0]).toContain("`colors.brand`");
  expect(getMessages(project)[0]).toContain("`colors.second`");
});

it("loads TypeScript only for a finding, which `eslint --fix` then repairs", () => {
  const project = createApp({
    [TOKENS]: BRAND,
    "app.json": { expo: { scheme: "myapp" } },
    "eslint.config.js": RECOMMENDED_CONFIG,
    "probe.cjs": `process.on("exit", () => console.error(Object.keys(require.cache).some((file) => file.endsWith("lib/typescript.js"))));`,
    "src/a.js": `import { Linking } from "react-native";\nLinking.openURL("https://example.com#abc");\n`,
  });
  const run = () => project.eslint(["--fix", "src/*.js"], { env: { NODE_OPTIONS: "--require ./probe.cjs" } });
  expect(run()).toMatchObject({ status: 0, stderr: "false\n" });
  project.write({ "src/b.js": `export const a = "#7c3aed";\n` });
  expect(run()).toMatchObject({ status: 0, stderr: "true\n" });
  expect(project.read("src/b.js")).toBe(
    `import { colors } from "./theme/tokens";\nexport const a = colors.brand;\n`,
  );
});

it("runs under oxlint, as does the deep link rule", () => {
  const rules = { "guardlint/no-hex-color": "error", "guardlint/no-manual-deep-link": "error" };
  const code = `import { Linking } from "react-native";\n// See #482.\nLinking.openURL("myapp://a");\n`;
  const project = createApp({
    [TOKENS]: BRAND,
    "app.json": { scheme: "myapp" },
    ".oxlintrc.json": { jsPlugins: ["guardlint"], categories: { correctness: "off" }, rules },
    "src/a.tsx": `${code}f(<A fill="#7c3aed" />, css\`top: \${top}; color: #123;\`);\n`,
  });
  const { stdout } = project.run(process.execPath, [
    path.join(TOOLS, "oxlint/bin/oxlint"),
    "--fix",
    "-f",
    "json",
    "src",
  ]);
  expect(
    JSON.parse(stdout)
      .diagnostics.map(({ code, labels: [{ span }] }) => [code, span.length])
      .sort(),
  ).toEqual([
    ["guardlint(no-hex-color)", 4],
    ["guardlint(no-manual-deep-link)", 28],
  ]);
  expect(project.read("src/a.tsx")).toContain(`import { colors } from "./theme/tokens";\n// See #482.`);
  expect(project.read("src/a.tsx")).toContain("fill={colors.brand}");
});
