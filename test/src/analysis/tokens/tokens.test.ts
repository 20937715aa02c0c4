import { differenceCiede2000, formatHex8 } from "culori";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createNearestFinder, normalizeColor } from "../../../../src/analysis/tokens/color.ts";
import { findTokenFiles } from "../../../../src/analysis/tokens/location.ts";
import { loadPalette } from "../../../../src/analysis/tokens/palette.ts";
import { createProject } from "../../../support/project.ts";

/** The names of the red tokens in the files named `tokens.*` or `index.*`. A `?` marks one that is not constant. */
function getRed(files) {
  const project = createProject(files, { git: false });
  const tokenFiles = Object.keys(files).filter((file) => /(?:tokens|index)\./.test(file));
  const palette = loadPalette(tokenFiles.map((file) => project.path(file)));
  expect(palette.problem).toBeUndefined();
  return palette.getEqual("#ff0000ff").map(({ name, isConstant }) => (isConstant ? name : `${name}?`));
}

describe("scripts", () => {
  it.each([
    [
      `export const c = { a: "#F00", "b-c": \`#ff0000\`, 5: "rgb(255 0 0)", d: "f00", e: "red" } as const satisfies T;`,
      ["c.a", 'c["b-c"]', "c[5]"],
    ],
    [
      `const red = "#f00", base = { a: red, b: red }; export const c = Object.freeze({ ...base, b: "#000", red });`,
      ["c.a", "c.red"],
    ],
    [
      `const p = { r: { 5: "#f00" } }, { r } = p, k = "key"; export const c = { [k]: r[5], b: p.r["5"] + "f" };`,
      ["c.key", "c.b"],
    ],
    [
      `const c = { a: "#f00" }; export { c as colors }; export const theme = { c }; export default c;`,
      ["colors.a"],
    ],
    [`export default { a: "#f00" };`, ["tokens.a"]],
    [`export enum Color { Red = "#f00" } export const RED = "#f00";`, ["RED", "Color.Red"]],
    [`export const c = Object.assign({}, { a: "#f00" }, { b: "#000" });`, ["c.a"]],
    [`module.exports = { a: "#f00" };`, ["tokens.a"]],
    [`const c = { a: "#f00" }; module.exports = { c }; exports.d = { b: "#f00" };`, ["c.a", "d.b"]],
    [`\uFEFFexport const 색 = {\r\n  빨강: "#f00", // 오류\r\n};\r\n`, ["색.빨강"]],
    [
      `const hidden = { a: "#f00" }; export type T = "#f00"; export const f = () => "#f00", s = StyleSheet.create({ a: "#f00" });`,
      [],
    ],
    [`export const a = b, b = { a, c: { ...b } }, d = { e: "#f00" }; export const {`, ["d.e"]],
    [
      `export const c = { a: dark ? "#f00" : "#000", list: ["#f00"] }, t = createTheme({ a: "#f00" });`,
      ["c.a?", "t.a?", "c.list[0]?"],
    ],
    [`export const c = { a: "#f00", ...overrides, b: "#f00" };`, ["c.b", "c.a?"]],
    [`export const c = { a: "#f00" }; export function set(a) { c.a = a; }`, ["c.a?"]],
    [
      `export const darkColors = { a: "#f00" }, c = { text: { light: "#f00", dark: "#000" } };`,
      ["darkColors.a?", "c.text.light?"],
    ],
    [
      `export const c = { darkRed: "#f00", error: { light: "#f00", main: "#a00", dark: "#500" } };`,
      ["c.darkRed", "c.error.light"],
    ],
    [`const red = "#f00", make = (red) => ({ a: red }); export const c = make("#000");`, []],
  ])("%s", (code, names) => expect(getRed({ "tokens.ts": code })).toEqual(names));

  it("follows imports, and counts once what a barrel passes on", () => {
    const files = {
      "index.ts": `export * from "./tokens";`,
      "tokens.ts": `import * as base from "./base"; import raw from "./raw.json"; export const c = { ...base.reds, b: raw.red }, d = raw.red;`,
      "base.js": `export const reds = { a: require("./raw.json").red };`,
      "raw.json": { red: "#f00" },
    };
    expect(getRed(files)).toEqual(["d", "c.a", "c.b"]);
  });

  it("reads the last of very many spreads", () => {
    const members = Array.from({ length: 3000 }, (_, i) => `...other, a${i}: "#000"`).join();
    expect(getRed({ "tokens.ts": `export const c = { ${members}, last: "#f00" };` })).toEqual(["c.last"]);
  });

  it("ends on references that multiply or run very deep", () => {
    const chain = (count, link) =>
      Array.from({ length: count }, (_, i) => `const a${i + 1} = ${link(`a${i}`)};`).join("");
    expect(
      getRed({ "tokens.ts": `const a0 = "#f00"; ${chain(5000, (a) => a)} export const c = a5000, d = a0;` }),
    ).toEqual(["d"]);
    expect(
      getRed({
        "tokens.ts": `const a0 = x ? "a" : "b"; ${chain(60, (a) => `${a} + ${a}`)} export const c = a60;`,
      }),
    ).toEqual([]);
  });
});

describe("JSON", () => {
  it.each([
    [
      {
        color: {
          $type: "color",
          red: { $value: "#f00", $description: "#f00" },
          danger: { $value: "{color.red}" },
        },
      },
      ["color.red?", "color.danger?"],
    ],
    [
      { red: { value: "#f00" }, a: { value: "{b.value}" }, b: { value: "{red.value}" } },
      ["red?", "a?", "b?"],
    ],
    [{ global: { red: { value: "#f00" } }, brand: { a: { value: "{red}" } } }, ["global.red?", "brand.a?"]],
    [
      {
        a: { $value: { colorSpace: "srgb", components: [1, 0, 0] } },
        b: { $value: { hex: "#ff0000", alpha: 0.5 } },
      },
      ["a?"],
    ],
    [{ colors: { red: "#f00" }, a: "{b}", b: "{a}", c: "{absent}" }, ["colors.red?"]],
  ])("%j", (json, names) => expect(getRed({ "tokens.json": json })).toEqual(names));

  it("resolves a Korean alias in either Unicode form", () => {
    const json = { 빨강: { $value: "#f00" }, a: { $value: "{빨강}".normalize("NFD") } };
    expect(getRed({ "tokens.json": json })).toEqual(["빨강?", "a?"]);
  });

  it("resolves an alias into another file", () => {
    expect(
      getRed({ "a.tokens.json": { a: { $value: "{b}" } }, "b.tokens.json": { b: { $value: "#f00" } } }),
    ).toEqual(["a?", "b?"]);
  });
});

describe("CSS", () => {
  it.each([
    [
      `\uFEFF:root {\r\n  --a: #F00 /* red */;\r\n  --b: var(--a);\r\n  color: #f00 }`,
      ["var(--a)", "var(--b)?"],
    ],
    [
      `@theme { --a: #f00 } @layer base { :root { --b: 0 100% 50%; --c: 255 0 0 } }`,
      ["var(--a)", "hsl(var(--b))", "rgb(var(--c))"],
    ],
    [
      `:root { --a: #f00 } .dark { --a: #000; --b: #f00 } @media print { :root { --c: #f00 } }`,
      ["var(--a)?", "var(--b)?", "var(--c)?"],
    ],
  ])("%s", (css, names) => expect(getRed({ "tokens.css": css })).toEqual(names));
});

it("finds the conventional token files", () => {
  const found = [
    "constants/Colors.ts",
    "design/brand.tokens.json",
    "src/components/ui/colors.js",
    "src/styles/variables.css",
    "src/theme/index.ts",
    "tokens.json",
  ];
  const others = [
    "app/colors.tsx",
    "node_modules/theme/index.js",
    "src/api/tokens.ts",
    "src/theme/tokens.test.ts",
  ];
  const files = Object.fromEntries([...found, ...others].map((file) => [file, ""]));
  expect(findTokenFiles(createProject(files, { git: false }).root)).toEqual(found);
});

describe("colours", () => {
  it("normalises hex as culori does", () => {
    const hex = fc.stringMatching(/^#[\da-fA-F]{2,9}$/);
    fc.assert(
      fc.property(hex, (color) => void expect(normalizeColor(color)).toBe(formatHex8(color))),
      { seed: 1 },
    );
  });

  it("finds the colour that a full search by CIEDE2000 finds", () => {
    const opaque = fc.stringMatching(/^#[\da-f]{6}ff$/);
    const difference = differenceCiede2000();
    fc.assert(
      fc.property(fc.uniqueArray(opaque, { minLength: 40, maxLength: 60 }), opaque, (colors, target) => {
        const [nearest] = createNearestFinder(colors)(target);
        expect(difference(target, nearest)).toBe(
          Math.min(...colors.map((color) => difference(target, color))),
        );
      }),
      { seed: 1 },
    );
  });
});
