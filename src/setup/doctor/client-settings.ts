import path from "node:path";
import type { HookEvent } from "../../agents/call.ts";
import { readSource } from "../../platform/files/read.ts";
import { getErrorMessage } from "../../platform/errors.ts";
import { findRefusedSyntax, getSettingsFiles, listHandlers } from "../client-settings.ts";
import { readPlugin } from "../client-plugin.ts";
import type { Client } from "../../agents/client.ts";
import { listSome } from "../../platform/lists.ts";
import { getArrayAt, parseObject, readLooseJson } from "../../project/edit/json.ts";
import { readTemplate, throughLauncher, usesLauncher } from "../launcher.ts";
import type { Survey } from "../survey.ts";
import { findOffSwitch } from "./off-switches.ts";
import { failed, fromFault, passed, RUN_INIT, warned, type Outcome } from "./result.ts";

const MUST_BE_DENIED = ["git commit --no-verify -m fix", "git push --force"];
const MUST_BE_ALLOWED = 'git commit -m "Explain why --no-verify and git push --force are refused"';

/** Also a command that a person wired by hand. */
function callsGuardlint(command: unknown): command is string {
  return (
    usesLauncher(command) ||
    (typeof command === "string" && /guardlint\S*\s+(?:hook|file\b.*--hook)\b/.test(command))
  );
}

function selectsTool(matcher: unknown, tool: string): boolean {
  if (typeof matcher !== "string" || matcher === "" || matcher === "*") return true;
  try {
    return new RegExp(matcher).test(tool);
  } catch {
    return false;
  }
}

export function readSettings(root: string, file: string): unknown {
  return readLooseJson(readSource(path.join(root, file)));
}

/** The command that the client would run for an event, and for a tool where the event has one. */
export function findCommand(
  settings: unknown,
  client: Client,
  event: HookEvent,
  tool?: string,
): string | undefined {
  if (client.pluginTemplate) return throughLauncher("guardlint hook");
  return listHandlers(settings, client, client.events[event].name)
    .filter(({ matcher }) => tool === undefined || selectsTool(matcher, tool))
    .map(({ command }) => command)
    .find(callsGuardlint);
}

/** Whether the client will load one settings file, and run its hooks. */
function checkFile(root: string, file: string, client: Client): Outcome | undefined {
  const text = readSource(path.join(root, file));
  if (text === undefined) return failed(`${file} is missing.`, RUN_INIT);
  if (client.pluginTemplate) {
    const plugin = readPlugin(root, client);
    if (plugin === undefined)
      return failed(`${file} does not call guardlint.`, "Remove it, then run `guardlint init`.");
    const isCurrent = plugin === readTemplate(client.pluginTemplate);
    return (
      checkSwitches(root, file, client) ??
      (isCurrent ? undefined : warned(`${file} is not the one that this version writes.`, RUN_INIT))
    );
  }
  try {
    parseObject(text);
  } catch (error) {
    return failed(
      `${client.title} ignores ${file}: ${getErrorMessage(error)}.`,
      "Repair the file, then run `guardlint init`.",
    );
  }
  const refused = findRefusedSyntax(root, file, client);
  return refused ? fromFault(refused) : checkSwitches(root, file, client);
}

function checkSwitches(root: string, file: string, client: Client): Outcome | undefined {
  const off = findOffSwitch(root, file.slice(0, -client.settingsFile.length), client);
  return (
    off && failed(`${off.name} in ${off.place} turns the hooks off.`, `Remove ${off.name} from ${off.place}.`)
  );
}

export function checkRootSettings({ repository }: Survey, client: Client): Outcome {
  return checkFile(repository.root, client.settingsFile, client) ?? passed(client.settingsFile);
}

/** The workspaces' files must run the same commands as the root's, which are the ones that are probed. */
export function checkWorkspaceSettings(survey: Survey, client: Client): Outcome | undefined {
  const { root } = survey.repository;
  const files = getSettingsFiles(survey, client).filter((file) => file !== client.settingsFile);
  if (files.length === 0) return undefined;
  const getCommand = (file: string) => findCommand(readSettings(root, file), client, "before-tool");
  const [broken] = files.flatMap((file) => checkFile(root, file, client) ?? []);
  if (broken) return broken;
  const unwired = files.filter(
    (file) => getCommand(file) === undefined || getCommand(file) !== getCommand(client.settingsFile),
  );
  if (unwired.length > 0) return failed(`${listSome(unwired)} does not run the root's hook.`, RUN_INIT);
  return passed(listSome(files));
}

// https://code.claude.com/docs/en/permissions
function refusesCommand(rule: string, command: string): boolean {
  const pattern = /^Bash\((.*)\)$/s.exec(rule)?.[1]?.replace(/:\*$/, " *");
  if (pattern === undefined) return rule === "Bash";
  const parts = pattern.split("*").map((part) => part.replace(/[$()+.?[\\\]^{|}]/g, "\\$&"));
  // A final space and `*` is a word boundary: it also matches the command with nothing after it.
  return new RegExp(`^${parts.join(".*").replace(/ \.\*$/, "(?: .*)?")}$`, "s").test(command);
}

/** Settings from an earlier `init` work, but their matchers keep some calls from the hook. */
export function checkMatchers(settings: unknown, client: Client): Outcome | undefined {
  const isOutdated = Object.values(client.events).some(({ name, matcher }) => {
    const handlers = listHandlers(settings, client, name).filter(({ command }) => usesLauncher(command));
    return (
      handlers.length > 0 && !handlers.some((handler) => handler.matcher === matcher || !handler.matcher)
    );
  });
  return isOutdated
    ? warned(
        `The matchers in ${client.settingsFile} are not the current ones, so some tools may go unchecked.`,
        RUN_INIT,
      )
    : undefined;
}

/** Only the client can apply its deny list, so the rules are held against sample commands here. */
export function checkDenyList(settings: unknown, { denyList }: Client): Outcome | undefined {
  if (!denyList) return undefined;
  const rules = getArrayAt(settings, denyList.path).filter((rule) => typeof rule === "string");
  const findRule = (command: string) => rules.find((rule) => refusesCommand(rule, command));
  const allowed = MUST_BE_DENIED.find((command) => !findRule(command));
  if (allowed !== undefined) return failed(`No rule refuses \`${allowed}\`.`, RUN_INIT);
  const tooWide = findRule(MUST_BE_ALLOWED);
  if (tooWide !== undefined) {
    return failed(
      `${tooWide} refuses a commit for the words in its message.`,
      "Remove that rule. The hook tells a flag from a message.",
    );
  }
  return passed("refuses --no-verify and a force push, and allows a message that mentions them");
}
