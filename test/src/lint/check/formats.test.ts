import { expect, it } from "vitest";
import { formatAnnotations } from "../../../../src/lint/check/github.ts";
import { toSarif } from "../../../../src/lint/check/sarif.ts";

const results = [
  {
    filePath: "/app/src/a,b: 한#.ts",
    messages: [
      {
        ruleId: "guardlint/a",
        severity: 2,
        line: 1,
        column: 2,
        endLine: 1,
        endColumn: 5,
        message: "50%\r\n::stop-commands::x",
      },
      { ruleId: null, severity: 1, line: 2, column: 3, endLine: 4, endColumn: 1, message: "[a](b){0}" },
    ],
  },
];

it("keeps text in an annotation text", () => {
  expect(formatAnnotations(results, "/app")).toEqual([
    "::error file=src/a%2Cb%3A 한#.ts,line=1,endLine=1,col=2,endColumn=5,title=guardlint/a::50%25%0D%0A::stop-commands::x",
    "::warning file=src/a%2Cb%3A 한#.ts,line=2,endLine=4,title=guardlint::[a](b){0}",
  ]);
});

it("writes SARIF with relative addresses, and says when a check did not run", () => {
  const [run] = toSarif({ results, failures: ["No glossary"], notes: [] }, "/app", new Map()).runs;
  expect(run.invocations).toMatchObject([{ executionSuccessful: false }]);
  expect(run.results.map(({ ruleIndex }) => run.tool.driver.rules[ruleIndex].id)).toEqual([
    "guardlint/a",
    "guardlint/parse-error",
  ]);
  expect(run.results[1]).toMatchObject({ level: "warning", message: { text: "\\[a\\](b){{0}}" } });
  expect(run.results[0].locations[0].physicalLocation).toEqual({
    artifactLocation: { uri: "src/a%2Cb%3A%20%ED%95%9C%23.ts", uriBaseId: "%SRCROOT%" },
    region: { startLine: 1, startColumn: 2, endLine: 1, endColumn: 5 },
  });
});
