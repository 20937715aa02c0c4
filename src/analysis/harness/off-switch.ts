import { getValueAt } from "../../project/edit/json.ts";
import { parseSettings } from "./layout.ts";

/** A setting that stops a client's hooks. */
export interface Switch {
  key: string[];
  /** The value that does it, or the entry that does it in a list. */
  value: boolean | string;
}

/** Whether a settings file turns the hooks off. `undefined` leaves it to the next file, as a list without the entry does. */
export function readSwitch(file: string, text: string, { key, value }: Switch): boolean | undefined {
  const found = file.endsWith(".toml") ? readTomlFlag(text, key) : getValueAt(parseSettings(text), key);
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
