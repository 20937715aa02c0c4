import fc from "fast-check";
import { parse as parseYaml } from "yaml";
import { describe, expect, it } from "vitest";
import {
  addElement,
  addProperty,
  parseObject,
  readLooseJson,
  removeValue,
} from "../../../src/project/edit/json.ts";
import { getFormat, listJobs, toCommands } from "../../../src/setup/push/lefthook-config.ts";

describe("JSON with comments", () => {
  it.each([
    ["one line", '{"a": [1]}', '{"a": [1, {"b":2}]}'],
    ["tabs", '{\n\t"a": [\n\t\t1\n\t]\n}', '{\n\t"a": [\n\t\t1,\n\t\t{\n\t\t\t"b": 2\n\t\t}\n\t]\n}'],
    [
      "a comment after the last item",
      '{\n  "a": [\n    1 // one\n  ]\n}',
      '{\n  "a": [\n    1, // one\n    {\n      "b": 2\n    }\n  ]\n}',
    ],
    [
      "only a comment",
      '{\n  "a": [\n    // none\n  ]\n}',
      '{\n  "a": [\n    // none\n    {\n      "b": 2\n    }\n  ]\n}',
    ],
    ["a key that is given twice", '{"a": [0], "a": [1]}', '{"a": [0], "a": [1, {"b":2}]}'],
  ])("appends and removes with %s", (_name, before, after) => {
    expect(addElement(before, ["a"], { b: 2 })).toBe(after);
    expect(removeValue(after, ["a", readLooseJson(after).a.length - 1])).toBe(before);
  });

  it.each([
    ['{ "a": 1, }', /not valid JSON \(line 1/],
    ["[]", /does not hold a JSON object/],
    ['{ "hooks": [] }', /"hooks" is not an object/],
    ['{ "hooks": { "Stop": "x" } }', /"hooks.Stop" is not an array/],
  ])("refuses %s", (text, message) => {
    expect(() => addElement(text, ["hooks", "Stop"], 1)).toThrow(message);
  });

  it("adds only the new key, and removing it restores every byte, however the file is laid out", () => {
    const gap = fc.constantFrom(
      "",
      " ",
      "\n",
      "\n  ",
      "\n\t",
      " // a, ] }\n",
      " /* , */ ",
      "\n\n    // b\n    ",
    );
    const property = fc.tuple(gap, fc.jsonValue({ maxDepth: 1 }), gap);
    fc.assert(
      fc.property(fc.array(property, { minLength: 1, maxLength: 4 }), (properties) => {
        const members = properties.map(
          ([before, value, after], index) => `${before}"k${index}": ${JSON.stringify(value)}${after}`,
        );
        const text = `{${members.join(",")}}\n`;
        const added = addProperty(text, ["x", "y"], [1]);
        parseObject(added);
        expect(readLooseJson(added)).toEqual({ ...readLooseJson(text), x: { y: [1] } });
        expect(removeValue(added, ["x", "y", 0])).toBe(text);
      }),
      { seed: 4, numRuns: 500 },
    );
  });
});

describe("lefthook's config", () => {
  const commands = toCommands({ check: "check 'it'", test: "npm test" });
  const OURS = ["check 'it' # {files}", "npm test"];
  const listRuns = (file, text) => listJobs(getFormat(file).read(text)["pre-push"]).map(({ run }) => run);

  it.each([
    ["nothing", "lefthook.yml", "", []],
    ["only comments", "lefthook.yml", "# pre-push:\n#   jobs:\n", []],
    [
      "another hook, with no last line end",
      "lefthook.yml",
      "pre-commit:\n  commands:\n    a:\n      run: a",
      [],
    ],
    [
      "four spaces and a comment",
      "lefthook.yml",
      "pre-push:\n    commands:\n        a:\n            run: a # why\n\n# Next\nx: [1,   2]\n",
      ["a"],
    ],
    [
      "a block scalar",
      "lefthook.yml",
      "pre-push:\n  commands:\n    a:\n      run: |\n        a\n\ncolors: false\n",
      ["a\n"],
    ],
    [
      "jobs",
      "lefthook.yml",
      "---\npre-push:\n  parallel: true\n  jobs:\n  - name: a\n    run: a\n  # End\nx: 1\n",
      ["a"],
    ],
    ["a command in flow style", "lefthook.yml", "pre-push:\n  commands:\n    a: { run: a }\n", ["a"]],
    ["JSON", "lefthook.json", '{\n  "pre-push": {\n    "parallel": true\n  }\n}\n', []],
    ["TOML", "lefthook.toml", '[pre-push.commands.a]\nrun = "a"\n', ["a"]],
  ])("is extended once, and restored, with %s", (_name, file, before, theirs) => {
    const { add, remove } = getFormat(file);
    const after = add(before, commands);
    expect(listRuns(file, after)).toEqual([...theirs, ...OURS]);
    expect(add(after, commands)).toBe(after);
    expect(remove(after)).toBe(before);
  });

  it("fills a pre-push key that has no value", () => {
    const after = getFormat("lefthook.yml").add("pre-push:\ncolors: false\n", commands);
    expect(listRuns("lefthook.yml", after)).toEqual(OURS);
    expect(parseYaml(after).colors).toBe(false);
  });

  it("keeps a command that was added beside ours", () => {
    const { add, remove } = getFormat("lefthook.yml");
    const theirs = "    mine:\n      run: a\n";
    expect(remove(add("", commands) + theirs)).toBe(`pre-push:\n  commands:\n${theirs}`);
  });

  it.each([
    ["pre-push: { parallel: true }\n", /not a plain block/],
    ["a: &a\n  commands: {}\npre-push: *a\n", /not a plain block/],
    ["a: &a\n  commands: {}\npre-push:\n  <<: *a\n", /merges other keys/],
    ["pre-push:\n  a: [\n", /not valid YAML/],
  ])("refuses %j", (text, message) => {
    expect(() => getFormat("lefthook.yml").add(text, commands)).toThrow(message);
  });
});
