import path from "node:path";
import type { Client } from "../agents/client.ts";
import { GuardlintError } from "../platform/errors.ts";
import { readSource } from "../platform/files/read.ts";
import type { Plan } from "./plan.ts";
import { readTemplate, usesLauncher } from "./launcher.ts";

function describePlugin({ title }: Client): string {
  return `${title}: a plugin that calls the hook (L2, L3)`;
}

export function installPlugin(plan: Plan, client: Client, template: string): void {
  plan.edit(client.settingsFile, describePlugin(client), (text) => {
    if (text?.trim() && !usesLauncher(text))
      throw new GuardlintError("it is not guardlint's plugin. Rename it, and run init again");
    return readTemplate(template);
  });
}

export function uninstallPlugin(plan: Plan, client: Client): void {
  if (usesLauncher(plan.read(client.settingsFile)))
    plan.edit(client.settingsFile, describePlugin(client), () => undefined);
}

/** The plugin's text, where the client has one that calls the launcher. */
export function readPlugin(root: string, { pluginTemplate, settingsFile }: Client): string | undefined {
  const text = pluginTemplate && readSource(path.join(root, settingsFile));
  return usesLauncher(text) ? text?.replaceAll("\r\n", "\n") : undefined;
}
