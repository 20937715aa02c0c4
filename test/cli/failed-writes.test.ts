import fs from "node:fs";
import path from "node:path";
import { describe, expect, it } from "vitest";
import { runHere } from "../support/command.ts";
import { createQuickProject, readAllFiles } from "../support/install.ts";
import { BIN, createProject } from "../support/project.ts";

const PRELOAD = path.join(import.meta.dirname, "../support/disk-fault.cjs");
const PRD = "docs/prd/SHOP-1.md";
const FILES = {
  ".claude/rules/domain-terms.md": "| Banned | Use instead |\n|-|-|\n| waitlist | early access |\n",
  "src/pay.ts": "// INVARIANT(PAY-1): amounts are whole cents\n",
  "src/theme/tokens.ts": 'export const colors = { brand: "#ff6f0f" };\n',
  "src/badge.ts": 'import { colors } from "./theme/tokens";\nexport const badge = { color: "#ff6f0f" };\n',
  [PRD]: "| ID | Title | Scope | Verify |\n|-|-|-|-|\n| T1 | Pay | `src/` | `node -v` |\n",
};

const withFault = (project, fault, args) =>
  project.run(process.execPath, ["--require", PRELOAD, BIN, ...args], { env: { DISK_FAULT: fault } });

function expireLocks(project) {
  const names = [".agent-memory/memory.json", ".claude/rules/domain-terms.md", ".git/guardlint/workflow"];
  for (const lock of names.map((name) => `${name}.lock`).filter(project.exists))
    fs.utimesSync(project.path(lock), 0, 0);
}

it.each([
  ["init"],
  ["approve src/pay.ts --invariant PAY-1 --reason retired"],
  ["glossary add queue"],
  ["file --fix src/badge.ts"],
  ["memory add Second --type note", "memory add First --type note"],
  ["ledger verify T1", `ledger new ${PRD}`, "ledger work"],
])("`%s` changes nothing on a full disk, and clears up after a kill", async (...commands) => {
  const [args, ...earlier] = commands.map((command) => command.split(" "));
  const project = args[0] === "init" ? createQuickProject(FILES) : createProject(FILES);
  for (const step of earlier) expect((await runHere(project, step)).status).toBe(0);
  const before = readAllFiles(project);

  const { status, stderr } = withFault(project, "full", args);
  expect(status).toBe(2);
  expect(stderr).toMatch(/guardlint: Could not write .*ENOSPC.*\n$/);
  expect(readAllFiles(project)).toEqual(before);

  const listTemporary = () => Object.keys(readAllFiles(project)).filter((file) => file.endsWith(".tmp"));
  withFault(project, "kill", args);
  expect(readAllFiles(project)).toMatchObject(before);
  expect(listTemporary()).toHaveLength(1);

  expireLocks(project);
  expect((await runHere(project, args)).status).toBe(0);
  expect(listTemporary()).toEqual([]);
});

it("leaves the temporary file of a writer that is still running", () => {
  const temporary = `.agent-memory/.guardlint-${process.pid}-a.tmp`;
  const project = createProject({ [temporary]: "{" });
  expect(project.guardlint(["memory", "init"]).status).toBe(0);
  expect(project.exists(temporary)).toBe(true);
});

it("names a read-only disk, and does not wait for its lock", () => {
  const { status, stderr } = withFault(createProject(), "read-only", ["memory", "init"]);
  expect(status).toBe(2);
  expect(stderr).toMatch(/Could not write .*memory\.json: EROFS/);
});

it("does not replace a file that was made read-only", async () => {
  const project = createProject(FILES);
  fs.chmodSync(project.path("src/badge.ts"), 0o444);
  const { status, stderr } = await runHere(project, ["file", "--fix", "src/badge.ts"]);
  expect(status).toBe(2);
  expect(stderr).toContain("badge.ts: the file is read-only");
  expect(project.read("src/badge.ts")).toBe(FILES["src/badge.ts"]);
});

describe.skipIf(process.platform !== "linux")("with the system's own limits", () => {
  const runInShell = (project, script, args) =>
    project.run("sh", ["-c", script, "sh", process.execPath, BIN, ...args]);

  it("leaves a file whole when only part of its new text fits", () => {
    const rules = "One of our own rules.\n".repeat(1000);
    const project = createProject({ "AGENTS.md": rules });
    project.guardlint(["memory", "init"]);
    expect(runInShell(project, 'ulimit -f 8 && exec "$@"', ["memory", "sync"]).status).not.toBe(0);
    expect(project.read("AGENTS.md")).toBe(rules);
    expect(fs.readdirSync(project.root).filter((name) => name.endsWith(".tmp"))).toEqual([]);
  });

  it("keeps its exit code when its messages cannot be written", () => {
    const project = createProject();
    expect(runInShell(project, '"$@" 2>/dev/full', ["check"]).status).toBe(0);
    expect(runInShell(project, '"$@" 2>/dev/full', ["check", "--base", "none"]).status).toBe(2);
    expect(runInShell(project, '"$@" >/dev/full 2>&1', ["check"]).status).toBe(2);
  });
});
