import { spawn } from "node:child_process";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, it } from "vitest";
import { entry, migrations } from "../../support/history.ts";
import { init } from "../../support/install.ts";
import { createProject, TOOLS } from "../../support/project.ts";

/** What VS Code's ESLint extension answers when the server asks for its settings. */
const SETTINGS = {
  validate: "on",
  run: "onType",
  experimental: {},
  problems: {},
  nodePath: null,
  rulesCustomizations: [],
  workingDirectory: { mode: "auto" },
  codeAction: { disableRuleComment: { enable: false }, showDocumentation: { enable: false } },
};

function startServer(project) {
  const program = path.join(TOOLS, "vscode-langservers-extracted/bin/vscode-eslint-language-server");
  const child = spawn(process.execPath, [program, "--stdio"], {
    cwd: project.root,
    stdio: ["pipe", "pipe", "inherit"],
  });
  const workspaceFolder = { uri: pathToFileURL(project.root).href, name: "app" };
  const waiting = new Map();
  const edits = [];
  let received = Buffer.alloc(0);

  function send(message) {
    const body = JSON.stringify({ jsonrpc: "2.0", ...message });
    child.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  }
  function handle({ id, method, params, result, error }) {
    if (method === undefined)
      return waiting.get(id)(error ? Promise.reject(new Error(error.message)) : result);
    if (id === undefined) return undefined;
    if (method === "workspace/applyEdit") {
      edits.push(params.edit);
      return send({ id, result: { applied: true } });
    }
    return send({
      id,
      result:
        method === "workspace/configuration"
          ? params.items.map(() => ({ ...SETTINGS, workspaceFolder }))
          : null,
    });
  }
  child.stdout.on("data", (chunk) => {
    received = Buffer.concat([received, chunk]);
    for (;;) {
      const header = /^Content-Length: (\d+)\r\n\r\n/.exec(received.toString("latin1", 0, 64));
      const end = header ? header[0].length + Number(header[1]) : Infinity;
      if (received.length < end) return;
      handle(JSON.parse(received.toString("utf8", header[0].length, end)));
      received = received.subarray(end);
    }
  });

  const request = (method, params) =>
    new Promise((resolve) => {
      const id = waiting.size;
      waiting.set(id, resolve);
      send({ id, method, params });
    });
  return { child, edits, request, notify: (method, params) => send({ method, params }), workspaceFolder };
}

let project, server;

beforeAll(async () => {
  project = createProject({
    "src/theme/tokens.ts": 'export const colors = { danger: "#ff0000" };\n',
    "src/badge.ts": "",
    "locales/ko.json": {},
    ".claude/rules/domain-terms.md":
      "| 금지어 | 대체어 | 이유 |\n|---|---|---|\n| 유저 | 회원 | 용어 통일 |\n",
    ...migrations(entry(0)),
  });
  await init(project);
  server = startServer(project);
  const capabilities = { workspace: { configuration: true }, textDocument: { diagnostic: {} } };
  await server.request("initialize", {
    processId: process.pid,
    capabilities,
    workspaceFolders: [server.workspaceFolder],
  });
  server.notify("initialized", {});
});

afterAll(() => server.child.kill());

/** Opens a buffer whose text is not on disk. */
async function open(file, languageId, text) {
  const textDocument = { uri: pathToFileURL(project.path(file)).href };
  server.notify("textDocument/didOpen", { textDocument: { ...textDocument, languageId, version: 1, text } });
  const { items } = await server.request("textDocument/diagnostic", { textDocument });
  return { textDocument, diagnostics: items };
}

it("shows a colour in an unsaved buffer, with the token as its quick fix", async () => {
  const text = 'import { colors } from "./theme/tokens";\nexport const badge = { color: "#ff0000" };\n';
  const { textDocument, diagnostics } = await open("src/badge.ts", "typescript", text);
  expect(diagnostics).toMatchObject([
    { code: "guardlint/no-hex-color", severity: 1, range: { start: { line: 1 } } },
  ]);

  const context = { diagnostics, only: ["quickfix"] };
  const [action] = await server.request("textDocument/codeAction", {
    textDocument,
    range: diagnostics[0].range,
    context,
  });
  await server.request("workspace/executeCommand", action.command);
  expect(server.edits).toMatchObject([
    { documentChanges: [{ textDocument, edits: [{ newText: "colors.danger" }] }] },
  ]);
  expect(project.read("src/badge.ts")).toBe("");
});

it.each([
  ["locales/ko.json", "json", '{ "title": "유저 목록" }', "guardlint/no-banned-terms"],
  ["drizzle/0000_step.sql", "sql", "DROP TABLE users;\n", "guardlint/no-migration-edits"],
])("shows a finding in %s", async (file, languageId, text, code) => {
  expect((await open(file, languageId, text)).diagnostics).toMatchObject([{ code }]);
});
