import { describe, expect, it } from "vitest";
import { lintWithRule, readCases } from "../support/lint.ts";
import { mark, unmark } from "../support/marked.ts";
import { createProject } from "../support/project.ts";

const app = createProject(
  {
    "app.json": { expo: { scheme: "myapp" } },
    "tsconfig.json": { compilerOptions: { paths: { "@/*": ["./src/*"] } } },
    "src/kit/index.ts": `export * from "./loop"; export * from "./native"; export * as Expo from "expo-linking";`,
    "src/kit/loop.ts": `export * from "./index"; export * from "react";`,
    "src/kit/native.ts": `import * as RN from "react-native";
      export { Linking, Linking as Links } from "react-native";
      export { openURL as open, createURL as link, useURL } from "expo-linking";
      export { useURL as useDeepLink, addEventListener as listen, openURL as openLink } from "expo-linking";
      export const { getInitialURL } = RN.Linking;
      export default RN.Linking;`,
    "src/all.js": `module.exports = require("react-native");`,
    "src/urls.ts": `export const SCHEME = "myapp";
      export const urls = { home: \`\${SCHEME}://home\`, help: "https://example.com" } as const;
      export function toOrder(id) { return SCHEME + "://orders/" + id; }`,
    "src/own.ts": `export const Linking = { getInitialURL() {} }; export function openURL(url) {}`,
  },
  { git: false },
);

const RN = `import { Linking } from "react-native";`;
const EXPO = `import * as Linking from "expo-linking";`;
const lint = (code, options, { file = "src/Home.tsx", project = app } = {}) =>
  lintWithRule(project, "no-manual-deep-link", file, code, options);
const remark = (marked, options) => mark(unmark(marked), lint(unmark(marked), options));

it.each(readCases("rules.jsonl").filter(({ rule }) => rule === "deep-link"))(
  "$why",
  ({ code, filename, expect: count }) => {
    const ruleIds = lint(code, undefined, { file: filename }).map(({ ruleId }) => ruleId);
    expect(ruleIds).toEqual(Array(count).fill("guardlint/no-manual-deep-link"));
  },
);

describe("bindings", () => {
  it.each([
    `import * as RN from "react-native"; «RN.Linking["openURL"]("myapp://a")»; «RN?.Linking!.getInitialURL»?.();`,
    `import RN from "react-native"; const { Linking: { openURL } } = RN; «openURL("myapp://a")»;`,
    `import Linking from "react-native/Libraries/Linking/Linking"; «Linking.getInitialURL»();`,
    `import Linking = require("expo-linking"); «Linking.useLinkingURL»(); «Linking.parseInitialURLAsync»();`,
    `«require("react-native").Linking.openURL("myapp://a")»;`,
    `const { Linking } = await import("react-native"); «(await import("expo-linking")).useURL»(); «Linking.getInitialURL»();`,
    `import("expo-linking").then(({ openURL }) => «openURL("myapp://a")»);`,
    `let L; try { L = require("expo-linking"); } catch {} «L.getLinkingURL»();`,
    `${RN} const open = Linking.openURL.bind(Linking), api = { L: Linking as any }; «open("myapp://a")»; «api.L.getInitialURL»();`,
    `${RN} function f(Linking) { Linking.getInitialURL(); } const a = b, b = a; a.getInitialURL();`,
    `${RN} let a = "myapp://a", b = a; a = "https://a"; if (web) { b = "https://a"; } «Linking.openURL(b)»;`,
    `${RN} let url = "myapp://a"; url = "https://example.com"; Linking.openURL(url);`,
    `${RN} Linking.canOpenURL("myapp://a"); Linking.removeAllListeners("url"); Linking.openURL();`,
    `import { AppState } from "react-native"; import { openURL } from "other"; AppState.addEventListener("url"); openURL("myapp://a");`,
  ])("%s", (marked) => expect(remark(marked)).toBe(marked));
});

describe("barrels", () => {
  it.each([
    `import { Linking } from "./kit"; «Linking.openURL("myapp://a")»; Linking.openURL("https://example.com");`,
    `import { Links, Expo } from "@/kit"; «Links.addEventListener»("url", f); «Expo.useURL»();`,
    `import { open, useURL, getInitialURL } from "@/kit/index.js"; «open("myapp://a")»; «useURL»(); «getInitialURL»();`,
    `import * as kit from "./kit"; «kit.Linking.openURL(kit.link("a"))»;`,
    `import { useDeepLink } from "./kit"; «useDeepLink»();`,
    `import { listen } from "./kit"; «listen»("url", f);`,
    `import { openLink } from "./kit"; import { urls } from "./urls"; «openLink(urls.home)»; openLink(urls.help);`,
    `import L from "./kit/native"; «L.getInitialURL»();`,
    `const { Linking } = require("./all"); «Linking.getInitialURL»();`,
    `import { Linking, openURL } from "./own"; Linking.getInitialURL(); openURL("myapp://a");`,
  ])("%s", (marked) => expect(remark(marked)).toBe(marked));
});

describe("URLs", () => {
  const PRELUDE = `${EXPO} import Constants from "expo-constants"; import { SCHEME, urls, toOrder } from "@/urls";
    const BASE = "myapp://", local = { a: BASE + "a" }, build = (id) => \`myapp://\${id}\`; enum Links { A = "myapp://a" }`;
  const judge = (url) =>
    lint(`${PRELUDE} Linking.openURL(${url});`, { checkDynamicUrls: true }).map(({ messageId }) => messageId);

  it.each([
    `"MyApp://a"`,
    `"myapp:a"`,
    "`${BASE}orders/${id}`",
    "`${SCHEME}://a`",
    "`${Constants.expoConfig?.scheme}://a`",
    "local.a",
    "local[key]",
    "[BASE][0].concat(id)",
    "Links.A",
    "urls.home",
    "build(1)",
    "toOrder(1)",
    `on ? "https://example.com" : "myapp://a"`,
    `given ?? "myapp://a"`,
    `Platform.select({ ios: "myapp://a", android: other })`,
    `new URL("myapp://a").toString()`,
    `Linking.createURL("a") + "?b"`,
  ])("%s is the app's own", (url) => expect(judge(url)).toEqual(["ownScheme"]));

  it.each([
    `"myapp2://a"`,
    `"otherapp://myapp://"`,
    `"app-settings:"`,
    `"tel:" + number`,
    "`https://${host}`",
    "urls.help",
  ])("%s leads elsewhere", (url) => expect(judge(url)).toEqual([]));

  it.each(["url", "props.url", "`${scheme}://a`", "`my${rest}`", `on ? url : "tel:1"`, "...list"])(
    "%s is dynamic",
    (url) => {
      expect(judge(url)).toEqual(["dynamicUrl"]);
      expect(lint(`${RN} Linking.openURL(${url});`)).toEqual([]);
    },
  );

  it.each([
    [`"myapp://orders/42"`, `router.push("/orders/42")`],
    ["`myapp:///orders/${id}`", `router.push("/orders/…")`],
  ])("names the route of %s", (url, part) =>
    expect(lint(`${RN} Linking.openURL(${url});`)[0].message).toContain(part),
  );
});

describe("places", () => {
  const code = `${RN} Linking.getInitialURL(); Linking.openURL(url); Linking.openURL("myapp://a");`;
  const options = { allowIn: ["src/links/**"], checkDynamicUrls: true };

  it.each([
    ["src/Home.tsx", ["inboundLink", "dynamicUrl", "ownScheme"]],
    ["src/links/sso.ts", ["ownScheme"]],
    ["app/+native-intent.ts", ["dynamicUrl", "ownScheme"]],
    ["src/Home.test.tsx", []],
  ])("%s", (file, ids) =>
    expect(lint(code, options, { file }).map(({ messageId }) => messageId)).toEqual(ids),
  );

  it("names the allowed files", () =>
    expect(lint(code, options)[0].message).toContain("handle it in src/links/**."));

  it("accepts React Navigation's own config", () => {
    const marked = `${RN} const handlers = { subscribe() { «Linking.addEventListener»("url", f); } };
      const linking = { prefixes, getInitialURL: () => Linking.getInitialURL(), subscribe(f) { Linking.addEventListener("url", f); } };`;
    expect(remark(marked)).toBe(marked);
  });
});

describe("schemes", () => {
  const code = `${RN} Linking.openURL("myapp://a");`;

  it.each([["shop"], [["Shop://"]]])("%j replaces the app's", (schemes) => {
    const marked = `${code} «Linking.openURL("shop://a")»;`;
    expect(remark(marked, { schemes })).toBe(marked);
  });

  it("come from the file's own app, and follow a change", () => {
    const project = createProject({
      "a/package.json": {},
      "a/app.json": { scheme: "myapp" },
      "b/package.json": {},
    });
    expect(lint(code, undefined, { project, file: "a/x.ts" })).toHaveLength(1);
    expect(lint(code, undefined, { project, file: "b/x.ts" })).toEqual([]);
    project.write({ "a/app.json": { scheme: "renamed" } });
    expect(lint(code, undefined, { project, file: "a/x.ts" })).toEqual([]);
  });

  it("names a damaged app.json", () => {
    const project = createProject({ "app.json": "{" }, { git: false });
    expect(lint(code, undefined, { project })).toMatchObject([
      { messageId: "couldNotCheck", message: expect.stringContaining("app.json is not valid JSON") },
    ]);
  });
});
