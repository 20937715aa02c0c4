import path from "node:path";
import type { Client, OffSwitch } from "../../agents/client.ts";
import { getClientHome } from "../../agents/clients/index.ts";
import { getHomeFolder, isInside, toRelative } from "../../platform/files/paths.ts";
import { readSource } from "../../platform/files/read.ts";
import { getValueAt, readLooseJson } from "../../project/edit/json.ts";

/** The setting that stops a client's hooks when it is started in `folder`, and its file as a person would name it. */
export function findOffSwitch(
  root: string,
  folder: string,
  client: Client,
): { name: string; place: string } | undefined {
  for (const offSwitch of client.offSwitches) {
    const files = offSwitch.files.map((file) => path.join(root, folder, file));
    for (const file of [...files, path.join(getClientHome(client), offSwitch.homeFile)]) {
      const isOff = readSwitch(file, offSwitch);
      if (isOff) return { name: offSwitch.key.join("."), place: show(root, file) };
      if (isOff === false) break;
    }
  }
  return undefined;
}

/** `undefined` leaves it to the next file. Lists are merged, so one without the entry does that too. */
function readSwitch(file: string, { key, value }: OffSwitch): boolean | undefined {
  const text = readSource(file) ?? "";
  const found = file.endsWith(".toml") ? readTomlFlag(text, key) : getValueAt(readLooseJson(text), key);
  if (typeof found === "boolean") return found === value;
  return (Array.isArray(found) && found.includes(value)) || undefined;
}

/** A boolean under its table's heading, or with a dotted key. */
function readTomlFlag(toml: string, key: string[]): boolean | undefined {
  let table = "";
  for (const line of toml.split("\n")) {
    table = /^\s*\[+([^\]]*)\]/.exec(line)?.[1]?.trim().concat(".") ?? table;
    const [, name, value] = /^\s*([\w.]+)\s*=\s*(true|false)\b/.exec(line) ?? [];
    if (name !== undefined && table + name === key.join(".")) return value === "true";
  }
  return undefined;
}

function show(root: string, file: string): string {
  if (isInside(root, file)) return toRelative(root, file);
  return isInside(getHomeFolder(), file) ? `~/${toRelative(getHomeFolder(), file)}` : file;
}
