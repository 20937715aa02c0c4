// Keeps a new rule's old findings from failing the ESLint step of the next push.
import { spawnSync } from "node:child_process";
import path from "node:path";
import type { ESLint } from "eslint";
import { readCommand } from "../../agents/shell/reader/read-command.ts";
import { getTeamRuleId, type TeamRule } from "../../analysis/team-rules/rule.ts";
import { readSuppressionCounts, SUPPRESSIONS_FILE } from "../../lint/suppressions.ts";
import { isInside, toRelative } from "../../platform/files/paths.ts";
import { getStats } from "../../platform/files/read.ts";
import { writeJson } from "../../platform/files/write.ts";
import type { Repository } from "../../platform/git/repository.ts";
import { git } from "../../platform/git/run.ts";
import { listSome, sum } from "../../platform/lists.ts";
import { parseOptions, type ParsedOptions } from "../../platform/process/parse-options.ts";
import { isEslintOlderThan } from "../eslint/configs.ts";
import { usesLauncher } from "../launcher.ts";
import { findHookManager } from "../push/managers.ts";
import { findProjectProgram, surveyRepository, type Survey } from "../survey.ts";

/** One start of ESLint before a push. */
interface Step {
  cwd: string;
  options: ParsedOptions;
  /** Its suppressions. */
  file: string;
}

const ESLINT_OPTIONS = "c|config= flag= max-warnings= suppressions-location=";
/** More would not fit on a command line under Windows. */
const MAX_NAMED_FILES = 200;

/**
 * Makes the rule's entries in ESLint's suppressions those of `suspects`, and so drops them when there is none.
 * Returns what the person should know.
 */
export async function suppressOldFindings(
  { root }: Repository,
  rule: Pick<TeamRule, "id"> & Partial<Pick<TeamRule, "level">>,
  suspects: readonly string[],
): Promise<string[]> {
  if (!hasManifest(root)) return [];
  const survey = await surveyRepository(root);
  const ruleId = getTeamRuleId(rule);
  return listSteps(survey).flatMap((step) => {
    const shown = toRelative(root, step.file);
    const hadEntries = setEntries(step.file, ruleId, []);
    const files = suspects.map((file) => path.join(root, file)).filter((file) => isInside(step.cwd, file));
    const results = files.length > 0 && rule.level !== "ask" ? lint(survey, step, files) : [];
    if (typeof results === "string")
      return `ESLint could not run (${results}), so the old findings will fail the next push. Once it runs, set them aside with \`eslint --suppress-rule ${ruleId}\`.`;

    const countAt = (severity: number) =>
      results.flatMap(({ filePath, messages }): [string, number][] => {
        const { length } = messages.filter((each) => each.ruleId === ruleId && each.severity === severity);
        return length > 0 ? [[toRelative(step.cwd, filePath), length]] : [];
      });
    const [warnings, errors] = [countAt(1), countAt(2)];
    if (errors.length > 0 && isEslintOlderThan(survey, 9, 24))
      return "This ESLint has no suppressions, so the old findings will fail the next push. Fix them, or upgrade it to 9.24 or later and add the rule again with --replace.";
    setEntries(step.file, ruleId, errors);
    const failsOnWarnings = Number(step.options.get("max-warnings") ?? -1) >= 0;
    return [
      errors.length > 0
        ? `Entered its old findings (${sum(errors.map(([, count]) => count))}) in ${shown}, so that the next push passes. Commit that too.`
        : hadEntries && `Took its entries out of ${shown}.`,
      warnings.length > 0 &&
        failsOnWarnings &&
        `ESLint cannot suppress a warning, and pre-push runs it with --max-warnings, so the old findings in ${listSome(warnings.map(([file]) => file))} will fail the next push. Fix them, leave those files out with \`files\`, or add the rule again with --replace at the level \`block\` or \`ask\`.`,
    ].filter((line) => line !== false);
  });
}

function listSteps(survey: Survey): Step[] {
  const { root } = survey.repository;
  return findHookManager(survey)
    .listCommands(survey)
    .flatMap((command) =>
      readCommand(command, usesLauncher(command) ? path.join(root, survey.home.folder) : root),
    )
    .flatMap((action) => {
      if (action.kind !== "exec" || action.program !== "eslint") return [];
      const options = parseOptions(action.args, ESLINT_OPTIONS);
      const location = path.resolve(action.cwd, options.get("suppressions-location") ?? SUPPRESSIONS_FILE);
      return getStats(action.cwd) ? { cwd: action.cwd, options, file: location } : [];
    });
}

/** The project's own ESLint counts, since its config may turn the rule off for some files. Or why it cannot. */
function lint(survey: Survey, { cwd, options }: Step, files: string[]): ESLint.LintResult[] | string {
  const program = findProjectProgram(survey, "eslint");
  if (program === undefined) return "it is not installed";
  const args = [
    ...["config", "flag"].flatMap((name) => options.getAll(name).map((value) => `--${name}=${value}`)),
    ...["--format=json", "--no-warn-ignored", "--no-error-on-unmatched-pattern"],
    ...(files.length > MAX_NAMED_FILES ? ["."] : files),
  ];
  const { stdout, stderr } = spawnSync(process.execPath, [program, ...args], {
    cwd,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  // A config may print lines of its own.
  const report = stdout.split("\n").findLast((line) => /^\[(?:\]|\{"filePath")/.test(line));
  if (report !== undefined) return JSON.parse(report) as ESLint.LintResult[];
  return stderr.split("\n").find((line) => line.includes("Error")) ?? "run it to see why";
}

/** Returns whether the file had entries for the rule. */
function setEntries(file: string, ruleId: string, counts: [name: string, count: number][]): boolean {
  const byFile = new Map(Object.entries(readSuppressionCounts(file)));
  const hadEntries = [...byFile.values()].some((entries) => ruleId in entries);
  if (!hadEntries && counts.length === 0) return false;
  for (const entries of byFile.values()) Reflect.deleteProperty(entries, ruleId);
  for (const [name, count] of counts) byFile.set(name, { ...byFile.get(name), [ruleId]: { count } });
  const kept = [...byFile].filter(([, entries]) => Object.keys(entries).length > 0);
  writeJson(file, Object.fromEntries(kept.sort(([a], [b]) => (a < b ? -1 : 1))));
  return hadEntries;
}

function hasManifest(root: string): boolean {
  return (
    git(root, ["ls-files", "--cached", "--others", "--exclude-standard", "--", ":(glob)**/package.json"]) !==
    ""
  );
}
