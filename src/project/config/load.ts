import path from "node:path";
import * as v from "valibot";
import { readText } from "../../platform/files/read.ts";
import { describeIssue } from "../../platform/files/validated-json.ts";
import { getErrorMessage, GuardlintError } from "../../platform/errors.ts";
import { isRecord, parseJsonc } from "../../platform/jsonc.ts";
import { configSchema, type Config } from "./schema.ts";

export const CONFIG_FILE = "guardlint.config.json";
const CONFIG_VERSION = 1;
const MAX_NAMED_FAULTS = 5;
const CONFLICT_MARKER = /^[<=>|]{7}.*/gm;
const STRING_OR_COMMENT = /("(?:[^"\\]|\\.)*")|\/\/.*|\/\*[^]*?\*\//g;
const STRING_OR_LAST_COMMA = /("(?:[^"\\]|\\.)*")|,(?=\s*[\]}])/g;

export interface LoadedConfig {
  /** With the default in place of each setting that is absent or wrong. */
  config: Config;
  problem?: string;
}

/** The settings at a repository's root, with every default filled in. Throws when any part of the file is wrong. */
export function loadConfig(root: string): Config {
  const { config, problem } = loadConfigOrDefaults(root);
  if (problem !== undefined) throw new GuardlintError(problem);
  return config;
}

/** For hooks and rules, which must go on: the settings that can be read, and the problem to pass on. */
export function loadConfigOrDefaults(root: string | undefined): LoadedConfig {
  try {
    return parseConfig((root && readText(path.join(root, CONFIG_FILE))) ?? "{}");
  } catch (error) {
    return { ...parseConfig("{}"), problem: getErrorMessage(error) };
  }
}

/** Reads the text of the file, which may have comments and trailing commas. */
export function parseConfig(text: string): LoadedConfig {
  const { value, problem: syntax } = readJson(text);
  const settings = isRecord(value) ? value : {};
  const { version } = settings;
  let problem: string | undefined;
  if (syntax !== undefined) problem = `${CONFIG_FILE} is not valid JSON: ${syntax}.`;
  else if (settings !== value) problem = `${CONFIG_FILE} is not valid: it must hold an object.`;
  else if (typeof version === "number" && version > CONFIG_VERSION)
    problem = `${CONFIG_FILE} has format version ${version}, and this guardlint reads up to ${CONFIG_VERSION}. Upgrade guardlint.`;
  // What is read of such a file is a guess, and no guess may turn a guard off.
  if (problem !== undefined) delete settings.guards;

  const faults: string[] = [];
  for (;;) {
    const result = v.safeParse(configSchema, settings, { abortEarly: true });
    if (result.success) {
      const named = faults.slice(0, MAX_NAMED_FAULTS).join("; ");
      if (named) problem ??= `${CONFIG_FILE} is not valid: ${named}.`;
      return { config: result.output, problem };
    }
    faults.push(describeIssue(result.issues[0]));
    removeWrongValue(result.issues[0]);
  }
}

/** Only a damaged file needs the parser's package, whose loading would slow every hook call. */
function readJson(text: string): ReturnType<typeof parseJsonc> {
  try {
    return { value: JSON.parse(text.replace(STRING_OR_COMMENT, "$1 ").replace(STRING_OR_LAST_COMMA, "$1")) };
  } catch {
    const merged = text.replace(CONFLICT_MARKER, "");
    const parsed = parseJsonc(merged);
    return merged === text ? parsed : { ...parsed, problem: "it has an unresolved merge conflict" };
  }
}

/** Takes out the one key or list item that an issue is about. Where a key is missing, that is what lacks it. */
function removeWrongValue(issue: v.BaseIssue<unknown>): void {
  const step = issue.path?.findLast(({ value }) => value !== undefined);
  if (Array.isArray(step?.input)) step.input.splice(Number(step.key), 1);
  else if (isRecord(step?.input)) Reflect.deleteProperty(step.input, String(step.key));
  else throw new GuardlintError(`${CONFIG_FILE} is not valid: ${describeIssue(issue)}.`);
}
