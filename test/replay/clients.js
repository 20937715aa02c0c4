// The tool calls with which each client makes a list of changes. A call's `result` lists the files that it leaves, with their texts.
import path from "node:path";
import { structuredPatch } from "diff";

/** With more separate changes than this, an agent writes the whole file. */
const MAX_EDITS = 5;

const quote = (word) => `'${word.replaceAll("'", "'\\''")}'`;
const getSide = (lines, sign) =>
  lines.filter((line) => [" ", sign].includes(line[0])).map((line) => line.slice(1));

/** None where the texts are too far apart to be worth comparing. */
function findHunks(before, after) {
  return structuredPatch("", "", before, after, "", "", { context: 3, maxEditLength: 2000 })?.hunks ?? [];
}

/** One replacement a hunk, so that the file passes through the states between. `undefined` where that cannot be done. */
function findReplacements(before, after) {
  const hunks = findHunks(before, after);
  const replacements = [];
  let text = before;
  for (const { lines } of hunks.length <= MAX_EDITS ? hunks : []) {
    const [old_string, new_string] = ["-", "+"].map((sign) => getSide(lines, sign).join("\n"));
    const parts = text.split(old_string);
    if (old_string === "" || parts.length !== 2) return undefined;
    text = parts.join(new_string);
    replacements.push({ input: { old_string, new_string }, text });
  }
  return text === after ? replacements : undefined;
}

function createFileByFileClient({ shell, edit, write }) {
  const run = (command, ...result) => ({ tool: shell, input: { command }, result });
  function* plan(changes, root) {
    for (const { from, to, before, after } of changes) {
      if (!to) {
        yield run(`rm ${quote(from)}`, [from]);
        continue;
      }
      if (from && from !== to)
        yield run(
          `mkdir -p ${quote(path.posix.dirname(to))} && git mv ${quote(from)} ${quote(to)}`,
          [from],
          [to, before],
        );
      const file_path = path.join(root, to);
      const replacements = from && findReplacements(before, after);
      if (!replacements) yield { tool: write, input: { file_path, content: after }, result: [[to, after]] };
      for (const { input, text } of replacements ?? [])
        yield { tool: edit, input: { file_path, ...input }, result: [[to, text]] };
    }
  }
  return { run, plan };
}

function toPatchSection({ from, to, before, after }) {
  if (!to) return [`*** Delete File: ${from}`];
  const hunks = from ? findHunks(before, after) : [];
  const chunks = hunks.flatMap(({ lines }) => ["@@", ...lines.filter((line) => line[0] !== "\\")]);
  const [firstLine] = before.split("\n", 1);
  if (from && from !== to && before === after) chunks.push("@@", ` ${firstLine}`);
  if (chunks.length > 0 && before !== "")
    return [`*** Update File: ${from}`, ...(from === to ? [] : [`*** Move to: ${to}`]), ...chunks];
  const added = after
    .replace(/\n$/, "")
    .split("\n")
    .map((line) => `+${line}`);
  return [...(from && from !== to ? [`*** Delete File: ${from}`] : []), `*** Add File: ${to}`, ...added];
}

function planOnePatch(changes) {
  const command = ["*** Begin Patch", ...changes.flatMap(toPatchSection), "*** End Patch"].join("\n");
  const result = changes.flatMap(({ from, to, after }) => [[from], [to, after]]);
  return changes.length === 0 ? [] : [{ tool: "apply_patch", input: { command }, result }];
}

const COMMON_EVENTS = { before: "PreToolUse", after: "PostToolUse", end: "Stop" };

export const CLIENTS = [
  {
    name: "claude",
    events: COMMON_EVENTS,
    ...createFileByFileClient({ shell: "Bash", edit: "Edit", write: "Write" }),
  },
  {
    name: "codex",
    events: COMMON_EVENTS,
    fields: { turn_id: "replay" },
    run: (command) => ({ tool: "Bash", input: { command } }),
    plan: planOnePatch,
  },
  {
    name: "gemini",
    events: { before: "BeforeTool", after: "AfterTool", end: "AfterAgent" },
    ...createFileByFileClient({ shell: "run_shell_command", edit: "replace", write: "write_file" }),
  },
];
