import { describe, expect, it } from "vitest";
import { createProject } from "../../../support/project.ts";
import { find } from "./support.ts";

describe("imports", () => {
  const { root } = createProject({
    "pnpm-workspace.yaml": "packages:\n  - apps/*\n",
    "tsconfig.json": { compilerOptions: { paths: { "@/*": ["./src/*"] } } },
    "apps/web/package.json": { name: "@acme/web", main: "dist/index.js" },
    "src/db/index.ts": "",
    "src/db/client.ts": "",
  });
  const found = (frontMatter, code) =>
    find(frontMatter, code, { root, file: "src/ui/a.tsx" }).map((each) => each.found);

  it.each([
    "import a from 'moment'",
    "import 'moment'",
    "export { a } from 'moment'",
    "export * as a from 'moment'",
    "require('moment')",
    "await import('moment')",
    "import a = require('moment')",
    "type A = import('moment').A",
  ])("reports %s", (code) => expect(found("imports: moment", code)).toEqual(["'moment'"]));

  it.each([
    ["@acme/ui", "@acme/ui", "@acme/ui/button"],
    ["lodash/*", "lodash/get", "lodash-es/get"],
    ["node:*", "fs", "fs-extra"],
    ['[fs, "!node:*"]', "fs", "node:fs"],
    ["node:*", "node:fs/promises", "nodemailer/lib"],
    ["'*.css'", "../theme/a.css", "./a.scss"],
    ["src/db/", "@/db/client", "@/dbx"],
    ["./src/db/**", "@/db/client", "@/ui/b"],
    ["../../**", "../../../x", "../x"],
    ["src/db/**", "@/db/client", "@/dbx"],
    ["src/db/**", "../db/not-yet", "./db/a"],
    ["src/db/*.ts", "@/db/not-yet", "@/ui/b"],
    ["src/db", "../db/index.js", "../db/client"],
    ['[src/db/**, "!src/db/index.ts"]', "../db/client", "@/db"],
    ["apps/**", "@acme/web", "@acme/other"],
    ["apps/*/src/**", "@acme/web/src/a", "web/src/a"],
  ])("%s takes in %s and not %s", (glob, taken, left) => {
    expect(found(`imports: ${glob}`, `import "${taken}"; import "${left}";`)).toEqual([`"${taken}"`]);
  });

  it("narrows to names, however they are taken", () => {
    const code = `import R, { useMemo as m, useRef } from "react"; import * as N from "react";
      R.useMemo(); N.useRef(); const { useMemo } = require("react"); export { useMemo as x } from "react";`;
    expect(found("imports: react\nnames: useMemo", code)).toEqual([
      "useMemo as m",
      "R.useMemo",
      "useMemo",
      "useMemo as x",
    ]);
  });

  it("can allow types", () => {
    const code = "import type A from 'orm'; import { type B } from 'orm'; import { type C, D } from \"orm\";";
    expect(found("imports: orm\nallowTypes: true", code)).toEqual(['"orm"']);
  });

  it("`from` follows another way to the same file", () => {
    expect(found("code: db.$_\nfrom: '@/db/client'", "import { db } from '../db/client'; db.a")).toEqual([
      "db.a",
    ]);
  });
});

describe("text", () => {
  it.each([
    ["text: (?i)^drop table", "SELECT 1;\r\nDROP TABLE a;\r\n", ["DROP TABLE"]],
    ["text: a\\nb$", "x\r\na\r\nb\r\n", ["a\r\nb"]],
    ["text: /drop table/i", "DROP TABLE a;", ["DROP TABLE"]],
    ["text: /api/", "api /api/", ["/api/"]],
    ["text: #[0-9a-f]{6}", "a { color: #ff0000 }", ["#ff0000"]],
    ["text: 대기열", "새 대기열 끝".normalize("NFD"), ["대기열".normalize("NFD")]],
    ["text: '\\A(?!\"use )'", 'a\n"use client"', [""]],
    ["text: '\\A(?!\"use )'", '"use client"\na', []],
    ["text: a\nfiles: [src, '!**/*.tsx']", "a", []],
    ["text: a\nfiles: ./src/", "a", ["a"]],
    ["text: a\nfiles: '*.tsx'", "a", []],
  ])("%j in %j", (frontMatter, text, expected) => {
    expect(find(frontMatter, text).map(({ found }) => found)).toEqual(expected);
  });

  it("leaves the rules' own examples alone", () => {
    expect(find("text: a", "a", { file: ".guardlint/rules/b.md" })).toEqual([]);
  });
});

it.each(["text: (a+)+$", "code: f($S)\nwhere: { S: (a+)+$ }", "selector: Literal[value=/(a+)+$/]"])(
  "%j is stopped when it backtracks",
  (frontMatter) => {
    expect(() => find(frontMatter, `f("${"a".repeat(60)}b")`)).toThrow(/a\.md was stopped after 1 s/);
  },
);
