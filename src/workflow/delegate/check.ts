import path from "node:path";
import { readText } from "../../platform/files/read.ts";
import { getCommitTree } from "../../platform/git/tree.ts";
import { getBase } from "../../analysis/history/base-cache.ts";
import { describeBlindSpot } from "../../analysis/history/base.ts";
import { createWorkflowFileMatcher } from "../ledger/always-in-scope.ts";
import { listChanges, readCommitContent, readWorkingContent, type Content } from "../ledger/content.ts";
import { createScopeMatcher, isDone, type Task } from "../ledger/format.ts";
import { getSpecPath } from "../../project/paths/ledger.ts";
import { createPathMatcher } from "../ledger/patterns.ts";
import { readLedger } from "../ledger/read.ts";
import { withoutScratch } from "../ledger/scratch.ts";
import type { Workspace } from "../ledger/store.ts";
import { GuardlintError } from "../../platform/errors.ts";
import { isTestFile } from "../../platform/test-files.ts";
import { parseModule } from "./ts-morph.ts";
import { declares } from "./exports.ts";
import { parseSpec, type Spec } from "./spec.ts";
import { findUnusedExports, isScript } from "./unused-exports.ts";

/** What the work is held against. A run reads it once, so the delegate cannot move it. */
export interface Assignment {
  ticket: string;
  text: string;
  spec: Spec;
  base: string | undefined;
  /** What a person should know when the base hides committed work. */
  note: string | undefined;
}

export interface Deviation {
  kind: "not-created" | "not-changed" | "not-deleted" | "unlisted" | "missing-symbol" | "unused-export";
  file: string | null;
  message: string;
}

interface Diff {
  before: Content;
  now: Content;
  changed: string[];
}

export function readAssignment({ repository }: Workspace, ticket: string, named?: string): Assignment {
  const name = getSpecPath(ticket);
  const text = readText(path.join(repository.root, name));
  if (text === undefined) throw new GuardlintError(`${name} does not exist. Write the spec there first.`);
  const base = getBase(repository, {
    subject: { kind: "working-tree" },
    base: named ?? (process.env.GUARDLINT_BASE || undefined),
  });
  return { ticket, text, spec: parseSpec(name, text), base: base.commit, note: describeBlindSpot(base) };
}

/**
 * Holds everything that changed since the base, committed or not, against the spec. `given` is the worktree before
 * the delegate began, so that it is never told to undo another's work.
 */
export function checkAssignment(workspace: Workspace, assignment: Assignment, given?: Content): Deviation[] {
  const { spec, base } = assignment;
  const { root } = workspace.repository;
  const [before, now] = [readCommitContent(root, base), readWorkingContent(root)];
  const isListed = createPathMatcher(spec.files.map((entry) => entry.path));
  const isEarlierTasks = createScopeMatcher(listEarlierTasks(root, assignment));
  const isOthersWork = (file: string) => (given ? given.get(file) === now.get(file) : isEarlierTasks(file));
  const changed = listChanges(before, now).filter((file) => isListed(file) || !isOthersWork(file));
  const diff = { before, now, changed };
  const isWorkflowFile = createWorkflowFileMatcher(root, workspace.config);
  const unused = findUnusedExports(workspace, getCommitTree(root, base), {
    all: [...now.keys()],
    changed,
  });
  return [
    ...spec.files.flatMap((entry) => checkFile(entry, diff) ?? []),
    ...withoutScratch(root, changed)
      .filter((file) => !isListed(file) && !isWorkflowFile(file))
      .map((file): Deviation => ({
        kind: "unlisted",
        file,
        message: `${file} changed, and the spec does not list it.`,
      })),
    ...spec.symbols.flatMap((symbol) => checkSymbol(root, symbol, diff) ?? []),
    ...unused.map(({ file, line, name }): Deviation => {
      const subject = name === "default" ? "default export" : `export \`${name}\``;
      const message = `${file}:${line}: no production code uses the new ${subject}. Call it where it is needed, or do not export it.`;
      return { kind: "unused-export", file, message };
    }),
  ];
}

/** Whether the spec lists a file in the task's scope. */
export function isTouchedBy({ files }: Spec, task: Task): boolean {
  return files.map((entry) => entry.path).some(createScopeMatcher([task]));
}

/** The ticket's done tasks that the spec is not about. Their changes are on the branch too. */
function listEarlierTasks(root: string, { ticket, spec }: Assignment): Task[] {
  return readLedger(root, ticket)?.tasks.filter((task) => isDone(task) && !isTouchedBy(spec, task)) ?? [];
}

function checkFile(
  { path: file, action }: Spec["files"][number],
  { before, now, changed }: Diff,
): Deviation | undefined {
  const matches = createPathMatcher([file]);
  const touched = changed.filter(matches);
  const exists = [...now.keys()].some(matches);
  if (action === "delete") {
    if (!exists && touched.length > 0) return undefined;
    const state = exists ? "is still there" : "did not exist";
    return { kind: "not-deleted", file, message: `${file} is to be deleted, and ${state}.` };
  }
  if (action === "create") {
    if (touched.some((path) => !before.has(path))) return undefined;
    const state = exists ? "existed before: list it as a change" : "does not exist";
    return { kind: "not-created", file, message: `${file} is to be created, and ${state}.` };
  }
  if (touched.length > 0 && (exists || action === "touch")) return undefined;
  const state = exists ? "is unchanged" : "does not exist";
  return { kind: "not-changed", file, message: `${file} is to be changed, and ${state}.` };
}

function checkSymbol(
  root: string,
  { name, file }: Spec["symbols"][number],
  { changed }: Diff,
): Deviation | undefined {
  // A spec may give only the end of a path that it has listed in full.
  const isNamed = (candidate: string) =>
    file === undefined || `/${candidate.normalize("NFC")}`.endsWith(`/${file}`);
  const isDeclaredIn = (candidate: string) => {
    const source = parseModule(path.join(root, candidate));
    return source !== undefined && declares(source, name);
  };
  const candidates = changed.filter(isScript).filter(isNamed);
  if (
    candidates.some((candidate) => (file !== undefined || !isTestFile(candidate)) && isDeclaredIn(candidate))
  )
    return undefined;
  const message = `\`${name}\` is to be added, and ${file === undefined ? "no changed file declares" : `${file} has not gained`} it.`;
  return { kind: "missing-symbol", file: file ?? null, message };
}
