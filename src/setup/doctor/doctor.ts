import { CONFIG_FILE, loadConfigOrDefaults } from "../../project/config/load.ts";
import type { Config } from "../../project/config/schema.ts";
import { readLastCalls } from "../../project/events/health.ts";
import type { ProjectLinter } from "../../lint/project-linter.ts";
import { HOOK_EVENTS } from "../client-settings.ts";
import { readPlugin } from "../client-plugin.ts";
import type { Client } from "../../agents/client.ts";
import { CLIENTS } from "../../agents/clients/index.ts";
import { loadRecord } from "../record.ts";
import { surveyRepository, type Survey } from "../survey.ts";
import { probeEdit, probeQuietEvents, probeSessionStart, probeShell } from "./client-probes.ts";
import {
  checkDenyList,
  checkMatchers,
  checkRootSettings,
  checkWorkspaceSettings,
  findCommand,
  readSettings,
} from "./client-settings.ts";
import { checkVersion } from "./client-version.ts";
import { checkExtraRules } from "./extra-rules.ts";
import { checkPush } from "./push.ts";
import { failed, passed, RUN_INIT, warned, type CheckResult, type Layer, type Outcome } from "./result.ts";
import { checkRules, type LintProbe } from "./rules.ts";
import {
  checkBase,
  checkKnowledge,
  checkLauncher,
  checkPackage,
  checkRecentErrors,
  checkStrayConfigs,
} from "./state.ts";
import { checkTeamRules } from "./team-rules.ts";
import { checkSubFolders, checkUnguarded } from "./unguarded.ts";

/** A check that does not apply has no outcome, and gets no row. */
type Row = [layer: Layer, check: string, outcome: Outcome | undefined];

function toResults(rows: Row[], client?: string): CheckResult[] {
  return rows.flatMap(([layer, check, outcome]) => (outcome ? { layer, client, check, ...outcome } : []));
}

/** Proves each layer by probing it as installed. It changes no project file. */
export async function runDoctor(cwd: string, linter: ProjectLinter): Promise<CheckResult[]> {
  const survey = await surveyRepository(cwd);
  const { repository } = survey;
  const { config, problem } = loadConfigOrDefaults(repository.root);
  const { agents } = loadRecord(repository.root);
  const clients = CLIENTS.filter((client) => agents.includes(client.id) || isWired(survey, client));
  const { results: ruleResults, probe } = await checkRules(survey, linter);
  const lastCalls = readLastCalls(repository);

  return [
    ...toResults([
      ["install", "package", checkPackage(survey)],
      ["install", "launcher", checkLauncher(survey, agents.length > 0)],
      [
        "install",
        CONFIG_FILE,
        problem === undefined
          ? undefined
          : failed(problem, "Repair it. Until then the default stands in for what cannot be read."),
      ],
      ["install", CONFIG_FILE, checkStrayConfigs(survey)],
      ["L2", "agents", clients.length > 0 ? undefined : failed("No agent runs guardlint's hook.", RUN_INIT)],
      ...checkUnguarded(survey, clients).map((outcome): Row => ["L2", "other agents", outcome]),
    ]),
    ...clients.flatMap((client) => checkClient(survey, client, config, probe, lastCalls.get(client.id))),
    ...checkPush(survey, probe),
    ...ruleResults,
    ...(await checkExtraRules(repository.root, config.lint.extraRules, linter)),
    ...checkTeamRules(repository.root),
    ...toResults([
      ["state", "base", checkBase(repository)],
      ["state", "errors", checkRecentErrors(repository)],
      ["state", "knowledge base", await checkKnowledge(repository, config)],
    ]),
  ];
}

function isWired({ repository }: Survey, client: Client): boolean {
  if (client.pluginTemplate) return readPlugin(repository.root, client) !== undefined;
  const settings = readSettings(repository.root, client.settingsFile);
  return HOOK_EVENTS.some((event) => findCommand(settings, client, event) !== undefined);
}

function checkClient(
  survey: Survey,
  client: Client,
  config: Config,
  probe: LintProbe | undefined,
  lastCall: string | undefined,
): CheckResult[] {
  const { root } = survey.repository;
  const loading = checkRootSettings(survey, client);
  const settings = readSettings(root, client.settingsFile);
  const target = { root, client, settings, config };
  // The probes would pass, and mislead, for hooks that the client does not load.
  const probes: Row[] =
    loading.status === "failed"
      ? []
      : [
          ["L1", "deny list", checkDenyList(settings, client)],
          ["L2", "matchers", checkMatchers(settings, client)],
          ["L2", "shell command", probeShell(target)],
          ["L2", "edit", probe && probeEdit(target, probe)],
          ["L2", "after tool, end of turn", probeQuietEvents(target)],
          ["L2", "workspaces", checkWorkspaceSettings(survey, client)],
          ["L2", "sub-folders", checkSubFolders(client)],
          ["L3", "session start", probeSessionStart(target)],
        ];
  const lastCalled = lastCall === undefined ? warned("never", client.manualStep) : passed(lastCall);
  return toResults(
    [
      ["install", "settings", loading],
      ["install", "version", checkVersion(root, client)],
      ...probes,
      ["state", "last real call", lastCalled],
    ],
    client.id,
  );
}
