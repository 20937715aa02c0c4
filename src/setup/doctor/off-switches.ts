import { homedir } from "node:os";
import path from "node:path";
import type { Client } from "../../agents/client.ts";
import { getClientHome } from "../../agents/clients/index.ts";
import { readSwitch } from "../../analysis/harness/off-switch.ts";
import { isInside, toRelative } from "../../platform/files/paths.ts";
import { readSource } from "../../platform/files/read.ts";

/** The setting that stops a client's hooks when it is started in `folder`, and its file as a person would name it. */
export function findOffSwitch(
  root: string,
  folder: string,
  client: Client,
): { name: string; place: string } | undefined {
  for (const offSwitch of client.offSwitches) {
    const files = offSwitch.files.map((file) => path.join(root, folder, file));
    const own = offSwitch.homeFiles.map((file) => path.join(getClientHome(client), file));
    for (const file of [...files, ...own]) {
      const isOff = readSwitch(file, readSource(file) ?? "", offSwitch);
      const entry = typeof offSwitch.value === "string" ? `"${offSwitch.value}" under ` : "";
      if (isOff) return { name: entry + offSwitch.key.join("."), place: show(root, file) };
      if (isOff === false) break;
    }
  }
  return undefined;
}

function show(root: string, file: string): string {
  if (isInside(root, file)) return toRelative(root, file);
  return isInside(homedir(), file) ? `~/${toRelative(homedir(), file)}` : file;
}
