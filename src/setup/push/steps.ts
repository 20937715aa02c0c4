import path from "node:path";
import { getStats } from "../../files/read.ts";
import { getValueAt } from "../edit/json.ts";
import { isEslintOlderThan } from "../eslint/configs.ts";
import { throughLauncher, usesLauncher } from "../launcher.ts";
import type { Plan } from "../plan.ts";
import { isInstalled, type Survey } from "../survey.ts";

/** The shell commands of the pre-push hook. */
export interface Steps {
  check: string;
  eslint?: string;
  test?: string;
}

/** Runs a step as the hook would. Resolves with why it failed, or `undefined`. */
export type Trial = (title: string, command: string) => Promise<string | undefined>;

export const CHECK_COMMAND = "guardlint check --pre-push";

const RUNS_ESLINT = /\beslint\b.*--max-warnings[ =]0/;
const RUNS_TESTS = /\b(?:npm|pnpm|yarn|bun)(?: run)? test\b|\b(?:vitest|jest)\b/;
const PLACEHOLDER_TEST = /no test specified/;
const WATCHES = /--watch(?!\w*=false|man)|\bvitest (?:watch|dev)\b|\s-w(?:\s|$)/;

function getEslintCommand(survey: Survey): string | undefined {
  // Without the flag, which came with 9.28, fixing a suppressed finding would fail the push.
  if (!isEslintOlderThan(survey, 9, 28)) return "eslint --max-warnings 0 --pass-on-unpruned-suppressions";
  const suppressions = path.join(survey.repository.root, survey.home.folder, "eslint-suppressions.json");
  return getStats(suppressions) || isEslintOlderThan(survey, 9, 24) ? undefined : "eslint --max-warnings 0";
}

/** The test script in a form that ends, `null` where it has none, and `undefined` where there are no tests. */
function getTestCommand({ home, packageManager }: Survey): string | null | undefined {
  const getScript = (name: string) => {
    const script = getValueAt(home.manifest, ["scripts", name]);
    return typeof script === "string" && script.trim() && !PLACEHOLDER_TEST.test(script) ? script : undefined;
  };
  const script = getScript("test");
  if (script === undefined) return undefined;
  if (!WATCHES.test(script)) return packageManager.runScript("test");
  const single = ["test:ci", "test:run"].find((name) => !WATCHES.test(getScript(name) ?? "--watch"));
  if (single) return packageManager.runScript(single);
  if (/\bvitest\b/.test(script)) return packageManager.runScript("test", "--run");
  const flag = /\bjest\b.*(--watch(?:All)?)\b/.exec(script)?.[1];
  return flag ? packageManager.runScript("test", `${flag}=false`) : null;
}

function describeWayToCleanEslint(survey: Survey, failure: string): string {
  const eslint = `${survey.packageManager.exec} eslint`;
  return (
    `Pre-push runs without ESLint, which is not clean today (${failure}). ` +
    `Fix what \`${eslint} --max-warnings 0\` reports, or set today's errors aside with \`${eslint} --suppress-all\` ` +
    `and fix the warnings. Then run init again.`
  );
}

/**
 * The steps for the pre-push hook. One that is wired stays as it is, and one that the project runs itself is not
 * doubled. A new one must pass `trial` first, so that the first push does.
 */
export async function chooseSteps(
  survey: Survey,
  plan: Plan,
  commands: string[],
  trial: Trial,
): Promise<Steps> {
  const ours = commands.filter(usesLauncher).filter((command) => !command.includes(CHECK_COMMAND));
  const theirs = commands.filter((command) => !usesLauncher(command));
  const steps: Steps = {
    check: throughLauncher(CHECK_COMMAND),
    eslint: ours.find((command) => command.startsWith(throughLauncher("eslint"))),
    test: ours.find((command) => !command.startsWith(throughLauncher("eslint"))),
  };
  // Nothing can be tried yet, and the person is asked to install and come back.
  if (!isInstalled(survey, "guardlint")) return steps;

  if (
    !steps.eslint &&
    isInstalled(survey, "eslint") &&
    !theirs.some((command) => RUNS_ESLINT.test(command))
  ) {
    const command = getEslintCommand(survey);
    const failure = command && (await trial("ESLint", throughLauncher(command)));
    if (command === undefined)
      plan.todos.push("Pre-push runs without ESLint. Upgrade it to 9.28 or later, then run init again.");
    else if (failure) plan.todos.push(describeWayToCleanEslint(survey, failure));
    else steps.eslint = throughLauncher(command);
  }

  if (!steps.test && !theirs.some((command) => RUNS_TESTS.test(command))) {
    const command = getTestCommand(survey);
    const failure = command && (await trial("the tests", throughLauncher(command)));
    if (command === null) {
      plan.todos.push(
        "Pre-push runs without tests, since the test script watches. Add a `test:ci` script that ends, then run init again.",
      );
    } else if (failure) {
      plan.todos.push(
        `Pre-push runs without tests, since \`${command}\` fails today (${failure}). Once it passes, run init again.`,
      );
    } else if (command) steps.test = throughLauncher(command);
  }
  return steps;
}
