import { describe, expect, it } from "vitest";
import { resolveImport } from "../../../../src/project/typescript/resolve-import.ts";
import { getSpecifier } from "../../../../src/project/typescript/specifier.ts";
import { runInLintScope } from "../../../../src/project/scope.ts";
import { diskView, withPendingWrites } from "../../../../src/project/view.ts";
import { createProject } from "../../../support/project.ts";

const toEmptyFiles = (files) => Object.fromEntries(files.map((file) => [file, ""]));

describe("resolveImport", () => {
  const project = createProject(
    {
      "tsconfig.json": `\uFEFF{ /* shared */ "extends": ["expo/tsconfig.base", "./config/base", "./tsconfig.json"], }`,
      "config/base.json": {
        compilerOptions: {
          baseUrl: "..",
          paths: {
            "@/*": ["none/*", "src/*"],
            "@/kit/*": ["kit/*"],
            logger: ["src/a.ts"],
            dep: ["node_modules/dep"],
          },
        },
      },
      ...toEmptyFiles([
        "src/a.ts",
        "src/b/index.tsx",
        "src/c.ios.ts",
        "src/d.mts",
        "src/e.styles.js",
        "kit/a.ts",
        "node_modules/dep/index.js",
      ]),
    },
    { git: false },
  );

  it.each([
    ["./a", "src/a.ts"],
    ["./a.js", "src/a.ts"],
    ["./b/", "src/b/index.tsx"],
    ["./c", "src/c.ios.ts"],
    ["./d.mjs", "src/d.mts"],
    ["./e.styles", "src/e.styles.js"],
    ["@/a", "src/a.ts"],
    ["@/kit/a", "kit/a.ts"],
    ["logger", "src/a.ts"],
    ["src/b", "src/b/index.tsx"],
    ["dep", undefined],
    ["./absent", undefined],
  ])("%s", (specifier, file) => {
    expect(resolveImport(project.path("src/main.ts"), specifier)).toBe(file && project.path(file));
  });
});

describe("resolveImport in a monorepo", () => {
  const project = createProject(
    {
      "tsconfig.json": {
        compilerOptions: {
          composite: true,
          outDir: "dist",
          preserveSymlinks: true,
          paths: { "@/*": 5, "*/*/*": "x" },
        },
      },
      "apps/web/package.json": { imports: { "#lib/*": "./lib/*.ts" } },
      "packages/ui/package.json": {
        exports: { ".": { types: "./index.d.ts", default: "./index.js" }, "./*": "./src/*.ts" },
      },
      "packages/db/package.json": { main: "src/index.ts" },
      "node_modules/dep/package.json": { main: "index.js" },
      ...toEmptyFiles([
        "apps/web/lib/a.ts",
        "apps/web/raw.json",
        "packages/ui/index.d.ts",
        "packages/ui/index.js",
        "packages/ui/src/button.ts",
        "packages/db/src/index.ts",
        "node_modules/dep/index.js",
      ]),
    },
    { git: false },
  );
  project.link("@acme/ui", project.path("packages/ui"));
  project.link("db", project.path("packages/db"));
  const resolve = (specifier) => resolveImport(project.path("apps/web/main.ts"), specifier);

  it.each([
    ["@acme/ui", "packages/ui/index.js"],
    ["@acme/ui/button", "packages/ui/src/button.ts"],
    ["db", "packages/db/src/index.ts"],
    ["#lib/a", "apps/web/lib/a.ts"],
    ["./raw", "apps/web/raw.json"],
    ["@/a", undefined],
    ["dep", undefined],
    ["node:fs", undefined],
  ])("%s", (specifier, file) => expect(resolve(specifier)).toBe(file && project.path(file)));

  it("finds a workspace's file that is about to be written", () => {
    const file = project.path("packages/ui/src/new/card.ts");
    const view = withPendingWrites(diskView, new Map([[file, ""]]));
    expect(runInLintScope({ view }, () => resolve("@acme/ui/new/card"))).toBe(file);
  });
});

describe("getSpecifier", () => {
  const alias = (paths) => ({ "tsconfig.json": { compilerOptions: { paths } } });
  const AT = alias({ "@/*": ["./src/*"] });

  it.each([
    ["../theme", {}, "src/theme/index.ts", []],
    ["../theme/index", { "src/theme.ts": "" }, "src/theme/index.ts", []],
    ["./tokens", AT, "src/ui/tokens.ts", []],
    ["@/tokens", AT, "src/tokens.ts", ["./b", "react"]],
    ["../tokens", AT, "src/tokens.ts", ["../b"]],
    ["@/tokens", AT, "src/tokens.ts", ["../b", "@/c"]],
    ["~/src/tokens", alias({ "@/*": ["./src/*"], "~/*": ["./*"] }), "src/tokens.ts", ["~/src/b"]],
    ["@tokens", alias({ "@tokens": ["./src/tokens.ts"] }), "src/tokens.ts", []],
    [
      "@/tokens",
      { "tsconfig.json": { references: [] }, "tsconfig.app.json": AT["tsconfig.json"] },
      "src/tokens.ts",
      [],
    ],
    [
      "../theme/index.js",
      { "tsconfig.json": { compilerOptions: { module: "NodeNext" } } },
      "src/theme/index.ts",
      [],
    ],
    ["../tokens.ts", {}, "src/tokens.ts", ["./b.ts"]],
    ["../tokens.js", {}, "src/tokens.js", []],
    ["../tokens", {}, "src/tokens.js", ["./b"]],
  ])("%s, given %j, for %s beside %j", (specifier, files, target, existing) => {
    const project = createProject({ ...files, [target]: "" }, { git: false });
    expect(getSpecifier(project.path("src/ui/a.js"), project.path(target), existing)).toBe(specifier);
  });
});
