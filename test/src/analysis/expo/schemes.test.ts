import { expect, it } from "vitest";
import { findExpoSchemes } from "../../../../src/analysis/expo/schemes.ts";
import { createProject } from "../../../support/project.ts";

it.each([
  [{}, []],
  [{ "app.json": { name: "bare" } }, []],
  [{ "app.json": '\uFEFF{\r\n// The app\r\n"expo": { "scheme": "MyApp", },\r\n}' }, ["myapp"]],
  [
    { "app.json": { expo: { scheme: ["a", 1, ""], ios: { scheme: "b" }, android: { scheme: ["a", "c"] } } } },
    ["a", "b", "c"],
  ],
  [{ "app.config.js": `module.exports = { expo: { scheme: "a" } };` }, ["a"]],
  [
    {
      "app.config.ts": `const config: ExpoConfig = { scheme: process.env.SCHEME ?? "a" }; export default config;`,
    },
    ["a"],
  ],
  [
    {
      "app.json": { scheme: "a" },
      "app.config.ts": `export default ({ config }) => ({ ...config, scheme: dev ? "b" : "c" });`,
    },
    ["a", "b", "c"],
  ],
  [
    {
      "app.config.js": `function getScheme() { if (dev) { return "a"; } return "b"; }
        export default function () { const scheme = getScheme(); return withPlugin({ scheme }); }`,
    },
    ["a", "b"],
  ],
  [
    {
      "app.config.js": `throw 1; export default { scheme: process.env.SCHEME, android: { intentFilters: [{ scheme: "https" }] } };`,
    },
    [],
  ],
])("%j", (files, schemes) => {
  expect(findExpoSchemes(createProject(files, { git: false }).root)).toEqual(schemes);
});
