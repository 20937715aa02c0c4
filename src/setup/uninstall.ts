import { uninstallClientSettings } from "./client-settings.ts";
import { CLIENTS, getClients } from "../agents/clients/index.ts";
import { uninstallEslintConfigs } from "./eslint/configs.ts";
import type { InitOptions } from "./init.ts";
import { removeCopy, type Installation } from "./installation.ts";
import { uninstallPointers } from "./instructions.ts";
import { LAUNCHER_FILE } from "./launcher.ts";
import { Plan, type SetupReport } from "./plan.ts";
import { uninstallPrettierIgnore } from "./prettier.ts";
import { HOOK_MANAGERS } from "./push/managers.ts";
import { PUSH_SCRIPT } from "./push/shell-hook.ts";
import { loadRecord, planRecord, RECORD_FILE } from "./record.ts";
import { surveyRepository } from "./survey.ts";
import { uninstallSkills } from "./workflow.ts";

/** Removes what `init` added: all of it, or only the entries of some `agents`, or only the `workflow`. */
export async function runUninstall(
  cwd: string,
  options: Pick<InitOptions, "agents" | "workflow" | "dryRun">,
): Promise<SetupReport> {
  const survey = await surveyRepository(cwd);
  const record = loadRecord(survey.repository.root);
  const plan = new Plan(survey.repository);
  const installation = { survey, plan, record };
  const clients = options.agents.length > 0 ? getClients(options.agents) : [...CLIENTS];
  const remaining = getClients(record.agents).filter((client) => !clients.includes(client));

  uninstallSkills(installation, clients, remaining, { onlyWorkflow: options.workflow });
  if (options.workflow) record.workflow = false;
  else {
    for (const client of clients) uninstallClientSettings(installation, client);
    uninstallPointers(installation, clients, remaining);
    record.agents = remaining.map(({ id }) => id);
  }
  if (!options.workflow && options.agents.length === 0) uninstallShared(installation);
  else if (plan.read(RECORD_FILE) !== undefined) planRecord(plan, record);

  if (!options.dryRun) plan.apply();
  return { found: [], changes: plan.changes, problems: plan.problems, todos: plan.todos };
}

function uninstallShared(installation: Installation): void {
  const { plan, record } = installation;
  for (const manager of HOOK_MANAGERS) manager.uninstall(installation);
  uninstallEslintConfigs(installation);
  uninstallPrettierIgnore(installation);
  for (const file of Object.keys(record.copies)) {
    if (!removeCopy(installation, file, "written by init"))
      plan.todos.push(`${file} was changed, so it was kept.`);
  }
  // An entry that could not be removed still calls the launcher, and the next try needs the record.
  if (plan.problems.length > 0) planRecord(plan, record);
  else
    for (const file of [PUSH_SCRIPT, LAUNCHER_FILE, RECORD_FILE])
      plan.edit(file, "written by init", () => undefined);
}
