import path from "node:path";
import { isInside, toRelative } from "../platform/files/paths.ts";
import { getStats } from "../platform/files/read.ts";
import { listIgnored } from "../platform/git/ignored.ts";
import { runCommand } from "../platform/process/run-command.ts";
import { installClientSettings } from "./client-settings.ts";
import type { Client } from "../agents/client.ts";
import { CLIENTS, DEFAULT_CLIENT, getClients } from "../agents/clients/index.ts";
import { listSome } from "../platform/lists.ts";
import { describeProject } from "./describe.ts";
import { findConfiguredGlossary, installEslintConfigs } from "./eslint/configs.ts";
import type { Installation } from "./installation.ts";
import { installGlossary } from "./instructions.ts";
import { LAUNCHER_FILE, renderLauncher } from "./launcher.ts";
import { dependsOn, getDependencySpec, spellCommand } from "../project/packages.ts";
import { Plan, type SetupReport } from "./plan.ts";
import { installPrettierIgnore } from "./prettier.ts";
import { findHookManager, findPushFault } from "./push/managers.ts";
import { chooseSteps, type Trial } from "./push/steps.ts";
import { loadRecord, planRecord, type InstallRecord } from "./record.ts";
import { listSuggestions } from "./suggestions.ts";
import { getAddCommand, getExecCommand, isInstalled, surveyRepository, type Survey } from "./survey.ts";
import { markAsSetUp, needsUserHook } from "./user-hook.ts";
import { installSkills } from "./workflow.ts";

const TRIAL_SECONDS = 300;

export interface InitOptions {
  /** Client ids. With none, those that were chosen before, or else those that the repository shows signs of. */
  agents: string[];
  workflow: boolean;
  dryRun: boolean;
  /** The files that the preset reads as locale files. */
  localeGlobs: string[];
  /** Hears of work that takes a while. */
  onProgress: (message: string) => void;
}

/** Installs all four layers, or only plans it. */
export async function runInit(cwd: string, options: InitOptions): Promise<SetupReport> {
  const survey = await surveyRepository(cwd);
  const record = loadRecord(survey.repository.root);
  const clients = chooseClients(survey, record, options.agents);
  const newClients = clients.filter(({ id }) => !record.agents.includes(id));
  const plan = new Plan(survey.repository);
  const installation = { survey, plan, record };
  const save = () => {
    planRecord(plan, record);
    if (!options.dryRun) plan.apply();
  };

  record.agents = clients.map(({ id }) => id);
  record.workflow ||= options.workflow;
  // First in the plan, so that a run that is cut short still knows what it has added.
  planRecord(plan, record);
  askForPackages(installation);
  askForTarball(installation);
  plan.edit(LAUNCHER_FILE, "finds the installed guardlint for every hook", () =>
    renderLauncher(survey.home.folder),
  );
  for (const client of clients) installClientSettings(installation, client);
  installEslintConfigs(installation, options.localeGlobs);
  installGlossary(installation, clients, findConfiguredGlossary(survey));
  installPrettierIgnore(installation);
  installSkills(installation, clients);
  // ESLint and the tests are tried on the files as they now stand, before they are wired.
  save();

  const manager = findHookManager(survey);
  const hookFile = manager.getFile(survey);
  const commands = manager.listCommands(survey);
  const trial = options.dryRun ? skipTrial(plan) : createTrial(survey, options.onProgress);
  manager.install(installation, await chooseSteps(installation, commands, trial));
  save();

  if (manager.note && plan.changes.some(({ file }) => file === hookFile)) plan.todos.push(manager.note);
  if (!options.dryRun) {
    markAsSetUp(survey.repository);
    if (manager.findFault(survey)) manager.activate?.(survey);
    const fault = findPushFault(survey);
    if (fault) plan.todos.push(`${fault.problem} ${fault.remedy}`);
  }
  askToFinish(installation, newClients);
  const { changes, problems, todos } = plan;
  return { found: describeProject(survey, clients, options.localeGlobs), changes, problems, todos };
}

function chooseClients(survey: Survey, record: InstallRecord, named: string[]): Client[] {
  const chosen = getClients([...named, ...record.agents]);
  if (chosen.length > 0) return chosen;
  const found = CLIENTS.filter((client) => showsSignOf(survey, client));
  return found.length > 0 ? found : [DEFAULT_CLIENT];
}

function showsSignOf({ repository, home }: Survey, { signs }: Client): boolean {
  const places = [".", home.folder].flatMap((folder) =>
    signs.map((sign) => path.join(repository.root, folder, sign)),
  );
  return places.some((place) => getStats(place));
}

function askForPackages({ survey, plan }: Installation): void {
  const missing = ["guardlint", "eslint"].filter((name) => !isInstalled(survey, name));
  const undeclared = missing.filter((name) => !dependsOn(survey.home, name));
  if (undeclared.length > 0) plan.todos.push(`Run ${getAddCommand(survey, undeclared)}, then init again.`);
  else if (missing.length > 0)
    plan.todos.push(`Run \`${spellCommand(survey.packageManager, "agent", ["install"])}\`, then init again.`);
}

/** Many a `.gitignore` has `*.tgz`, and a clone without the tarball can install none of its dependencies. */
function askForTarball({ survey: { repository, home }, plan }: Installation): void {
  const tarball = /^(?:file:|(?=[./]))(.+\.tgz)$/.exec(getDependencySpec(home, "guardlint") ?? "")?.[1];
  if (tarball === undefined) return;
  const absolute = path.resolve(repository.root, home.folder, tarball);
  const file = toRelative(repository.root, absolute);
  const problem = "so installing would fail for teammates and in CI";
  if (!isInside(repository.root, absolute))
    plan.todos.push(
      `${tarball} is outside the repository, ${problem}. Move it in, and install it from there.`,
    );
  else if (listIgnored(repository.root, [file]).length > 0)
    plan.todos.push(`Git ignores ${file}, ${problem}. Add it with \`git add -f\`.`);
}

function createTrial({ repository }: Survey, onProgress: InitOptions["onProgress"]): Trial {
  return async (title, command) => {
    onProgress(
      `Running ${title} once, for up to ${TRIAL_SECONDS / 60} minutes, to see that the first push will pass.`,
    );
    // The result holds only the end of a long report.
    let output = "";
    const progress = { say: () => undefined, relay: (text: string) => void (output += text) };
    const result = await runCommand(command, {
      cwd: repository.root,
      timeoutSeconds: TRIAL_SECONDS,
      progress,
    });
    const { exitCode, timedOut } = result;
    if (timedOut) return { reason: `it did not end in ${TRIAL_SECONDS} s`, output };
    if (exitCode === 0) return undefined;
    const problems = /\d+ problems? \(.*\)/.exec(result.output)?.[0].replace(/ \((.*)\)/, ": $1");
    return { reason: problems ?? `exit code ${exitCode ?? "none"}`, output };
  };
}

function skipTrial(plan: Plan): Trial {
  return (title) => {
    plan.todos.push(`A real run first tries ${title}, and wires that step only if it passes.`);
    return Promise.resolve(undefined);
  };
}

function askToFinish({ survey, plan }: Installation, newClients: Client[]): void {
  const { changes, todos } = plan;
  if (changes.length === 0) return;
  const files = changes.map(({ file }) => file).filter((file) => !/^\.(?:\.|git)\//.test(file));
  const ignored = listIgnored(survey.repository.root, files);
  if (ignored.length > 0) {
    todos.push(
      `Git ignores ${listSome(ignored)}, so teammates and new worktrees would go without. Add them with \`git add -f\`.`,
    );
  }
  todos.push(...newClients.map((client) => client.manualStep));
  const exposed = newClients.filter(needsUserHook).map(({ title }) => title);
  if (exposed.length > 0) {
    todos.push(
      `Run ${getExecCommand(survey, "guardlint init --user")} once on this machine, so that ${exposed.join(" and ")} cannot start unguarded in a sub-folder such as src/.`,
    );
  }
  if (files.length > 0) todos.push(...listSuggestions(survey), "Commit these files.");
  todos.push(`Run ${getExecCommand(survey, "guardlint doctor")} to see that every layer is on.`);
}
