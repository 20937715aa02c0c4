import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { CASES, createFolder, moveTo } from "./support.ts";

const folder = createFolder();
const records = moveTo(folder.root, fs.readFileSync(path.join(CASES, "agent-edits.json"), "utf8"));

describe("what the real clients wrote", () => {
  test.each(records)("$client: $name", ({ client, name, tool_name, tool_input, before, after }) => {
    const file = `${name}.ts`;
    folder.write({ [file]: before });
    // An edit that fails, or rests on a guess past typos, has no text. Its path is still there to be guarded.
    const text = after === before || name.startsWith("typo") ? undefined : after;
    expect(folder.use(client, tool_name, tool_input)).toEqual([
      { kind: "write", path: file, via: "tool", text },
    ]);
  });
});

describe("a Codex patch", () => {
  const project = createFolder({ "a.ts": "one\ntwo\n\nthree\ntwo\n", "big.ts": "x\n".repeat(2 ** 21) });
  const apply = (command) =>
    project.use("codex", "apply_patch", { command }).map(({ kind, path, text }) => [kind, path, text]);
  const wrap = (...lines) => ["*** Begin Patch", ...lines, "*** End Patch"].join("\n");
  const ADD = ["*** Add File: new.ts", "+new"];

  test.each([
    ["resumes below an anchor", ["@@ three", "-two", "+2"], "one\ntwo\n\nthree\n2\n"],
    ["matches at the end", ["@@", "-two", "+2", "*** End of File"], "one\ntwo\n\nthree\n2\n"],
    ["appends lines that have no context", ["@@ one", "+four"], "one\ntwo\n\nthree\ntwo\nfour\n"],
    ["needs no marker on its first chunk", ["-one", "+1"], "1\ntwo\n\nthree\ntwo\n"],
    ["takes an empty line as context", ["@@", " two", "", "-three"], "one\ntwo\n\ntwo\n"],
    ["drops a last blank that matches nothing", ["@@", "-one", "+1", ""], "1\ntwo\n\nthree\ntwo\n"],
    ["keeps context lines as the file has them", ["@@", "   one", "+1"], "one\n1\ntwo\n\nthree\ntwo\n"],
    ["searches only forwards", ["@@", "-three", "@@", "-one"], undefined],
    ["fails on a missing anchor", ["@@ four", "-two"], undefined],
  ])("%s", (_, lines, text) => {
    expect(apply(wrap("*** Update File: a.ts", ...lines))).toEqual([["write", "a.ts", text]]);
  });

  test.each([
    ["padded headers", " *** Begin Patch \n  *** Add File: new.ts  \n+new\n *** End Patch\n\n"],
    ["CRLF", wrap(...ADD).replaceAll("\n", "\r\n")],
    ["a heredoc around it", `<<'EOF'\n${wrap(...ADD)}\nEOF\n`],
    ["an environment line", wrap("*** Environment ID: local", ...ADD)],
  ])("may have %s", (_, patch) => expect(apply(patch)).toEqual([["write", "new.ts", "new\n"]]));

  test.each([
    ["an unmatched chunk", wrap(...ADD, "*** Update File: a.ts", "-nine")],
    ["a missing file", wrap(...ADD, "*** Update File: gone.ts", "+x")],
    ["a missing file to delete", wrap(...ADD, "*** Delete File: gone.ts")],
    ["two sections for one file", wrap(...ADD, "*** Add File: ./new.ts", "+again")],
    ["a stray line", wrap(...ADD, "stray")],
    ["an empty update", wrap(...ADD, "*** Update File: a.ts")],
    ["no end", `*** Begin Patch\n${ADD.join("\n")}`],
  ])("with %s writes nothing, and still names its paths", (_, patch) => {
    expect(apply(patch)[0]).toEqual(["write", "new.ts", undefined]);
  });

  test("is worked out beside a file that is too large", () => {
    expect(apply(wrap(...ADD, "*** Update File: big.ts", "-x"))).toEqual([
      ["write", "new.ts", "new\n"],
      ["write", "big.ts", undefined],
    ]);
  });
});

describe("Gemini CLI's paths", () => {
  const names = ["src/x/deep.ts", "src/a/twin.ts", "src/b/twin.ts", "@scope/a.ts", "a b.ts", "100%.ts"];
  const project = createFolder(
    Object.fromEntries([...names, "node_modules/x/deep.ts"].map((name) => [name, "one\n"])),
  );
  const replace = (file_path, old_string = "one") =>
    project
      .use("gemini", "replace", { file_path, old_string, new_string: "two" })
      .map(({ path, text }) => [path, text]);

  test.each([
    ["x/deep.ts", "src/x/deep.ts"],
    ["@deep.ts", "src/x/deep.ts"],
    ["@/src/x/deep.ts", "src/x/deep.ts"],
    ["@src/x/deep.ts", "src/x/deep.ts"],
    ["@scope/a.ts", "@scope/a.ts"],
    ["a%20b.ts", "a b.ts"],
    ["100%.ts", "100%.ts"],
    ["a\0 b.ts", "a b.ts"],
  ])("%j is %s", (named, file) => expect(replace(named)).toEqual([[file, "two\n"]]));

  test("a name that several files end in guards them all", () => {
    expect(replace("twin.ts")).toEqual([
      ["src/a/twin.ts", undefined],
      ["src/b/twin.ts", undefined],
    ]);
  });

  test("a new file is not searched for", () => expect(replace("deep.ts", "")).toEqual([["deep.ts", "two"]]));

  test("write_file drops the @ and keeps the file's CRLF", () => {
    project.write({ "crlf.ts": "a\r\n" });
    expect(project.use("gemini", "write_file", { file_path: "@crlf.ts", content: "b\nc\n" })).toMatchObject([
      { path: "crlf.ts", text: "b\r\nc\r\n" },
    ]);
  });
});
