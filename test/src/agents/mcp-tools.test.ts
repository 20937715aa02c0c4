import { describe, expect, test } from "vitest";
import { CLIENTS } from "../../../src/agents/clients/index.ts";
import { createFolder } from "./support.ts";

const folder = createFolder({ "src/a.ts": "one\n" });
const file = "src/a.ts";
const write = (path, text, more) => ({ kind: "write", path, via: "tool", text, ...more });
const remove = (path, more) => ({ kind: "delete", path, via: "tool", ...more });

describe("an MCP tool", () => {
  test.each([
    ["filesystem__write_file", { path: file, content: "x" }, [write(file, "x")]],
    [
      "filesystem__edit_file",
      { path: file, edits: [{ oldText: "one", newText: "$&" }] },
      [write(file, "$&\n")],
    ],
    ["filesystem__edit_file", { path: file, edits: [{ oldText: "  one", newText: "" }] }, [write(file)]],
    [
      "filesystem__move_file",
      { source: file, destination: "b.ts" },
      [remove(file, { isMove: true }), write("b.ts", "one\n", { movedFrom: file })],
    ],
    ["fs__delete_directory", { path: "src" }, [remove("src", { recursive: true })]],
    ["fs__deleteFile", { filePath: file }, [remove(file)]],
    ["desktop-commander__write_file", { path: file, content: "x", mode: "append" }, [write(file)]],
    [
      "desktop-commander__edit_block",
      { file_path: file, old_string: "one", new_string: "two" },
      [write(file, "two\n")],
    ],
    ["desktop-commander__start_process", { command: "ls" }, [{ kind: "run", command: "ls", cwd: "" }]],
    ["serena__create_text_file", { relative_path: "b.ts", content: "" }, [write("b.ts", "")]],
    ["serena__delete_lines", { relative_path: file, start_line: 0 }, [write(file)]],
    ["serena__replace_symbol_body", { relative_path: file, name_path: "a", body: "" }, [write(file)]],
    ["jetbrains__create_new_file", { pathInProject: "b.ts", text: "x" }, [write("b.ts", "x")]],
  ])("%s with %j changes files", (tool, input, expected) => {
    expect(folder.use("claude", `mcp__${tool}`, input)).toEqual(expected);
  });

  test.each([
    ["filesystem__read_text_file", { path: file }],
    ["filesystem__read_multiple_files", { paths: [file] }],
  ])("%s with %j only reads", (tool, input) => {
    expect(folder.use("claude", `mcp__${tool}`, input)).toEqual([{ kind: "read", path: file, via: "tool" }]);
  });

  test.each([
    ["filesystem__get_file_info", { path: file }],
    ["filesystem__create_directory", { path: ".husky" }],
    ["filesystem__edit_file", { path: file, edits: [], dryRun: true }],
    ["github__create_or_update_file", { owner: "a", repo: "b", path: file, content: "" }],
    ["ssh__execute_command", { command: "rm lefthook.yml" }],
    ["storage__write_file", { path: "s3://bucket/a.ts", content: "" }],
    ["cms__create_page", { path: "lefthook.yml", content: "" }],
    ["db__execute_query", { command: "select 1" }],
  ])("%s with %j changes none", (tool, input) => {
    expect(folder.use("claude", `mcp__${tool}`, input)).toBeUndefined();
  });
});

describe.each([
  ["claude", (tool) => `mcp__files__${tool}`],
  ["codex", (tool) => `mcp__files__${tool}`],
  ["gemini", (tool) => `mcp_my_files_${tool}`],
  ["cursor", (tool) => `MCP:${tool}`],
])("in %s", (id, spell) => {
  const { events } = CLIENTS.find((client) => client.id === id);

  test("a write is delivered before and after the tool, and read", () => {
    expect(spell("write_file")).toMatch(new RegExp(events["before-tool"].matcher));
    expect(spell("write_file")).toMatch(new RegExp(events["after-tool"].matcher));
    expect(folder.use(id, spell("write_file"), { path: file, content: "x" })).toEqual([write(file, "x")]);
  });

  test.each(["fetch", "query-docs"])("the lookup %s is delivered", (tool) => {
    expect(spell(tool)).toMatch(new RegExp(events["after-tool"].matcher));
  });
});
