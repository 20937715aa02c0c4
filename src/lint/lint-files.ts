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
import { findCoverage, needsEslint, type Coverage } from "./coverage.ts";
import { describeUnknownRule, findUnknownRules } from "./extra-rules.ts";
import { findLosses } from "./history-findings.ts";
import { describeParserCrash, isParserCrash } from "./parser-crash.ts";
import { toUnlinted, type ProjectLinter } from "./project-linter.ts";
import { toResult } from "./results.ts";
import type { Failure } from "./service.ts";
import type { Suppressions } from "./suppressions.ts";

export interface FilesRequest {
  /** The worktree, or the working folder outside git. */
  root: string;
  /** Files and folders, as they were named. */
  paths: string[];
  /** The text to lint in place of the one named file. Its fix comes back as the result's `output`. */
  unsaved?: string;
  /** Whether to write the fixes, which the linter must be making. */
  fix: boolean;
  suppressions: Suppressions;
}

export interface LintedFiles {
  results: ESLint.LintResult[];
  /** The named paths where the ESLint config turns on none of our rules. */
  uncovered: string[];
  failures: Failure[];
}

/** All the findings in the named files, old ones included. */
export async function lintFiles(linter: ProjectLinter, request: FilesRequest): Promise<LintedFiles> {
  const { root, paths, unsaved, fix } = request;
  const linted: LintedFiles = { results: [], uncovered: [], failures: [] };
  const named = paths.map((name) => {
    const target = resolveLinks(path.resolve(name));
    return { name, files: unsaved === undefined ? listFiles(name, target) : [target] };
  });
  const files = new Set(named.flatMap((each) => each.files));
  const pending = new Map(unsaved === undefined ? [] : [...files].map((file) => [file, unsaved]));
  // Text that will be written back must have been read exactly.
  const read = (file: string, { team }: Coverage) =>
    unsaved ?? (fix && team !== "text" ? readText(file, { keepBom: true }) : readSource(file)) ?? "";

  const covered = new Set<string>();
  await runInLintScope({ pending, view: withPendingWrites(diskView, pending) }, async () => {
    for (const file of files) {
      const coverage = await findCoverage(linter, file);
      if (!coverage) continue;
      covered.add(file);
      const text = read(file, coverage);
      if (needsEslint(coverage) && coverage.team !== "text" && isTooLargeToLint(text)) {
        linted.failures.push({ kind: "size", file, reason: describeTooLarge(file) });
        continue;
      }
      const { messages, failures, parsed, output } = needsEslint(coverage)
        ? await linter.lint(file, text)
        : toUnlinted(text);
      const losses = findLosses(
        { file, text: output ?? text, before: [] },
        coverage,
        parsed === "file",
        undefined,
      );
      const found = request.suppressions.apply(file, [...messages, ...losses.map(({ finding }) => finding)]);
      linted.results.push({ ...toResult(file, found), output });
      const reasons = messages.some(isParserCrash) ? [...failures, describeParserCrash(file)] : failures;
      for (const reason of reasons) linted.failures.push({ kind: "file", file, reason });
      if (output !== undefined && unsaved === undefined) writeFile(file, output);
    }
  });

  linted.uncovered = named
    .filter((each) => !each.files.some((file) => covered.has(file)))
    .map(({ name }) => name);
  for (const ruleId of await findUnknownRules(linter, root, linter.extraRules, [...covered]))
    linted.failures.push({ kind: "settings", reason: describeUnknownRule(ruleId) });
  return linted;
}

function listFiles(name: string, target: string): string[] {
  const stats = getStats(target);
  if (!stats) throw new GuardlintError(`${name} does not exist.`);
  return stats.isDirectory() ? listBelow(target) : [target];
}

function listBelow(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(folder, entry.name);
    if (!entry.isDirectory()) return entry.isFile() ? file : [];
    return entry.name === "node_modules" || entry.name === ".git" ? [] : listBelow(file);
  });
}
