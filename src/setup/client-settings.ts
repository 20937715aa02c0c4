import path from "node:path";
import type { HookEvent } from "../agents/call.ts";
import { readBytes } from "../platform/files/read.ts";
import type { Client, HookFormat } from "../agents/client.ts";
import {
  addElement,
  addProperty,
  getArrayAt,
  getValueAt,
  hasComments,
  parseObject,
  readLooseJson,
  removeValue,
} from "../project/edit/json.ts";
import { installPlugin, uninstallPlugin } from "./client-plugin.ts";
import type { Fault } from "./fault.ts";
import { extendFile, restoreFile, type Installation } from "./installation.ts";
import { getHookCommand, usesLauncher } from "./launcher.ts";
import { without } from "./record.ts";
import type { Survey } from "./survey.ts";

const EMPTY = "{}\n";

/** Past the hook's own deadlines, so that it can log a check that ran out of time before the client gives up. */
const TIMEOUT_SECONDS: Record<HookEvent, number> = {
  "session-start": 30,
  "before-tool": 30,
  "after-tool": 30,
  "turn-end": 60,
};

export const HOOK_EVENTS = Object.keys(TIMEOUT_SECONDS) as HookEvent[];

export interface Handler {
  command: unknown;
  matcher: unknown;
  /** Where it stands in the settings, with its group if it is alone in one. */
  path: (string | number)[];
}

/** The root's settings file, then one for each package that the client could be started in without loading it. */
export function getSettingsFiles(survey: Survey, client: Client): string[] {
  const folders = client.readsParentSettings ? ["."] : survey.packages.map(({ folder }) => folder);
  return folders.map((folder) => path.posix.join(folder, client.settingsFile));
}

/** The names under which `init` registers the hook for an event. */
function getEventNames({ events }: Client, event: HookEvent): string[] {
  const { name, fallback } = events[event];
  return fallback === undefined ? [name] : [name, fallback];
}

export function listHandlers(settings: unknown, client: Client, eventName: string): Handler[] {
  const eventPath = ["hooks", eventName];
  return getArrayAt(settings, eventPath).flatMap((entry, index) => {
    const handlers = client.hookFormat?.groupsHandlers ? getArrayAt(entry, ["hooks"]) : [entry];
    return handlers.map((handler, position) => ({
      command: getValueAt(handler, ["command"]),
      matcher: getValueAt(entry, ["matcher"]),
      path: handlers.length === 1 ? [...eventPath, index] : [...eventPath, index, "hooks", position],
    }));
  });
}

/** What a file on disk holds that guardlint can read, and that its client cannot. */
export function findRefusedSyntax(root: string, file: string, client: Client): Fault | undefined {
  const text = readBytes(path.resolve(root, file))?.toString() ?? "";
  const parts: HookFormat["tolerates"] = [];
  if (hasComments(text)) parts.push("comments");
  if (text.startsWith("\uFEFF")) parts.push("byte order mark");
  const refused = parts.filter((part) => !client.hookFormat?.tolerates.includes(part)).join(" and the ");
  if (refused === "") return undefined;
  return {
    problem: `${client.title} does not load ${file} as it stands.`,
    remedy: `Remove the ${refused} from it.`,
  };
}

function listOurHandlers(text: string, client: Client, eventName: string): Handler[] {
  return listHandlers(readLooseJson(text), client, eventName).filter(({ command }) => usesLauncher(command));
}

function removeHandlers(text: string, client: Client, eventName: string): string {
  const [handler] = listOurHandlers(text, client, eventName);
  return handler ? removeHandlers(removeValue(text, handler.path), client, eventName) : text;
}

/** A handler that is up to date stays as it is, with whatever time-out a person has given it. */
function addHandler(text: string, client: Client, command: string, event: HookEvent, name: string): string {
  const { matcher } = client.events[event];
  const handler = client.hookFormat?.createHandler(command, TIMEOUT_SECONDS[event]);
  const [current, ...others] = listOurHandlers(text, client, name);
  if (current?.command === handler?.command && current?.matcher === matcher && others.length === 0)
    return text;
  const entry = client.hookFormat?.groupsHandlers ? { matcher, hooks: [handler] } : { ...handler, matcher };
  return addElement(removeHandlers(text, client, name), ["hooks", name], entry);
}

/** Registers `command` for every event. */
export function addHandlers(original: string, client: Client, command: string): string {
  parseObject(original);
  let text = original;
  for (const event of HOOK_EVENTS)
    for (const name of getEventNames(client, event)) text = addHandler(text, client, command, event, name);
  return text;
}

export function removeAllHandlers(original: string, client: Client): string {
  parseObject(original);
  const names = HOOK_EVENTS.flatMap((event) => getEventNames(client, event));
  return names.reduceRight((text, name) => removeHandlers(text, client, name), original);
}

function hasOurHandlers(text: string, client: Client): boolean {
  return HOOK_EVENTS.some((event) => listOurHandlers(text, client, client.events[event].name).length > 0);
}

function describeSettings({ title, denyList }: Client): string {
  return `${title}: ${denyList ? "deny list (L1), " : ""}hooks (L2, L3)`;
}

export function installClientSettings(installation: Installation, client: Client): void {
  const { survey, plan, record } = installation;
  if (client.pluginTemplate) {
    installPlugin(plan, client, client.pluginTemplate);
    return;
  }
  const command = getHookCommand(client.hooksFollowAgent ? client.projectVariable : undefined);
  const { path: denyPath = [], rules = [] } = client.denyList ?? {};
  for (const file of getSettingsFiles(survey, client)) {
    extendFile(installation, file, describeSettings(client), EMPTY, (original) => {
      parseObject(original);
      let text = original;
      for (const [key, value] of Object.entries(client.hookFormat?.requiredSettings ?? {}))
        text = addProperty(text, [key], value);
      const denied = getArrayAt(readLooseJson(text), denyPath);
      for (const rule of rules) if (!denied.includes(rule)) text = addElement(text, denyPath, rule);
      text = addHandlers(text, client, command);

      const earlier = rules.filter((rule) => denied.includes(rule));
      if (earlier.length > 0 && !hasOurHandlers(original, client)) record.earlierDenyRules[file] ??= earlier;
      const fault = findRefusedSyntax(survey.repository.root, file, client);
      if (fault) plan.todos.push(`${fault.problem} ${fault.remedy}`);
      return text;
    });
  }
}

export function uninstallClientSettings(installation: Installation, client: Client): void {
  const { survey, plan, record } = installation;
  if (client.pluginTemplate) {
    uninstallPlugin(plan, client);
    return;
  }
  const { path: denyPath = [], rules = [] } = client.denyList ?? {};
  const empty = JSON.stringify(client.hookFormat?.requiredSettings ?? {}, null, 2);
  // A folder that is no longer a workspace may still hold settings of ours.
  const strays = survey.files.filter((file) => file.endsWith(`/${client.settingsFile}`));
  for (const file of new Set([...getSettingsFiles(survey, client), ...strays])) {
    const earlier = record.earlierDenyRules[file] ?? [];
    if (!usesLauncher(plan.read(file))) continue;
    restoreFile(installation, file, describeSettings(client), empty, (original) => {
      let text = removeAllHandlers(original, client);
      for (const rule of rules.filter((ours) => !earlier.includes(ours)).toReversed()) {
        const index = getArrayAt(readLooseJson(text), denyPath).lastIndexOf(rule);
        if (index >= 0) text = removeValue(text, [...denyPath, index]);
      }
      record.earlierDenyRules = without(record.earlierDenyRules, file);
      return text;
    });
  }
}
