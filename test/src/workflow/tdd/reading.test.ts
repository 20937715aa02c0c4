import { describe, expect, it } from "vitest";
import { findMissingTopics, readClasses } from "../../../../src/workflow/tdd/note.ts";
import { getSuiteCommand, getTestCommands } from "../../../../src/workflow/tdd/test-commands.ts";
import { listTestTitles } from "../../../../src/workflow/tdd/test-syntax.ts";
import { createWorkflow } from "../ledger/support.ts";

describe("the note", () => {
  it.each([
    "# Past Failures\r\nnone\r\n# Library Docs\r\n## zod\r\nread\r\n# Antipatterns\r\nnone",
    "- Past failures: none\n- **Library docs:** zod\n- Anti-patterns:\n  - floats for money\n",
    "## 과거 실패\n없음\n## 라이브러리 문서\n읽음\n## 안티패턴\n없음\n".normalize("NFD"),
  ])("covers every topic in %j", (note) => {
    expect(findMissingTopics(note)).toEqual([]);
  });

  it("does not take headings alone for findings", () => {
    expect(findMissingTopics("# Note\n## Past failures\n## Library docs\n\n## Anti-patterns\n")).toHaveLength(
      3,
    );
  });

  it.each([
    "- P1: adds (two) numbers",
    "1. **P1** `adds (two) numbers` — a boundary",
    '[P1] sum > "adds (two) numbers"',
    "- adds (two) numbers: P1",
    "| adds (two) numbers | **P1** | a boundary |",
    "- P0: adds (two) numbers\n- P1: adds (two) numbers",
    "- P1: adds (two) numbers\n- DELETE: adds (two) numbers - twice",
  ])("classes a test in %j", (note) => {
    expect(readClasses(note)("adds (two) numbers")).toBe("P1");
  });

  it("does not class a test by a longer title, or by a class in its title", () => {
    const getClass = readClasses("- P0: adds numbers twice\n- P1: sends DELETE\n");
    expect(["adds numbers", "sends DELETE"].map(getClass)).toEqual([undefined, "P1"]);
  });
});

it("lists tests in every form, and nothing else", () => {
  const text = [
    'describe("group", () => { it("a", () => { /x/.test("no", 1); }); test.only(`b`, run); });',
    'it.each([1])("c %s", run); test.concurrent.each`a`("d", run); it.skipIf(slow)("e", run);',
    'it.todo("no"); test.describe("no", run); // it("no", run)',
  ].join("\n");
  expect(listTestTitles("a.test.tsx", text)).toEqual(["a", "b", "c %s", "d", "e"]);
});

describe("the test commands", () => {
  const project = createWorkflow();
  const FILE = "src/(tabs)/a.test.ts";

  it.each([
    [
      { scripts: { test: "vitest --config unit.ts --coverage" } },
      `vitest --config unit.ts '${FILE}' --watch=false --reporter=default`,
      "npm test",
    ],
    [
      { scripts: { test: "jest --watchAll" } },
      `jest --runTestsByPath '${FILE}' --reporters=default`,
      "jest --reporters=default",
    ],
    [
      { scripts: { test: "tsc && jest" }, devDependencies: { jest: "30" } },
      `jest --runTestsByPath '${FILE}' --reporters=default`,
      "npm test",
    ],
    [{ scripts: { test: "node --test" } }, "npm test", "npm test"],
  ])("for %j", (manifest, tests, suite) => {
    project.write({ "package.json": manifest });
    expect(getTestCommands(project.workspace(), [FILE])).toMatchObject([{ command: tests }]);
    expect(getSuiteCommand(project.workspace()).command).toBe(suite);
  });

  it("runs each package's tests in its own folder", () => {
    project.write({ "apps/a/package.json": { devDependencies: { vitest: "4" } } });
    expect(getTestCommands(project.workspace(), ["apps/a/a.test.ts"])).toMatchObject([
      { cwd: project.path("apps/a"), command: "vitest a.test.ts --watch=false --reporter=default" },
    ]);
  });
});
