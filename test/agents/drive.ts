import fs from "node:fs";
import path from "node:path";
import { createTemporaryFolder } from "../support/project.ts";

export const patch = (...lines) => ({
  tool: "apply_patch",
  input: ["*** Begin Patch", ...lines, "*** End Patch"].join("\n"),
});
const prefix = (mark, text) =>
  text === ""
    ? []
    : text
        .trimEnd()
        .split("\n")
        .map((line) => mark + line);

const toOpencode = (shellTool, pathKey) => ({
  id: "opencode",
  settings: ".opencode/plugins/guardlint.js",
  write: (file, content) => ({ tool: "write", input: { [pathKey]: `$PROJECT/${file}`, content } }),
  edit: (file, oldString, newString) => ({
    tool: "edit",
    input: { [pathKey]: `$PROJECT/${file}`, oldString, newString },
  }),
  shell: (command) => ({ tool: shellTool, input: { command } }),
});

/** Each client's settings file, and its tool calls as its model would make them. Paths are from the project's root. */
export const CLIENTS = {
  claude: {
    settings: ".claude/settings.json",
    write: (file, content) => ({ tool: "Write", input: { file_path: `$PROJECT/${file}`, content } }),
    edit: (file, old_string, new_string) => ({
      tool: "Edit",
      input: { file_path: `$PROJECT/${file}`, old_string, new_string },
    }),
    shell: (command) => ({ tool: "Bash", input: { command } }),
  },
  codex: {
    settings: ".codex/hooks.json",
    write: (file, content) => patch(`*** Add File: $PROJECT/${file}`, ...prefix("+", content)),
    edit: (file, from, to) =>
      patch(`*** Update File: $PROJECT/${file}`, "@@", ...prefix("-", from), ...prefix("+", to)),
    shell: (cmd) => ({ tool: "exec_command", input: { cmd } }),
  },
  gemini: {
    settings: ".gemini/settings.json",
    write: (file, content) => ({ tool: "write_file", input: { file_path: `$PROJECT/${file}`, content } }),
    edit: (file, old_string, new_string) => ({
      tool: "replace",
      input: { file_path: `$PROJECT/${file}`, instruction: "Edit it.", old_string, new_string },
    }),
    shell: (command) => ({ tool: "run_shell_command", input: { command } }),
  },
  copilot: {
    settings: ".github/hooks/guardlint.json",
    write: (file, file_text) => ({ tool: "create", input: { path: `$PROJECT/${file}`, file_text } }),
    edit: (file, old_str, new_str) => ({
      tool: "edit",
      input: { path: `$PROJECT/${file}`, old_str, new_str },
    }),
    shell: (command) => ({ tool: "bash", input: { command, description: "Run it." } }),
  },
  opencode: toOpencode("bash", "filePath"),
  opencode2: toOpencode("shell", "path"),
};

/** Runs a real client through `script`. `results` is what its model was told of each call, `requests` all that it was sent along with tools. */
export function drive(client, project, script) {
  const folder = createTemporaryFolder();
  const [scriptFile, requestsFile] = ["script.json", "requests.jsonl"].map((name) => path.join(folder, name));
  fs.writeFileSync(scriptFile, JSON.stringify({ timeoutS: 200, ...script }));
  const driver = path.join(import.meta.dirname, "drive-agent.mjs");
  const env = { DRIVE_CLIENTS: import.meta.dirname, DRIVE_REQUESTS: requestsFile };
  const { status, stdout, stderr } = project.run(
    process.execPath,
    [driver, client, project.root, scriptFile],
    { env },
  );
  if (status !== 0) throw new Error(`${client} did not get through its script.\n${stdout}\n${stderr}`);
  return {
    results: JSON.parse(stdout).steps.map(({ result }) => JSON.stringify(result)),
    requests: fs
      .readFileSync(requestsFile, "utf8")
      .trim()
      .split("\n")
      .filter((request) => request.includes('"tools":[{')),
  };
}
