import { describe, expect, it } from "vitest";
import rule from "../../rules/no-rejected-import.ts";
import { runInLintScope } from "../../src/project/scope.ts";
import { diskView, withPendingWrites } from "../../src/project/view.ts";
import { lintWithRule, ruleTester } from "../support/lint.ts";
import { createProject } from "../support/project.ts";

const STORE = ".agent-memory/memory.json";
const toStore = (...entries) => ({
  version: 1,
  next_id: entries.length + 1,
  entries: entries.map((entry, index) => ({ id: index + 1, type: "decision", ...entry })),
});
const POSTGRES = { text: "Postgres, not SQLite", reason: "many writers", bans: ["better-sqlite3"] };
const OTHERS = {
  text: "Not these",
  bans: ["lodash/fp", "@mui/*", "@expo/ui", "node:sqlite", "child_process", "chart.js"],
};

const project = createProject({ [STORE]: toStore(POSTGRES, OTHERS), "apps/api/package.json": "{}" });
const filename = project.path("apps/api/src/db.ts");

/** The report covers what stands between « and ». */
function invalid(marked, error) {
  const range = { line: 1, column: marked.indexOf("«") + 1, endLine: 1, endColumn: marked.indexOf("»") };
  return { code: marked.replace(/[«»]/g, ""), filename, errors: [{ ...error, ...range }] };
}

ruleTester.run("no-rejected-import", rule, {
  valid: [
    ...[
      "better-sqlite3-helper",
      "@types/better-sqlite3",
      "./better-sqlite3",
      "@/db/better-sqlite3",
      "/better-sqlite3",
    ],
    ...["drizzle-orm/better-sqlite3", "lodash", "lodash/fpx", "@mui-x/a", "@expo/uix", "sqlite", "chart", ""],
  ]
    .map((name) => `import x from "${name}";`)
    .concat([
      'const name = "better-sqlite3"; // import "better-sqlite3"',
      'log("better-sqlite3"); require.resolve("better-sqlite3"); vi.mock("better-sqlite3");',
      'function load(require) { return require("better-sqlite3"); }',
      'const require = (name) => name; require("better-sqlite3");',
      'import(`better-sqlite3${suffix}`); import("better-sqlite3" + suffix); require(); require(1); export { x };const x = 1;',
    ])
    .map((code) => ({ code, filename })),
  invalid: [
    ...[
      'import Database from «"better-sqlite3"»;',
      'import «"better-sqlite3"»;',
      'import «"\\x62etter-sqlite3"»;',
      'import type { Database } from «"better-sqlite3"»;',
      'import * as util from «"better-sqlite3/lib/util.js"»;',
      'import Database from «"npm:better-sqlite3@12"»;',
      'import url from «"better-sqlite3?url"»;',
      'export * from «"better-sqlite3"»;',
      'export { default } from «"better-sqlite3"»;',
      'import Database = require(«"better-sqlite3"»);',
      'type Database = typeof import(«"better-sqlite3"»);',
      "await import(«`better-sqlite3`»);",
      "await import(«`better-sqlite3/lib/${name}`»);",
      'await import(«"better-sqlite3" as string»);',
      'require(«"better-sqlite3"»);',
      'require(«"better-sqlite3/lib/" + name»);',
      'declare const require: any; require(«"better-sqlite3"»);',
      'declare function require(id: string): any; require(«"better-sqlite3"»);',
      'const load = createRequire(import.meta.url); () => load(«"better-sqlite3"»);',
      'module.createRequire(import.meta.url)(«"better-sqlite3"»);',
      'jest.requireActual(«"better-sqlite3"»);',
    ].map((code) =>
      invalid(code, {
        messageId: "rejectedWithReason",
        data: { name: "better-sqlite3", text: POSTGRES.text, reason: POSTGRES.reason },
      }),
    ),
    ...[
      ["lodash/fp/map", "lodash/fp"],
      ["lodash/fp.js", "lodash/fp"],
      ["@mui/material/Button", "@mui/*"],
      ["@expo/ui/swift-ui", "@expo/ui"],
      ["node:sqlite", "node:sqlite"],
      ["node:child_process", "child_process"],
      ["chart.js/auto", "chart.js"],
    ].map(([specifier, name]) =>
      invalid(`import x from «"${specifier}"»;`, {
        messageId: "rejected",
        data: { name, text: OTHERS.text },
      }),
    ),
  ],
});

describe("the store", () => {
  const lint = (target) =>
    lintWithRule(target, "no-rejected-import", "src/db.js", 'import "better-sqlite3";').map(
      ({ messageId }) => messageId,
    );

  it("is followed as it comes, changes and breaks", () => {
    const fresh = createProject();
    expect(lint(fresh)).toEqual([]);
    fresh.write({ [STORE]: `\uFEFF${JSON.stringify(toStore(POSTGRES))}\r\n` });
    expect(lint(fresh)).toEqual(["rejectedWithReason"]);
    fresh.write({ [STORE]: toStore() });
    expect(lint(fresh)).toEqual([]);
    fresh.write({ [STORE]: "{" });
    expect(lint(fresh)).toEqual(["couldNotCheck"]);
  });

  it("is read as the lint scope sees it", () => {
    const view = withPendingWrites(diskView, new Map([[project.path(STORE), null]]));
    expect(runInLintScope({ view }, () => lint(project))).toEqual([]);
    expect(lint(project)).toEqual(["rejectedWithReason"]);
  });
});
