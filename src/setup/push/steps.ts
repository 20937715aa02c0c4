import { getValueAt } from "../../project/edit/json.ts";
import { spellCommand } from "../../project/packages.ts";
import type { Installation } from "../installation.ts";
import { CHECK_COMMAND, throughLauncher, usesLauncher } from "../launcher.ts";
import { isInstalled, type Survey } from "../survey.ts";
import { describeWayToCleanEslint, dropOutdatedFlag, getEslintCommand } from "./eslint-step.ts";

/** The shell commands of the pre-push hook. */
export interface Steps {
  check: string;
  eslint?: string;
  test?: string;
}

/** Runs a step as the hook would. Resolves with why it failed, or `undefined`. */
export type Trial = (
  title: string,
  command: string,
) => Promise<{ reason: string; output: string } | undefined>;

const RUNS_ESLINT = /\beslint\b.*--max-warnings[ =]0/;
const RUNS_TESTS = /\b(?:npm|pnpm|yarn|bun)(?: run)? test\b|\b(?:vitest|jest)\b/;
const PLACEHOLDER_TEST = /no test specified/;
const WATCHES = /--watch(?!\w*=false|man)|\bvitest (?:watch|dev)\b|\s-w(?:\s|$)/;

/** The test script in a form that ends, `null` where it has none, and `undefined` where there are no tests. */
function getTestCommand({ home, packageManager }: Survey): string | null | undefined {
  const getScript = (name: string) => {
    const script = getValueAt(home.manifest, ["scripts", name]);
    return typeof script === "string" && script.trim() && !PLACEHOLDER_TEST.test(script) ? script : undefined;
  };
  const runScript = (...args: string[]) =>
    spellCommand(packageManager, "run", args).replace(/^npm run test(?!\S)/, "npm test");
  const script = getScript("test");
  if (script === undefined) return undefined;
  if (!WATCHES.test(script)) return runScript("test");
  const single = ["test:ci", "test:run"].find((name) => !WATCHES.test(getScript(name) ?? "--watch"));
  if (single) return runScript(single);
  if (/\bvitest\b/.test(script)) return runScript("test", "--run");
  const flag = /\bjest\b.*(--watch(?:All)?)\b/.exec(script)?.[1];
  return flag ? runScript("test", `${flag}=false`) : null;
}

/**
 * The steps for the pre-push hook. One that is wired stays as it is, and one that the project runs itself is not
 * doubled. A new one must pass `trial` first, so that the first push does.
 */
export async function chooseSteps(
  installation: Installation,
  commands: string[],
  trial: Trial,
): Promise<Steps> {
  const { survey, plan } = installation;
  const ours = commands.filter(usesLauncher).filter((command) => !command.includes(CHECK_COMMAND));
  const theirs = commands.filter((command) => !usesLauncher(command));
  const steps: Steps = {
    check: throughLauncher(CHECK_COMMAND),
    eslint: ours.find((command) => command.startsWith(throughLauncher("eslint"))),
    test: ours.find((command) => !command.startsWith(throughLauncher("eslint"))),
  };
  // Nothing can be tried yet, and the person is asked to install and come back.
  if (!isInstalled(survey, "guardlint")) return steps;
  steps.eslint &&= dropOutdatedFlag(survey, steps.eslint);

  if (
    !steps.eslint &&
    isInstalled(survey, "eslint") &&
    !theirs.some((command) => RUNS_ESLINT.test(command))
  ) {
    const command = getEslintCommand(survey);
    const failure = command && (await trial("ESLint", throughLauncher(command)));
    if (command === undefined)
      plan.todos.push("Pre-push runs without ESLint. Upgrade it to 9.28 or later, then run init again.");
    else if (failure) plan.todos.push(describeWayToCleanEslint(installation, failure));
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
        `Pre-push runs without tests, since \`${command}\` fails today (${failure.reason}). Once it passes, run init again.`,
      );
    } else if (command) steps.test = throughLauncher(command);
  }
  return steps;
}
