import path from "node:path";
import { createDerivedCache, projectFiles } from "../../project/files.ts";
import { GuardlintError } from "../../platform/errors.ts";
import { parseJsonc } from "../../platform/jsonc.ts";
import { createModuleReader } from "../../project/typescript/modules.ts";
import {
  fromJson,
  getCallResult,
  getMember,
  getOptions,
  getText,
  oneOf,
  type Value,
} from "../../project/typescript/values.ts";

// https://docs.expo.dev/workflow/configuration/
const STATIC_CONFIGS = ["app.config.json", "app.json"];
const DYNAMIC_CONFIGS = ["ts", "mts", "cts", "mjs", "cjs", "js"].map(
  (extension) => `app.config.${extension}`,
);

const cached = createDerivedCache<string[]>();

/**
 * The URL schemes that the Expo app in `root` registers for any platform or build variant, in lower case.
 * A config script is read, never run.
 */
export function findExpoSchemes(root: string): string[] {
  return cached(root, () => {
    const find = (names: string[]) => names.map((name) => path.join(root, name)).find(projectFiles.exists);
    const [json, script] = [find(STATIC_CONFIGS), find(DYNAMIC_CONFIGS)];
    const configs = [...(json ? [readStatic(json)] : []), ...(script ? readDynamic(script) : [])];
    const schemes = configs
      .flatMap((config) => [config, getMember(config, "expo")])
      .flatMap((app) => [app, getMember(app, "ios"), getMember(app, "android")])
      .flatMap((section) => getStrings(getMember(section, "scheme")));
    return [...new Set(schemes.map((scheme) => scheme.toLowerCase()))];
  });
}

function readStatic(file: string): Value {
  const { value, problem } = parseJsonc(projectFiles.readText(file) ?? "");
  if (problem !== undefined)
    throw new GuardlintError(`Could not read the app's scheme: ${file} is not valid JSON (${problem}).`);
  return fromJson(value, file);
}

function readDynamic(file: string): Value[] {
  // Many only add plugins to app.json, and are not worth loading a parser for.
  if (!/\bscheme\b/.test(projectFiles.readSource(file) ?? "")) return [];
  const config = createModuleReader().read(file)?.exports.get("default");
  return config ? [oneOf([config, getCallResult(config)])] : [];
}

function getStrings(value: Value): string[] {
  return getOptions(value)
    .flatMap((option) =>
      option.kind === "object" ? option.keys().flatMap((key) => getOptions(getMember(option, key))) : option,
    )
    .flatMap((option) => getText(option) || []);
}
