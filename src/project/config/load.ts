import path from "node:path";
import * as v from "valibot";
import { readSource, readText } from "../../platform/files/read.ts";
import { parseStored } from "../../platform/files/validated-json.ts";
import { getErrorMessage } from "../../platform/errors.ts";
import { parseJsonc } from "../../platform/jsonc.ts";
import { configSchema, type Config } from "./schema.ts";

export const CONFIG_FILE = "guardlint.config.json";
const CONFIG_VERSION = 1;

/** The settings at a repository's root, with every default filled in. Throws when the file is broken. */
export function loadConfig(root: string): Config {
  const text = readText(path.join(root, CONFIG_FILE));
  return text === undefined
    ? getDefaultConfig()
    : parseStored(CONFIG_FILE, text, configSchema, CONFIG_VERSION);
}

/** For hooks and rules, which must go on: a broken file gives the defaults, and the reason to pass on. */
export function loadConfigOrDefaults(root: string | undefined): { config: Config; problem?: string } {
  try {
    return { config: root === undefined ? getDefaultConfig() : loadConfig(root) };
  } catch (error) {
    return {
      config: { ...getDefaultConfig(), protect: salvageProtect(root) },
      problem: getErrorMessage(error),
    };
  }
}

/** A typo, a comment or a merge conflict elsewhere in the file must not lift a protection. */
function salvageProtect(root = ""): string[] {
  try {
    const text = readSource(path.join(root, CONFIG_FILE)) ?? "";
    const settings = parseJsonc(text.replace(/^[<=>|]{7}.*/gm, "")).value;
    return v.parse(v.object({ protect: configSchema.entries.protect }), settings).protect;
  } catch {
    return [];
  }
}

function getDefaultConfig(): Config {
  return v.parse(configSchema, {});
}
