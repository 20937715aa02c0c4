import path from "node:path";
import { getAncestors } from "../../../platform/files/paths.ts";
import { createGlobMatcher } from "../../../platform/globs.ts";
import { isRecord } from "../../../platform/jsonc.ts";
import { isKnown, UNKNOWN } from "../../actions.ts";
import type { Invocation, Program } from "../invocation.ts";
import { parseOptions } from "../../../platform/process/parse-options.ts";
import { readPackageCommand, type PackageCommand } from "../package-managers.ts";
import type { Stream } from "../stream.ts";
import { startBin } from "./node.ts";
import { findNearestPackage, findPackages, type Package } from "./workspaces.ts";
import { writeSuppressions } from "./writers.ts";

const INSTALLING = ["preinstall", "install", "postinstall", "prepare"];
const PACKING = ["prepack", "prepare", "postpack"];

/** The scripts that a verb runs unasked: https://docs.npmjs.com/cli/using-npm/scripts#life-cycle-operation-order */
const LIFE_CYCLES = new Map(
  Object.entries({
    add: INSTALLING,
    ci: INSTALLING,
    version: ["preversion", "version", "postversion"],
    pack: PACKING,
    publish: ["prepublishOnly", ...PACKING, "publish", "postpublish"],
  }),
);

/** The programs that run the scripts of a package.json. */
export const SCRIPT_RUNNERS: Record<string, Program> = {
  "npm pnpm yarn bun"(call) {
    const command = readPackageCommand(call);
    if (command?.verb === "pkg") editManifests(call, command);
    call.effects.isDiskStale = true;
    if (command?.verb === "run") return run(call, command);
    if (command) runLifeCycle(call, command);
    return undefined;
  },
  "npm-run-all npm-run-all2 run-s run-p"(call) {
    const { operands, separator } = parseOptions(call.args, "max-parallel= npm-path=");
    for (const task of operands.slice(0, separator)) runMatching(call, task);
    return undefined;
  },
  "concurrently conc"(call) {
    const table = "n|names= c|prefix-colors= p|prefix= s|success= m|max-processes= restart-tries=";
    for (const command of parseOptions(call.args, table).operands) {
      const task = /^(?:npm|pnpm|yarn|bun|node):(.+)/.exec(command)?.[1];
      if (task === undefined) call.runScript(command);
      else runMatching(call, task.replace("*", "**"));
    }
    return undefined;
  },
  "turbo lerna"(call) {
    const { has, getAll, operands, separator } = parseOptions(call.args, "F|scope|filter= concurrency= ui=");
    call.effects.isDiskStale = true;
    if (has("dry", "dry-run") || (call.program === "lerna" && operands[0] !== "run")) return undefined;
    const filters = has("filter") ? getAll("filter") : ["**"];
    const options = parseOptions([], "");
    const packages = findPackages({ options, filters }, call.cwd, call.effects);
    const args = separator === undefined ? [] : operands.slice(separator);
    for (const task of operands.slice(operands[0] === "run" ? 1 : 0, separator)) {
      for (const each of packages) runNamed(call, each, task, args);
    }
    return undefined;
  },
};

function run(call: Invocation, command: PackageCommand): Stream | undefined {
  const [name, ...words] = command.rest;
  if (name === undefined || command.options.has("help", "h")) return undefined;
  const args = call.program !== "npm" && words[0] === "--" ? words.slice(1) : words;
  const packages = findPackages(command, call.cwd, call.effects);
  const isNamed = toNameTest(call.program, name);
  const found = packages.flatMap((each) =>
    Object.keys(each.scripts).flatMap((script) => (isNamed(script) ? { each, script } : [])),
  );
  for (const { each, script } of found) {
    const hasNeighbours = !command.options.has("ignore-scripts") && !isYarnBerry(call, each);
    runNamed(call, each, script, args, { hasNeighbours });
  }
  if (found.length > 0) return undefined;
  // Whatever a script that cannot be read is called, these options are ESLint's.
  writeSuppressions({ ...call, args });
  const isBin = call.program !== "npm" && /^[\w@./-]+$/.test(name);
  return isBin || name === "guardlint" ? startBin(call, command) : undefined;
}

/** pnpm also takes `/^build:/`. Only its plain forms are followed, since a pattern could take for ever to match. */
function toNameTest(program: string, name: string): (script: string) => boolean {
  const source = program === "pnpm" ? /^\/((?:[\w:^$|-]|\.[*+]?){1,60})\/$/.exec(name)?.[1] : undefined;
  const isPlain = source !== undefined && source.split(/[*+]/).length <= 3;
  return (script) => (isPlain ? new RegExp(source).test(script) : script === name);
}

/** From version 2 on, Yarn runs no `pre` and `post` scripts. */
function isYarnBerry({ program, effects }: Invocation, { folder }: Package): boolean {
  return (
    program === "yarn" &&
    [...getAncestors(folder)].some((at) => effects.getType(path.join(at, ".yarnrc.yml")))
  );
}

function runLifeCycle(call: Invocation, command: PackageCommand): void {
  const { verb, operands, options } = command;
  const names = LIFE_CYCLES.get(verb);
  // Adding a package runs that package's scripts, and `npm version` alone only prints.
  const isIdle = verb === "version" ? call.args.at(-1) === verb : operands.length > 0;
  if (!names || isIdle || options.has("ignore-scripts", "global", "help", "h")) return;
  if (names === INSTALLING && options.has("dry-run", "package-lock-only", "lockfile-only")) return;
  for (const each of findPackages(command, call.cwd, call.effects)) {
    for (const name of names) runNamed(call, each, name, [], { hasNeighbours: false });
  }
}

/** A task such as `build:*` or `lint -- --fix`. In its name, `:` parts words as `/` does in a glob. */
function runMatching(call: Invocation, task: string): void {
  const [pattern = "", ...args] = task.split(/\s+/).filter((word) => word !== "--");
  const toPath = (name: string) => name.replaceAll(":", "/");
  call.effects.isDiskStale = true;
  if (!isKnown(pattern) || pattern === "") return;
  const isMatch = createGlobMatcher([toPath(pattern)]);
  for (const each of findNearestPackage(call.cwd, call.effects)) {
    for (const name of Object.keys(each.scripts)) if (isMatch(toPath(name))) runNamed(call, each, name, args);
  }
}

/** Runs a script between its `pre` and `post` scripts. Arguments go to the end of its text, and to it alone. */
function runNamed(
  call: Invocation,
  { folder, scripts }: Package,
  name: string,
  args: readonly string[],
  { hasNeighbours = true } = {},
): void {
  if (!Object.hasOwn(scripts, name)) return;
  const quoted = args.map((arg) => `'${arg.replaceAll("'", "'\\''")}'`);
  for (const each of hasNeighbours ? [`pre${name}`, name, `post${name}`] : [name]) {
    const text = scripts[each];
    if (text === undefined) continue;
    const script = [text, ...(each === name ? quoted : [])].join(" ");
    call.effects.inPackageScript(folder, each, () => call.runScript(script, { cwd: folder }));
  }
}

/** `npm pkg set a.b=c` and `npm pkg delete a.b` are edits of package.json like any other. */
function editManifests({ cwd, effects }: Invocation, command: PackageCommand): void {
  const [verb, ...changes] = command.operands;
  if (verb !== "set" && verb !== "delete") return;
  for (const { folder } of findPackages(command, cwd, effects)) {
    const file = path.join(folder, "package.json");
    effects.write(file, { text: applyChanges(effects.open(file)(), changes, command.options.has("json")) });
  }
}

function applyChanges(text: string, changes: string[], isJson: boolean): string {
  try {
    const manifest: unknown = JSON.parse(text.replace(/^\uFEFF/, ""));
    for (const change of changes) {
      const [, key = "", value] = /^([^=]*)(?:=(.*))?$/s.exec(change) ?? [];
      const names = Array.from(key.matchAll(/\[["']?(.*?)["']?\]|[^.[]+/g), ([all, inner]) => inner ?? all);
      const last = names.pop() ?? "";
      let parent = manifest;
      for (const name of names) {
        if (!isRecord(parent) || name in Object.prototype) return UNKNOWN;
        parent = parent[name] ??= {};
      }
      if (!isRecord(parent)) return UNKNOWN;
      parent[last] = isJson && value !== undefined ? JSON.parse(value) : value;
    }
    return `${JSON.stringify(manifest, null, 2)}\n`;
  } catch {
    return UNKNOWN;
  }
}
