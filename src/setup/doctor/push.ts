import { mkdtempSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { getStats } from "../../platform/files/read.ts";
import { git, splitNul, tryGit } from "../../platform/git/run.ts";
import { usesLauncher } from "../launcher.ts";
import { findCheckStep, findHookManager } from "../push/managers.ts";
import type { Survey } from "../survey.ts";
import { failed, fromFault, passed, warned, type CheckResult, type Outcome } from "./result.ts";
import type { LintProbe } from "./rules.ts";
import { describeAnswer, isRefusedByTeam, runProbe } from "./shell.ts";

const BRANCH = "refs/heads/guardlint-doctor";
const RULE_INPUT = /\.(?:[cm]?[jt]sx?|json|s?css|less|md)$/;
const IDENTITY = Object.fromEntries(
  ["AUTHOR", "COMMITTER"].flatMap((role) =>
    ["NAME", "EMAIL"].map((field) => [`GIT_${role}_${field}`, "guardlint"]),
  ),
);

/** Commits that git can read with `env`, and that leave nothing in the repository. */
function createScratchCommits({ repository: { root, commonDir }, files }: Survey, scratch: string) {
  const env = {
    GIT_OBJECT_DIRECTORY: scratch,
    GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(path.join(commonDir, "objects")),
  };
  const run = (args: string[], input?: string) =>
    git(root, args, { input, env: { ...env, ...IDENTITY, GIT_INDEX_FILE: path.join(scratch, "index") } });
  const commit = (parents: string[]) =>
    run(["commit-tree", "--no-gpg-sign", "-m", "probe", ...parents, run(["write-tree"])]);

  if (tryGit(root, ["rev-parse", "--verify", "--quiet", "HEAD"]) !== undefined) run(["read-tree", "HEAD"]);
  // A token file or glossary that the config names may not be committed yet, least of all right after `init`.
  const committed = new Set(splitNul(run(["ls-files", "-z"])));
  const added = files.filter(
    (file) => !committed.has(file) && RULE_INPUT.test(file) && getStats(path.join(root, file))?.isFile(),
  );
  run(["update-index", "--add", "--replace", "-z", "--stdin"], added.map((file) => `${file}\0`).join(""));
  const base = commit([]);
  const commitFile = (file: string, text: string) => {
    run([
      "update-index",
      "--add",
      "--cacheinfo",
      `100644,${run(["hash-object", "-w", "--stdin"], text)},${file}`,
    ]);
    return commit(["-p", base]);
  };
  return { env, base, commitFile };
}

function probePush(survey: Survey, command: string[], probe: LintProbe): Outcome {
  const { repository } = survey;
  const scratch = mkdtempSync(path.join(os.tmpdir(), "guardlint-doctor-"));
  try {
    const { env, base, commitFile } = createScratchCommits(survey, scratch);
    // Husky puts the project's programs on the PATH, and a hook that was wired by hand may count on it.
    const PATH = [path.join(repository.root, "node_modules/.bin"), process.env.PATH].join(path.delimiter);
    const push = (text: string) => {
      const input = `${BRANCH} ${commitFile(probe.file, text)} ${BRANCH} ${base}\n`;
      return runProbe(command, {
        cwd: repository.root,
        input,
        env: { ...env, PATH, GUARDLINT_BASE: base },
      });
    };
    const remedy =
      "Install the project's dependencies, remove whatever ends the hook early, and run `guardlint init`.";
    const refused = push(probe.bad);
    if (refused.status === 0 || !`${refused.stdout}${refused.stderr}`.includes(probe.rule)) {
      return failed(`It did not refuse a commit for ${probe.rule} (${describeAnswer(refused)}).`, remedy);
    }
    const accepted = push(probe.good);
    if (accepted.status !== 0 && !isRefusedByTeam(accepted))
      return failed(`It refused a clean commit (${describeAnswer(accepted)}).`, "Do what that message says.");
    return passed(`refuses a commit for ${probe.rule}, and accepts a clean one`);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

export function checkPush(survey: Survey, probe: LintProbe | undefined): CheckResult[] {
  const manager = findHookManager(survey);
  const row = (check: string, outcome: Outcome): CheckResult => ({ layer: "L4", check, ...outcome });
  const command = findCheckStep(survey);
  if (!Array.isArray(command)) return [row("git hook", fromFault(command))];

  const file = manager.getFile(survey);
  const commands = manager.listCommands(survey);
  const steps = commands
    .filter(usesLauncher)
    .map((step) => / (eslint|guardlint) /.exec(step)?.[1] ?? "tests");
  const results = [
    row("git hook", passed(`${file} runs ${steps.join(", ").replace("guardlint", "check") || "check"}`)),
  ];
  if (!commands.some((step) => /\b(?:es)?lint\b/.test(step))) {
    results.push(
      row(
        "ESLint step",
        warned("Pre-push does not run ESLint.", "Once ESLint is clean, run `guardlint init` again."),
      ),
    );
  }
  return probe ? [...results, row("pre-push", probePush(survey, command, probe))] : results;
}
