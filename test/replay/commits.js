// Makes a repository's last commits again in a temporary clone, as an agent under the hook would, and prints each objection.
// Usage: node test/replay/commits.js <repository> [count] [--glossary <file>]
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setImmediate } from "node:timers/promises";
import { parseArgs } from "node:util";
import { applyPatch } from "diff";
import { CLIENTS } from "./clients.js";

const PACKAGE_ROOT = path.resolve(import.meta.dirname, "../..");
const BIN = path.join(PACKAGE_ROOT, "dist/cli/guardlint.cjs");
const GLOSSARY = ".claude/rules/domain-terms.md";
/** Lock files and Drizzle's records. An agent has a program write these, as it does links and binary files. */
const GENERATED = /(?:\.lock|-lock\.(?:json|yaml)|\/meta\/_journal\.json|[_/]snapshot\.json)$/;
/** The project's own configs import packages that are not installed, so they stay off the disk. */
const ESLINT_CONFIG = /(?:^|\/)eslint\.config\.[^/]*$/;

const { values, positionals } = parseArgs({
  options: { glossary: { type: "string" } },
  allowPositionals: true,
});
const [repository, count = "100"] = positionals;
if (!repository || !/^[1-9]\d*$/.test(count)) {
  console.error("Usage: node test/replay/commits.js <repository> [count] [--glossary <file>]");
  process.exit(2);
}

const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "guardlint-replay-")));
const inherited = Object.entries(process.env).filter(([name]) => !/^(?:GIT|GUARDLINT|HARNESS)_/.test(name));
// Without the person's git settings, no filter or hook of theirs runs.
const gitSettings = { GIT_CONFIG_GLOBAL: os.devNull, GIT_CONFIG_NOSYSTEM: "1", GIT_NO_LAZY_FETCH: "1" };
const env = { ...Object.fromEntries(inherited), ...gitSettings };
const options = { cwd: root, env, encoding: "utf8", maxBuffer: Infinity, stdio: "pipe" };
const git = (...args) => execFileSync("git", ["--literal-pathspecs", ...args], options);
const guardlint = (args, input) => spawnSync(process.execPath, [BIN, ...args], { ...options, input });

const totals = {
  commits: 0,
  "changed files": 0,
  "hook calls": 0,
  "blocked calls": 0,
  "warned calls": 0,
  "error events": 0,
};
const blocksByCause = {};

function write(file, text) {
  fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
  fs.writeFileSync(path.join(root, file), text);
}

/** Returns the commits to replay, oldest first, each with its parent. */
function clone() {
  git("clone", "--quiet", "--shared", "--no-checkout", path.resolve(repository), ".");
  const selection = ["--first-parent", "--no-merges", "--min-parents=1", `--max-count=${count}`];
  const commits = git("log", ...selection, "--reverse", "--format=%h %p").match(/.+/g) ?? [];
  git("remote", "remove", "origin");
  git("sparse-checkout", "set", "--no-cone", "/*", "!eslint.config.*");
  git("config", "sparse.expectFilesOutsideOfPatterns", "true");
  write(".git/info/exclude", `node_modules\n/eslint.config.mjs\n/${GLOSSARY}\n`);
  return commits.map((line) => line.split(" "));
}

/** Only the ESLint config is taken from `init`, since a real run would start the project's tests. */
function install() {
  fs.mkdirSync(path.join(root, "node_modules"), { recursive: true });
  for (const [name, target] of Object.entries({ guardlint: ".", eslint: "node_modules/eslint" }))
    fs.symlinkSync(path.join(PACKAGE_ROOT, target), path.join(root, "node_modules", name), "junction");
  const { changes } = JSON.parse(guardlint(["init", "--dry-run", "--json"]).stdout);
  for (const { file, diff } of changes) if (ESLINT_CONFIG.test(file)) write(file, applyPatch("", diff));
}

/** `from` is absent for a new file, and `to` for a deleted one. Deletions come last, so that code moves before it goes. */
function listChanges(commit) {
  const raw = git("diff-tree", "-r", "-z", "-M", "--no-commit-id", commit);
  const entries = raw.matchAll(/:(\d+) (\d+) (\w+) (\w+) (?:R\d+\0([^\0]+)|\w)\0([^\0]+)\0/g);
  const read = (mode, blob) => (mode.startsWith("100") ? git("cat-file", "blob", blob) : "");
  const changes = [...entries].map(([, oldMode, mode, oldBlob, blob, renamed, file]) => {
    const [before, after] = [read(oldMode, oldBlob), read(mode, blob)];
    const isText = !/^1[26]/m.test(`${oldMode}\n${mode}`) && !`${before}${after}`.includes("\0");
    const [from, to] = [Number(oldMode) ? (renamed ?? file) : undefined, Number(mode) ? file : undefined];
    return { from, to, before, after, isGenerated: !isText || GENERATED.test(file) };
  });
  return changes.sort((a, b) => Number(!a.to) - Number(!b.to));
}

function takeEvents() {
  const log = path.join(root, ".git/guardlint/events.jsonl");
  const lines = fs.existsSync(log) ? fs.readFileSync(log, "utf8").match(/.+/g) : [];
  fs.rmSync(log, { force: true });
  return lines.map((line) => JSON.parse(line));
}

/** One session of one turn. A blocked change is made all the same, so the turn's end names it again: that is not counted. */
function replay(commit, client) {
  const blocked = new Set();
  const ask = (hook_event_name, fields) => {
    const payload = { session_id: commit, cwd: root, hook_event_name, ...client.fields, ...fields };
    const { status, stdout, stderr } = guardlint(["hook"], JSON.stringify(payload));
    const events = takeEvents();
    const place = `${commit} ${client.name} ${fields?.tool_name ?? hook_event_name}`;
    totals["hook calls"]++;
    for (const { guard, detail } of events.filter(({ verdict }) => verdict === "error")) {
      totals["error events"]++;
      console.log(`${place}: error (${guard}): ${detail}\n`);
    }
    if (stdout !== "" && events.some(({ verdict }) => verdict === "warned")) {
      totals["warned calls"]++;
      const { systemMessage, hookSpecificOutput } = JSON.parse(stdout);
      console.log(`${place}: ${systemMessage ?? hookSpecificOutput.additionalContext}\n`);
    }
    if (status === 0) return;
    if (status !== 2) throw new Error(`${place}: the hook exited ${status}.\n${stderr}`);
    const blocks = events.filter(({ verdict }) => verdict === "blocked");
    const getKey = ({ guard, rule, path }) => `${rule ?? guard} ${path}`;
    const fresh = blocks.filter((block) => fields || !blocked.has(getKey(block)));
    if (fresh.length === 0) return;
    for (const block of blocks) blocked.add(getKey(block));
    totals["blocked calls"]++;
    for (const cause of new Set(fresh.map(({ guard, rule }) => rule ?? guard)))
      blocksByCause[cause] = (blocksByCause[cause] ?? 0) + 1;
    console.log(`${place}: ${stderr.trimEnd()}\n`);
  };
  const use = ({ tool, input, result }, apply) => {
    ask(client.events.before, { tool_name: tool, tool_input: input });
    apply(result);
    ask(client.events.after, { tool_name: tool, tool_input: input });
  };

  const changes = listChanges(commit);
  const isOnDisk = (file) => file && !ESLINT_CONFIG.test(file);
  const generated = changes.filter(({ isGenerated }) => isGenerated);
  const applyGenerated = () => {
    for (const { from } of generated)
      if (from) fs.rmSync(path.join(root, from), { recursive: true, force: true });
    for (const { to } of generated) if (to) git("restore", "--source", commit, "--", to);
  };
  ask("SessionStart");
  if (generated.length > 0) use(client.run("npm run generate"), applyGenerated);
  for (const call of client.plan(
    changes.filter(({ isGenerated }) => !isGenerated),
    root,
  )) {
    use(call, (result) => {
      for (const [file, text] of result.filter(([file]) => isOnDisk(file))) {
        if (text === undefined) fs.rmSync(path.join(root, file), { force: true });
        else write(file, text);
      }
    });
  }
  ask(client.events.end);
  totals.commits++;
  totals["changed files"] += changes.length;
}

// The lint worker leaves with its worktree.
process.on("exit", () => fs.rmSync(root, { recursive: true, force: true, maxRetries: 3 }));
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

const commits = clone();
for (const [index, [commit, parent]] of commits.entries()) {
  git("checkout", "--quiet", "--force", "-B", "main", parent);
  if (index === 0) install();
  if (index === 0 && values.glossary) write(GLOSSARY, fs.readFileSync(values.glossary));
  replay(commit, CLIENTS[index % CLIENTS.length]);
  git("reset", "--quiet", commit);
  // A signal is heard only here.
  await setImmediate();
}
console.log(`Replayed ${commits[0]?.[1]}..${commits.at(-1)?.[0]}`);
console.table({ ...totals, ...blocksByCause });
