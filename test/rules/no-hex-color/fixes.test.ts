import { Linter } from "eslint";
import ts from "typescript";
import { describe, expect, it } from "vitest";
import plugin from "../../../configs/plugin.ts";
import { lintWithRule } from "../../support/lint.ts";
import { createProject } from "../../support/project.ts";

const TOKENS = "src/theme/tokens.ts";
const FILES = {
  [TOKENS]: `export const colors = { brand: "#7c3aed", white: "#ffffff", short: "#0af", gray: { 100: "#f4f4f5", "on-dark": "#d4d4d8" }, ink: "#111827", text: "#111827" } as const;
export const status = { danger: "#dc2626" };
export const themes = { light: { surface: "#fafafa" }, dark: { surface: "#0a0a0a" } };
export type Tone = string;`,
};
const IMPORT = `import { colors } from "../theme/tokens";\n`;
const app = createProject(FILES, { git: false });
const createApp = (files) => createProject({ ...FILES, ...files }, { git: false });

function fix(code, { project = app, file = "src/ui/Card.tsx" } = {}) {
  const result = new Linter({ cwd: project.root }).verifyAndFix(
    code,
    plugin.configs.strict,
    project.path(file),
  );
  expect(result.messages.filter(({ fatal }) => fatal)).toEqual([]);
  return result.output;
}

/** The code after each suggestion for the first finding, which must have no fix. */
function suggest(code, { project = app, file = "src/ui/Card.tsx" } = {}) {
  const [{ fix, suggestions = [] }] = lintWithRule(project, "no-hex-color", file, code);
  expect(fix).toBeUndefined();
  return suggestions.map(({ fix: { range, text } }) => code.slice(0, range[0]) + text + code.slice(range[1]));
}

describe("fixes", () => {
  it.each([
    [`f({ color: "#7C3AED" });`, `f({ color: colors.brand });`],
    [`f(<A fill="#fff" stroke={\`#7c3aed\`} />);`, `f(<A fill={colors.white} stroke={colors.brand} />);`],
    [`f("#f4f4f5", "#d4d4d8");`, `f(colors.gray[100], colors.gray["on-dark"]);`],
    [`const a = "#7c3aed" as const;`, `const a = colors.brand;`],
    [`function f() { return"#7c3aed" }`, `function f() { return colors.brand }`],
    [`f(a === "#7c3aed", { color: "#00aaff" });`, `f(a === colors.brand, { color: colors.short });`],
    [`f({ color: "rgb(124, 58, 237)" });`, `f({ color: colors.brand });`],
    [`useState<string>("#7c3aed");`, `useState<string>(colors.brand);`],
    [`function f({ tint = "#7c3aed" }: Props) {}`, `function f({ tint = colors.brand }: Props) {}`],
    [`function g(colors) {} f("#7c3aed");`, `function g(colors) {} f(colors.brand);`],
  ])("%s", (code, output) => expect(fix(code)).toBe(IMPORT + output));

  it("fixes any number of colours, with one import", () => {
    const list = (...items) => `f(${Array(20).fill(items).flat().join(", ")});`;
    expect(fix(list('"#7c3aed"', '"#dc2626"'))).toBe(
      `import { colors, status } from "../theme/tokens";\n${list("colors.brand", "status.danger")}`,
    );
  });

  it("leaves TypeScript nothing to complain of", () => {
    const code = `declare function useState<T>(value: T): [T, (next: T) => void];
      declare const other: string;
      let a = "#7c3aed"; a = other;
      useState("#7c3aed")[1](other);
      function b(tint = "#7c3aed") {} b(other);
      class C { tint = "#7c3aed" } new C().tint = other;
      enum D { Brand = "#7c3aed" }
      export const e = "#7c3aed" as const, f = { color: "#dc2626" };`;
    const output = fix(code, { file: "src/ui/typed.ts" });
    app.write({ "src/ui/typed.ts": output });
    const options = { strict: true, lib: ["lib.es5.d.ts"], types: [], skipLibCheck: true };
    const program = ts.createProgram([app.path("src/ui/typed.ts")], options);
    expect(output).toContain("e = colors.brand, f = { color: status.danger }");
    expect(program.getSemanticDiagnostics().map(({ messageText }) => messageText)).toEqual([]);
  });
});

describe("the import", () => {
  const NEW = `import { colors } from "../theme/tokens";`;
  it.each([
    [`import { colors as c } from "../theme/tokens";\nf(◇);`, undefined, "c.brand"],
    [`import * as t from "../theme/tokens.js";\nf(◇);`, undefined, "t.colors.brand"],
    [
      `import { status, } from "../theme/tokens";\nf(◇);`,
      `import { status, colors, } from "../theme/tokens";\nf(◇);`,
    ],
    [`import all from "../theme/tokens";\nf(◇);`, `import all, { colors } from "../theme/tokens";\nf(◇);`],
    [
      `import type { Tone } from "../theme/tokens";\nf(◇);`,
      `import type { Tone } from "../theme/tokens";\n${NEW}\nf(◇);`,
    ],
    [
      `import a from 'a' // why\r\n\r\nf(◇)\r\n`,
      `import a from 'a' // why\r\nimport { colors } from '../theme/tokens'\r\n\r\nf(◇)\r\n`,
    ],
    [`"use client";\nf(◇);`, `"use client";\n${NEW}\nf(◇);`],
    [`import a from "a"; f(◇)`, `import a from "a";\n${NEW} f(◇)`],
    [`#!/usr/bin/env node\nf(◇);`, `#!/usr/bin/env node\n${NEW}\nf(◇);`],
    [`\uFEFF// @ts-nocheck\n/** Does f. */\nf(◇);`, `\uFEFF// @ts-nocheck\n${NEW}\n/** Does f. */\nf(◇);`],
    [`// Header\n\nf(◇);`, `// Header\n\n${NEW}\nf(◇);`],
    [
      `import a from "./a.js";\nf(◇);`,
      `import a from "./a.js";\nimport { colors } from "../theme/tokens.js";\nf(◇);`,
    ],
  ])("%j", (code, output = code, token = "colors.brand") => {
    expect(fix(code.replace("◇", '"#7c3aed"'))).toBe(output.replace("◇", token));
  });

  it("is not repeated when a barrel brings the same object", () => {
    const project = createApp({ "src/kit.ts": `export * from "./theme/tokens";` });
    expect(fix(`import { colors } from "../kit";\nf("#7c3aed");`, { project })).toBe(
      `import { colors } from "../kit";\nf(colors.brand);`,
    );
  });

  it("uses the project's alias", () => {
    const project = createApp({ "tsconfig.json": { compilerOptions: { paths: { "@/*": ["./src/*"] } } } });
    expect(fix(`f("#7c3aed");`, { project })).toBe(
      `import { colors } from "@/theme/tokens";\nf(colors.brand);`,
    );
  });

  it("takes a default export under its own name", () => {
    const project = createApp({ [TOKENS]: `const palette = { brand: "#7c3aed" }; export default palette;` });
    expect(fix(`f("#7c3aed");`, { project })).toBe(
      `import palette from "../theme/tokens";\nf(palette.brand);`,
    );
  });

  it("is a `require` in CommonJS, and never of an ES module", () => {
    const project = createApp({ "src/theme/colors.cjs": `module.exports = { sky: "#0ea5e9" };` });
    expect(fix(`"use strict";\nf("#0ea5e9", "#0ea5e9", "#7c3aed");`, { project, file: "src/a.cjs" })).toBe(
      `"use strict";\nconst colors = require("./theme/colors.cjs");\nf(colors.sky, colors.sky, "#7c3aed");`,
    );
  });
});

describe("suggestions", () => {
  it.each([
    [`f("#111827");`, `f(colors.ink);`, `f(colors.text);`],
    [`f(a === "#7C3AED");`, `f(a === colors.brand);`],
    [`const a = "#7C3AED"; f(b === a);`, `const a = colors.brand; f(b === a);`],
    [`set("#7C3AED"); f(b === "#7C3AED");`, `set(colors.brand); f(b === "#7C3AED");`],
    [`f(fade("#00aaff"));`, `f(fade(colors.short));`],
    [`const a: "#7c3aed" = "#7c3aed";`, `const a: "#7c3aed" = colors.brand;`],
    [`f(<A border="1px solid #7c3aed" />);`, "f(<A border={`1px solid ${colors.brand}`} />);"],
    ["css`color: #7c3aed;`;", "css`color: ${colors.brand};`;"],
  ])("%s", (code, ...outputs) => expect(suggest(code)).toEqual(outputs.map((output) => IMPORT + output)));

  it("never pins one theme by itself", () => {
    expect(suggest(`f("#fafafa");`)).toEqual([
      `import { themes } from "../theme/tokens";\nf(themes.light.surface);`,
    ]);
  });

  it.each([`function g({ colors }) { f(◇); }`, `f(colors, ◇);`, `import { colors } from "other";f(◇);`])(
    "import under another name where the name is taken: %s",
    (code) => {
      const [output] = suggest(code.replace("◇", '"#7c3aed"'));
      expect(output).toContain(`import { colors as colorsTokens } from "../theme/tokens";`);
      expect(output).toContain("colorsTokens.brand");
    },
  );

  it.each([
    [
      "a cycle",
      "src/ui/Card.tsx",
      {
        [TOKENS]: `import "../ui";${FILES[TOKENS]}`,
        "src/ui/index.ts": `import "./Card";`,
        "src/ui/Card.tsx": "",
      },
    ],
    ["another package", "packages/a/a.ts", { "packages/a/package.json": {} }],
    ["a page's script", "public/boot.js", {}],
  ])("are all there is for %s", (_, file, files) => {
    expect(suggest(`f("#7c3aed");`, { project: createApp(files), file })).toHaveLength(1);
  });

  it.each([
    `f(<A className="bg-[#7c3aed]" />);`,
    `enum A { B = "#7c3aed" }`,
    `f({ "#7c3aed": 1 });`,
    `declare const a = "#7c3aed";`,
    "other`color: #7c3aed`;",
  ])("are absent where no expression fits: %s", (code) => expect(suggest(code)).toEqual([]));
});

describe("custom properties", () => {
  const project = createProject(
    { "app/globals.css": `:root { --brand: #7c3aed; --page: #fff } .dark { --page: #000 }` },
    { git: false },
  );

  it.each([
    [`a { color: #7C3AED; background: #fff }`, `a { color: var(--brand); background: #fff }`],
    [`a { --brand: #7c3aed }`],
    [`a { color: var(--brand, #7c3aed) }`],
  ])("%s", (code, output = code) => expect(fix(code, { project, file: "app/a.css" })).toBe(output));

  it("are suggested in scripts, except in React Native's styles", () => {
    expect(suggest(`f("bg-[#7c3aed]");`, { project })).toEqual([`f("bg-[var(--brand)]");`]);
    expect(suggest(`import "react-native"; f("#7c3aed");`, { project })).toEqual([]);
  });
});
