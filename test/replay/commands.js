// Sends the shell commands that repositories hold through the command guards, as text, and prints each objection.
// Usage: node test/replay/commands.js <repository>...
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { parse as parseJsonc } from "jsonc-parser";
import MarkdownIt from "markdown-it";
import { build } from "rolldown";
import { parseDocument, visit } from "yaml";

/** Where commands are found, and whether they run in their file's folder or at the root. */
const SOURCES = [
  {
    name: "package scripts",
    files: /(?:^|\/)package\.json$/,
    runsInOwnFolder: true,
    extract: (text) => Object.values(parseJsonc(text)?.scripts ?? {}),
  },
  { name: "shell scripts", files: /\.(?:ba)?sh$|^(?:bin|\.husky)\/[\w-]+$/, extract: extractScript },
  { name: "CI steps", files: /^\.(?:github|circleci|eas)\/.*\.ya?ml$/, extract: extractSteps },
  { name: "Markdown fences", files: /\.mdx?$/, extract: extractFences },
];

function extractScript(text) {
  return /^#!.*\b(?:node|python|ruby)/.test(text) ? [] : [text];
}

function extractSteps(text) {
  const steps = [];
  visit(parseDocument(text), {
    Pair(_, { key, value }) {
      if (key?.value === "run" && typeof value?.value === "string") steps.push(value.value);
    },
  });
  // The runner fills these in before the shell sees them.
  return steps.map((step) => step.replace(/\$\{\{.*?\}\}/g, "${FROM_RUNNER}"));
}

function extractFences(text) {
  return new MarkdownIt()
    .parse(text, {})
    .filter(({ type, info }) => type === "fence" && /^(?:sh|bash|zsh|shell|console)\b/.test(info))
    .map(({ content }) => content.replace(/^\$ /gm, ""));
}

function* findCommands(root) {
  const files = execFileSync("git", ["ls-files", "-z"], { cwd: root, encoding: "utf8", maxBuffer: Infinity });
  for (const file of files.split("\0")) {
    const source = SOURCES.find((each) => each.files.test(file));
    if (!source || !existsSync(path.join(root, file))) continue;
    const cwd = source.runsInOwnFolder ? path.join(root, path.dirname(file)) : root;
    for (const command of source.extract(readFileSync(path.join(root, file), "utf8"))) {
      yield { source: source.name, file, cwd, command };
    }
  }
}

async function loadJudge() {
  const file = path.resolve(import.meta.dirname, "../../dist/replay/judge.js");
  const input = path.resolve(import.meta.dirname, "../src/hook/guards/judge.ts");
  const external = (id) => /^[\w@]/.test(id) && !path.isAbsolute(id);
  await build({ input, external, platform: "node", output: { file, codeSplitting: false } });
  const { judgeShell } = await import(file);
  rmSync(path.dirname(file), { recursive: true });
  return judgeShell;
}

const judgeShell = await loadJudge();
const totals = {};
for (const root of process.argv.slice(2).map((folder) => path.resolve(folder))) {
  const seen = new Set();
  for (const { source, file, cwd, command } of findCommands(root)) {
    if (seen.has(command)) continue;
    seen.add(command);
    const rulings = await judgeShell(command, cwd);
    totals[source] ??= { commands: 0, blocked: 0, error: 0 };
    totals[source].commands++;
    for (const outcome of new Set(rulings.map((ruling) => ruling.outcome))) totals[source][outcome]++;
    for (const { outcome, guard, message } of rulings) {
      console.log(`${path.basename(root)}/${file}: ${outcome} (${guard}): ${message}`);
    }
  }
}
console.table(totals);
