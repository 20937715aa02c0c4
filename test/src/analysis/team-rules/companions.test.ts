import { expect, test } from "vitest";
import { parseRule } from "../../../../src/analysis/team-rules/format/parse.ts";
import { judgeChange } from "../../../../src/analysis/team-rules/judge-paths.ts";
import { ruleFile } from "./support.ts";

const STATUSES = { "+": "added", "~": "modified", "-": "deleted" };
const parse = (frontMatter) => parseRule(".guardlint/rules/a.md", ruleFile(frontMatter, "a", "b"));

/** What the change lacks. Each of its paths starts with a sign of `STATUSES`. */
function listMissing(frontMatter, paths) {
  const change = paths.split(" ").map((path) => ({ path: path.slice(1), status: STATUSES[path[0]] }));
  return judgeChange({ ...parse(frontMatter), examples: [] }, change).map(
    ({ message }) => message.split("none to ")[1],
  );
}

const OWN_TEST = "changes: src/$$$DIR/$NAME.ts\nwith: src/$$$DIR/$NAME.test.ts";
const NEW_SCHEMA = "create: db/*-schema.ts\nwith: db/index.ts";

test.each([
  [OWN_TEST, "~src/a.ts ~src/a.test.ts", []],
  [OWN_TEST, "~src/a.ts +src/x/y/b.ts ~src/b.test.ts", ["src/a.test.ts.", "src/x/y/b.test.ts."]],
  [OWN_TEST, "~src/(tabs)/[id].ts ~src/(tabs)/[id].test.ts", []],
  [OWN_TEST, "~src/[id].ts ~src/i.test.ts", ["src/[id].test.ts."]],
  [OWN_TEST, `~src/주문.ts ~${"src/주문.test.ts".normalize("NFD")}`, []],
  [OWN_TEST, "~src/a.test.ts -src/b.ts", []],
  [
    "changes: packages/$P/src/**\nwith: packages/$P/CHANGELOG.md",
    "~packages/a/src/x/y.ts ~packages/b/CHANGELOG.md",
    ["packages/a/CHANGELOG.md."],
  ],
  ["changes: en/$FILE\nwith: [ko/$FILE, ja/$FILE]", "~en/a.json ~ko/a.json ~ja/b.json", ["ja/a.json."]],
  ["changes: routes/$postId.tsx\nwith: a.md", "~routes/other.tsx", []],
  [NEW_SCHEMA, "+db/a-schema.ts", ["db/index.ts."]],
  [NEW_SCHEMA, "+db/a-schema.ts ~db/index.ts", []],
  [NEW_SCHEMA, "~db/a-schema.ts -db/b-schema.ts", []],
])("%j on %s", (frontMatter, paths, missing) => expect(listMissing(frontMatter, paths)).toEqual(missing));

test("a name that nothing binds is a mistake", () => {
  expect(() => parse("changes: src/**\nwith: test/$NAME.ts")).toThrow("names the metavariable $NAME");
});
