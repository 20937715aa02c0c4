// https://lefthook.dev/configuration/
import { isMap, isScalar, parseDocument, stringify, type Pair, type YAMLMap } from "yaml";
import { GuardlintError } from "../../platform/errors.ts";
import { addProperty, getValueAt, readLooseJson, removeValue } from "../../project/edit/json.ts";
import { getIndentUnit, getLineStart, splice } from "../../project/edit/list.ts";
import { LAUNCHER_FILE } from "../launcher.ts";
import { putBlock, removeBlock } from "../marked-block.ts";
import { PUSH_SCRIPT } from "./shell-hook.ts";
import type { Steps } from "./steps.ts";

type Command = Record<string, string | boolean>;

const COMMANDS_PATH = ["pre-push", "commands"];
const NAMES = { check: "guardlint", eslint: "guardlint-eslint", test: "guardlint-test" };

/** Lefthook's hooks source the `rc` file before they look at any `only` or `skip`. */
export const OUR_RC = `./${PUSH_SCRIPT}`;

/** One of lefthook's config formats. */
interface Format {
  empty: string;
  /** The config, as far as it can be read. */
  read: (text: string) => unknown;
  add: (text: string, commands: Map<string, Command>) => string;
  /** Makes our script the `rc` file, in place of our `check` command. */
  addRc?: (text: string) => string;
  remove: (text: string) => string;
}

export function toCommands({ check, eslint, test }: Partial<Steps>): Map<string, Command> {
  const commands = new Map<string, Command>();
  // Lefthook skips a command when it finds no pushed files: after a deletion, or for a branch that is not checked out.
  // A command that has files of its own always runs.
  if (check)
    commands.set(NAMES.check, { run: `${check} # {files}`, files: `echo ${LAUNCHER_FILE}`, use_stdin: true });
  if (eslint) commands.set(NAMES.eslint, { run: eslint });
  if (test) commands.set(NAMES.test, { run: test });
  return commands;
}

function parseYaml(text: string) {
  const document = parseDocument(text, { merge: true });
  const [error] = document.errors;
  if (error)
    throw new GuardlintError(
      `it is not valid YAML (${error.message.split("\n")[0]?.replace(/:$/, "") ?? ""})`,
    );
  return document;
}

function findPair(map: unknown, key: string): Pair | undefined {
  return isMap(map) ? map.items.find((pair) => isScalar(pair.key) && pair.key.source === key) : undefined;
}

function getRange(node: unknown): [number, number] {
  const [start = 0, end = start] = (node as YAMLMap | null)?.range ?? [];
  return [start, end];
}

/** The end of the last line that a key and its value take. */
function getPairEnd(text: string, pair: Pair): number {
  const last = isMap(pair.value) && !pair.value.flow ? pair.value.items.at(-1) : undefined;
  if (last) return getPairEnd(text, last);
  const end = text.slice(0, Math.max(getRange(pair.key)[1], getRange(pair.value)[1])).trimEnd().length;
  return text.indexOf("\n", end) + 1 || text.length;
}

function getColumn(text: string, pair: Pair): number {
  const [start] = getRange(pair.key);
  return start - getLineStart(text, start);
}

/** Inserts text, since the library's writer would fold long lines and change spacing all over the file. */
function addYamlEntry(text: string, path: string[], value: unknown): string {
  const indent = getIndentUnit(text).length;
  let map: unknown = parseYaml(text).contents;
  let parent: Pair | undefined;
  for (const [depth, key] of path.entries()) {
    const isEmpty = map === null || (isScalar(map) && map.source === "");
    if (!isEmpty && (!isMap(map) || map.flow)) {
      throw new GuardlintError(
        `its ${path.slice(0, depth).join(".") || "top level"} is not a plain block of keys`,
      );
    }
    const pair = findPair(map, key);
    if (pair) {
      [map, parent] = [pair.value, pair];
      continue;
    }
    if (findPair(map, "<<") && depth < path.length - 1)
      throw new GuardlintError(`it merges other keys into ${key}'s place`);
    const last = isMap(map) ? map.items.at(-1) : undefined;
    const column = last ? getColumn(text, last) : parent ? getColumn(text, parent) + indent : 0;
    const offset = parent ? getPairEnd(text, parent) : text.length;
    const nested = path.slice(depth).reduceRight((inner, name) => ({ [name]: inner }), value);
    const lines = stringify(nested, { indent, lineWidth: 0 }).replace(/^(?=.)/gm, " ".repeat(column));
    const isAtLineStart = offset === 0 || text[offset - 1] === "\n";
    return splice(text, offset, offset, isAtLineStart ? lines : `\n${lines.trimEnd()}`);
  }
  return text;
}

/** Removes a key, or its parent where it is the only one. Comments between the two stay. */
function removeYamlEntry(text: string, path: string[]): string {
  const pairs: Pair[] = [];
  for (const key of path) {
    const pair = findPair(pairs.length === 0 ? parseYaml(text).contents : pairs.at(-1)?.value, key);
    if (!pair) return text;
    pairs.push(pair);
  }
  let result = text;
  for (const [height, pair] of pairs.toReversed().entries()) {
    if (height > 0 && isMap(pair.value) && pair.value.items.length > 1) break;
    const start = getLineStart(text, getRange(pair.key)[0]);
    const end = height === 0 ? getPairEnd(text, pair) : text.indexOf("\n", start) + 1;
    if (height > 0 && text.slice(start, end).includes("#")) break;
    result = splice(result, start, end);
  }
  return text.endsWith("\n") ? result : result.replace(/\n$/, "");
}

/** For a format that can be edited key by key. A command that is there already keeps what a person has added to it. */
function byKey(
  read: Format["read"],
  addEntry: (text: string, path: string[], value: unknown) => string,
  removeEntry: (text: string, path: string[]) => string,
): Omit<Format, "empty"> {
  return {
    read,
    add: (text, commands) =>
      [...commands].reduce((edited, [name, command]) => {
        const path = [...COMMANDS_PATH, name];
        const current = getValueAt(read(edited), path);
        const isCurrent = Object.entries(command).every(
          ([key, value]) => getValueAt(current, [key]) === value,
        );
        return isCurrent ? edited : addEntry(removeEntry(edited, path), path, command);
      }, text),
    addRc: (text) => addEntry(removeEntry(text, [...COMMANDS_PATH, NAMES.check]), ["rc"], OUR_RC),
    remove(text) {
      const commands = Object.values(NAMES).map((name) => [...COMMANDS_PATH, name]);
      const rc = getValueAt(read(text), ["rc"]) === OUR_RC ? [["rc"]] : [];
      return [...rc, ...commands].reduceRight((edited, path) => removeEntry(edited, path), text);
    },
  };
}

export function readYaml(text: string): unknown {
  const document = parseDocument(text, { merge: true });
  return document.errors.length === 0 ? document.toJS() : undefined;
}

const yaml: Format = { empty: "", ...byKey(readYaml, addYamlEntry, removeYamlEntry) };

const json: Format = { empty: "{}\n", ...byKey(readLooseJson, addProperty, removeValue) };

const toml: Format = {
  empty: "",
  read(text) {
    const tables = text.split(/^(?=\[)/m).filter((table) => /^\[+"?pre-push\b/.test(table));
    const jobs = tables.flatMap((table) => {
      const [, literal, basic] = /^\s*run\s*=\s*(?:'(.*)'|"(.*)")/m.exec(table) ?? [];
      const run = literal ?? basic?.replace(/\\(["\\])/g, "$1");
      return run === undefined ? [] : { run };
    });
    return { "pre-push": jobs };
  },
  add(text, commands) {
    if (/^\s*(?:"?pre-push"?|commands)\s*[=.]/m.test(text))
      throw new GuardlintError("it sets commands inline");
    const lines = [...commands].flatMap(([name, command]) => [
      `[${[...COMMANDS_PATH, name].join(".")}]`,
      ...Object.entries(command).map(([key, value]) => `${key} = ${JSON.stringify(value)}`),
    ]);
    return putBlock(text, lines, text.length);
  },
  remove: removeBlock,
};

export function getFormat(file: string): Format {
  if (file.endsWith(".toml")) return toml;
  return /\.jsonc?$/.test(file) ? json : yaml;
}

/** Whether a hook, group or job has an `only` or `skip` that can keep it from running. */
export function isConditional(part: unknown): boolean {
  const [only, skip] = [getValueAt(part, ["only"]), getValueAt(part, ["skip"])];
  const canSkip = Array.isArray(skip) ? skip.length > 0 : Boolean(skip);
  return canSkip || (only ?? true) !== true;
}

interface Job {
  name: string;
  run: string;
  job: unknown;
  /** The hook and the groups that it lies in. */
  parents: unknown[];
}

/** Every command and job below a section, at any depth. */
export function listJobs(section: unknown, above: unknown[] = []): Job[] {
  if (typeof section !== "object" || section === null) return [];
  const parents = [...above, section];
  return Object.entries(section).flatMap(([key, job]: [string, unknown]) => {
    const [run, name] = [getValueAt(job, ["run"]), getValueAt(job, ["name"])];
    return typeof run === "string"
      ? { name: typeof name === "string" ? name : key, run, job, parents }
      : listJobs(job, parents);
  });
}
