import { readdirSync } from "node:fs";
import path from "node:path";
import type { ESLint } from "eslint";
import { resolveLinks } from "../platform/files/paths.ts";
import { getStats, readSource, readText } from "../platform/files/read.ts";
import { writeFile } from "../platform/files/write.ts";
import { runInLintScope } from "../project/scope.ts";
import { diskView, withPendingWrites } from "../project/view.ts";
import { GuardlintError } from "../platform/errors.ts";
import { describeTooLarge, isTooLargeToLint } from "../project/limits.ts";
import type { ProjectLinter } from "./project-linter.ts";
import { toResult } from "./results.ts";
import { withoutSuppressed } from "./suppressions.ts";

export interface LintedFiles {
  results: ESLint.LintResult[];
  /** The named paths where the ESLint config turns on none of our rules. */
  uncovered: string[];
  /** Why something could not be checked. */
  failures: Set<string>;
}

/** Lints files and folders on disk. With `fix`, which the linter must share, it writes the fixes. */
export async function lintPaths(linter: ProjectLinter, paths: string[], fix: boolean): Promise<LintedFiles> {
  const files = new Set<string>();
  const uncovered: string[] = [];
  for (const named of paths) {
    let isCovered = false;
    for (const file of listFiles(named)) {
      if (!(await hasRules(linter, file))) continue;
      files.add(file);
      isCovered = true;
    }
    if (!isCovered) uncovered.push(named);
  }

  const linted: LintedFiles = { results: [], uncovered, failures: new Set() };
  for (const file of files) {
    // Text that will be written back must have been read exactly.
    const text = (fix ? readText(file, { keepBom: true }) : readSource(file)) ?? "";
    const output = await lintInto(linted, linter, file, text);
    if (output !== undefined) writeFile(file, output);
  }
  return linted;
}

/** Lints text that is not on disk as the file at `named`. A fix comes back as the result's `output`. */
export async function lintUnsaved(linter: ProjectLinter, named: string, text: string): Promise<LintedFiles> {
  const file = resolveLinks(path.resolve(named));
  const linted: LintedFiles = { results: [], uncovered: [], failures: new Set() };
  if (!(await hasRules(linter, file))) return { ...linted, uncovered: [named] };
  const pending = new Map([[file, text]]);
  const scope = { pending, view: withPendingWrites(diskView, pending) };
  await runInLintScope(scope, () => lintInto(linted, linter, file, text));
  return linted;
}

async function hasRules(linter: ProjectLinter, file: string): Promise<boolean> {
  return Object.keys(await linter.getRules(file)).length > 0;
}

/** Adds one file's result, and returns its text after fixes, where there were any. */
async function lintInto(
  { results, failures }: LintedFiles,
  linter: ProjectLinter,
  file: string,
  text: string,
) {
  if (isTooLargeToLint(text)) {
    failures.add(describeTooLarge(file));
    return undefined;
  }
  const linted = await linter.lint(file, text);
  for (const failure of linted.failures) failures.add(failure);
  results.push({ ...toResult(file, withoutSuppressed(file, linted.messages)), output: linted.output });
  return linted.output;
}

function listFiles(named: string): string[] {
  const target = resolveLinks(path.resolve(named));
  const stats = getStats(target);
  if (!stats) throw new GuardlintError(`${named} does not exist.`);
  return stats.isDirectory() ? listBelow(target) : [target];
}

function listBelow(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(folder, entry.name);
    if (!entry.isDirectory()) return entry.isFile() ? file : [];
    return entry.name === "node_modules" || entry.name === ".git" ? [] : listBelow(file);
  });
}
