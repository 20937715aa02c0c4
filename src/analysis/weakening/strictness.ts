// https://www.typescriptlang.org/tsconfig/#Type_Checking_6248
import path from "node:path";
import { parseManifest } from "../../project/manifest.ts";
import { listFoldersAbove, type ReadFile } from "../project-path.ts";
import { COMPUTED, parseSettings, toSettings, type Settings } from "./settings.ts";
import type { Edit, Weakening } from "./weakening.ts";

/** These follow `strict`, unless they are set. */
const STRICT_FAMILY = `noImplicitAny noImplicitThis strictNullChecks strictFunctionTypes strictBindCallApply
  strictPropertyInitialization strictBuiltinIteratorReturn useUnknownInCatchVariables`.split(/\s+/);
const OTHER_FLAGS = `noUncheckedIndexedAccess exactOptionalPropertyTypes noImplicitReturns noImplicitOverride
  noFallthroughCasesInSwitch noPropertyAccessFromIndexSignature noUnusedLocals noUnusedParameters checkJs`.split(
  /\s+/,
);
const FLAGS = ["strict", ...STRICT_FAMILY, ...OTHER_FLAGS];
const MAX_DEPTH = 10;

/** The flags that were in force and no longer are, with `extends` followed. */
export function findLoosenedFlags({ file, before, after, read }: Edit): Weakening[] {
  const [old, current] = [before, after].map((text) => parseSettings(file, text));
  // One that only lists other projects checks nothing itself.
  const isSolution =
    Array.isArray(current?.files) &&
    current.files.length === 0 &&
    "references" in current &&
    !current.include;
  if (!old || !current || isSolution) return [];
  const [was = {}, is = {}] = [old, current].map((config) => resolveOptions(file, config, read, 0));
  const isStrictByDefault = getTypeScriptMajor(file, read) >= 6;
  const getValue = (options: Settings, flag: string): unknown =>
    options[flag] ??
    (STRICT_FAMILY.includes(flag) ? getValue(options, "strict") : flag === "strict" && isStrictByDefault);

  // Under a base that cannot be read, a flag is set to `false` only to overrule it.
  const hasSameBase = JSON.stringify(old.extends) === JSON.stringify(current.extends);
  const loosened = FLAGS.filter((flag) => {
    const value = getValue(was, flag);
    return getValue(is, flag) === false && (value === true || (value === COMPUTED && hasSameBase));
  });
  const found = loosened
    .filter((flag) => !(loosened.includes("strict") && STRICT_FAMILY.includes(flag)))
    .map((flag): Weakening => ({ kind: "strictness", subject: flag, what: `turns \`${flag}\` off` }));
  if (is.noCheck === true && was.noCheck !== true)
    found.push({ kind: "strictness", subject: "noCheck", what: "turns type checking off with `noCheck`" });
  return found;
}

/** A base that cannot be read may set any flag. */
function resolveOptions(file: string, config: Settings, read: ReadFile, depth: number): Settings {
  const names = [config.extends].flat().filter((name) => typeof name === "string");
  const bases = names.map((name) => {
    const base = listBasePaths(file, name).find((candidate) => read(candidate) !== undefined);
    const settings = base === undefined || depth > MAX_DEPTH ? undefined : parseSettings(base, read(base));
    return base !== undefined && settings
      ? resolveOptions(base, settings, read, depth + 1)
      : Object.fromEntries(FLAGS.map((flag) => [flag, COMPUTED]));
  });
  return [...bases, toSettings(config.compilerOptions)].reduce((all, options) => ({ ...all, ...options }));
}

function listBasePaths(file: string, name: string): string[] {
  const places = name.startsWith(".")
    ? [path.posix.join(path.posix.dirname(file), name)]
    : listFoldersAbove(file).map((folder) => path.posix.join(folder, "node_modules", name));
  return places.flatMap((place) => [place, `${place}.json`, `${place}/tsconfig.json`]);
}

/** From version 6 on, `strict` is on unless it is turned off. */
function getTypeScriptMajor(file: string, read: ReadFile): number {
  for (const folder of listFoldersAbove(file)) {
    const installed = read(path.posix.join(folder, "node_modules/typescript/package.json"));
    const declared = parseManifest(read(path.posix.join(folder, "package.json")))?.dependencies.get(
      "typescript",
    );
    const { version = declared } = parseSettings("package.json", installed) ?? {};
    const major = typeof version === "string" ? /^[\^~>=]*(\d+)/.exec(version)?.[1] : undefined;
    if (major !== undefined) return Number(major);
  }
  return 0;
}
