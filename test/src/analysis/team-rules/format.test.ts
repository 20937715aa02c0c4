import { expect, it } from "vitest";
import { parseRule } from "../../../../src/analysis/team-rules/format/parse.ts";
import { proveTextRule } from "../../../../src/analysis/team-rules/judge-text.ts";
import { catchFault, describeFault, isFault } from "../../../../src/analysis/team-rules/rule.ts";
import { ruleFile } from "./support.ts";

const parse = (text) => parseRule("a.md", text);

it.each([
  ["code: f({ a: $_ }) # why", { kind: "code", patterns: ["f({ a: $_ })"], level: "block" }],
  ["code: |\n  if (a) {\n    b()\n  }\nLevel: Warn", { patterns: ["if (a) {\n  b()\n}"], level: "warn" }],
  ["code:\n  - a($X, $Y)\n  # note\n  - 'b: 1'\n  - <c />", { patterns: ["a($X, $Y)", "b: 1", "<c />"] }],
  ["code:\n- a\n- |\n  b\nfix: [a]", { patterns: ["a", "b"], fix: "[a]" }],
  ['code: "a" + $B', { patterns: ['"a" + $B'] }],
  ["imports: @acme/ui", { patterns: ["@acme/ui"] }],
  ['create: [**/*.{js,jsx}, "!a.js", src\\old\\**]', { patterns: ["**/*.{js,jsx}", "!a.js", "src/old/**"] }],
  ["edit:\n  [\n    a, # one\n    'b',\n  ]", { patterns: ["a", "b"] }],
  ["text: [가-힣]", { patterns: ["[가-힣]"] }],
  ["code: f($A)\nwhere: { A: [A-Z\\d] }", { where: { A: ["[A-Z\\d]"] } }],
  ["imports: [lodash-es]", { patterns: ["lodash-es"] }],
  ["text: [a-z]+[0-9]", { patterns: ["[a-z]+[0-9]"] }],
  ['text: "\\bany\\d"', { patterns: ["\\bany\\d"] }],
  ["text: 'it''s # not a comment'", { patterns: ["it's # not a comment"] }],
  [
    "command: git commit -m $MSG\nwhereNot: { MSG: '^(feat|fix)(\\(.+\\))?: ' }\nscripts: true",
    { whereNot: { MSG: ["^(feat|fix)(\\(.+\\))?: "] }, scripts: true },
  ],
  [
    "code: f($A, $B)\nwhere:\n  A: ^a{1,2}$\n  $B:\n    - b\n    - c",
    { where: { A: ["^a{1,2}$"], B: ["b", "c"] } },
  ],
  [
    "changes: src/**\nwith: .changeset/*.md",
    { kind: "with", patterns: ["src/**"], with: [".changeset/*.md"] },
  ],
  ["changes: src/**\nrun: pnpm typecheck", { kind: "run", run: ["pnpm typecheck"], before: "stop" }],
])("reads %j", (frontMatter, expected) => {
  expect(parse(ruleFile(frontMatter, "a", "b"))).toMatchObject(expected);
});

it("reads CRLF, a BOM, a title and Korean prose like any other file", () => {
  const text = ruleFile(
    "code: a()\nfiles: src/**",
    ['file="src/한 글.ts"', "a()"],
    "b()",
    "# 제목\n\n쓰지\n마세요.\n\n이유.",
  );
  const rule = parse(text);
  expect(rule).toMatchObject({
    message: "쓰지 마세요.",
    examples: [{ file: "src/한 글.ts", isCorrect: false }, {}],
  });
  expect(parse(`\uFEFF${text.replaceAll("\n", "\r\n").normalize("NFD")}`)).toEqual(rule);
});

it.each([
  ["No front matter", "1: It must start with front matter"],
  ["---\ncode: a\n", "1: Its front matter has no closing"],
  [ruleFile("code: a\nfiels: b", "a", "b"), "3: `fiels` is an unknown key"],
  [ruleFile("level: warn", "a", "b"), "1: It needs one of these keys"],
  [ruleFile("code: a\ntext: b", "a", "b"), "3: A rule has one kind"],
  [ruleFile("code: a\ncode: b", "a", "b"), "3: `code` stands twice"],
  [ruleFile("edit: a\nfiles: b", "a", "b"), "3: `files` does not go with `edit`"],
  [ruleFile("changes: a", "a", "b"), "2: `changes` needs either"],
  [ruleFile("code:", "a", "b"), "2: `code` is empty"],
  [ruleFile("code: a\nlevel: error", "a", "b"), "3: `level` is `error`"],
  [ruleFile("code: foo(", "a", "b"), "2: The pattern `foo(` does not parse"],
  [ruleFile("code: a\ninside: if (", "a", "b"), "3: The pattern `if (` does not parse"],
  [ruleFile("selector: A[", "a", "b"), "2: The selector `A[` does not parse"],
  [ruleFile("text: a(", "a", "b"), "2: Invalid regular expression"],
  [ruleFile("code: f($A)\nwhere: { A: '[' }", "a", "b"), "3: Invalid regular expression"],
  [
    ruleFile("code: f($A)\nwhere: { B: b }", "a", "b"),
    "3: The where names the metavariable $B, which nothing binds",
  ],
  [
    ruleFile("code: [f($A), g()]\nfix: h($A)", "a", "b"),
    "3: The fix names the metavariable $A, which not every",
  ],
  [ruleFile("code: a", "a", "b", "No $X."), "5: The message names the metavariable $X"],
  [ruleFile("code: a", "a", "b", ""), "3: It has no message"],
  [
    "---\ncode: a\n---\nNo.\n```ts incorrect\na\n```\n",
    "4: It needs an example in a fence that is marked `correct`",
  ],
  [ruleFile("code: a", "c", "b"), "7: The rule misses this incorrect example"],
  [ruleFile("code: a", "a", "a"), "11: The rule reports this correct example"],
  [ruleFile("code: a", "a(", "b"), "7: This example does not parse"],
  [
    ruleFile("code: a\nfiles: src/**", "a", ["file=src/a.ts", "b"]),
    "8: The rule has `files`, so this example needs a path",
  ],
  [ruleFile("code: a", ["path=a.ts", "a"], "b"), "7: An example's mark may be followed by"],
])("names the line and the cause in %j", (text, expected) => {
  const rule = catchFault("a.md", () => parse(text));
  const faults = isFault(rule) ? [rule] : proveTextRule(rule, "/app");
  expect(faults.map(describeFault)).toEqual([expect.stringContaining(`a.md:${expected}`)]);
});
