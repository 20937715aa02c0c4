import { createRequire } from "node:module";
import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { BUNDLED_COMPILER, getTsMorph } from "../../../../src/project/typescript/loader.ts";

const require = createRequire(import.meta.url);

it("knows which release of TypeScript ts-morph ships", () => {
  const compiler = readFileSync(require.resolve("@ts-morph/common/dist/typescript.js"), "utf8");
  expect(/versionMajorMinor = "(.+)"/.exec(compiler)[1]).toBe(BUNDLED_COMPILER);
});

it("gives ts-morph the compiler that the parser uses", () => {
  expect(getTsMorph().ts.createSourceFile).toBe(require("typescript").createSourceFile);
});
