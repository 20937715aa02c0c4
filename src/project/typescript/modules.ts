import type { TSESTree } from "@typescript-eslint/utils";
import { projectFiles } from "../files.ts";
import { parseJsonc } from "../../platform/jsonc.ts";
import { createEvaluator, type Evaluator } from "./evaluate.ts";
import { announceModule, readScript, type Script } from "./parse.ts";
import { resolveImport } from "./resolve-import.ts";
import { getCalleeName, getExportName } from "./syntax.ts";
import {
  buildObject,
  CALL,
  fromJson,
  getCallResult,
  getMember,
  mapOptions,
  once,
  oneOf,
  toImport,
  UNKNOWN,
  type Members,
  type ObjectValue,
  type Value,
} from "./values.ts";

export interface Module {
  /** A module without a default export of its own, such as CommonJS or JSON, is its own `default`. */
  exports: ObjectValue;
  format: "esm" | "commonjs" | "json";
  /** The local name of the default export, if it has one. */
  defaultName?: string;
}

export interface ModuleReader {
  read(file: string): Module | undefined;
  /** Replaces what `importer` took from the project's own modules with what those modules hold. */
  follow(value: Value, importer: string): Value;
}

/** Reads each module at most once. Make one for each question, since it does not notice changed files. */
export function createModuleReader(): ModuleReader {
  const modules = new Map<string, Module | undefined>();

  function read(file: string): Module | undefined {
    if (!modules.has(file)) {
      // A module that requires itself through others finds nothing there yet, as at run time.
      modules.set(file, undefined);
      modules.set(
        file,
        file.endsWith(".json") ? readJson(file) : readExports(file, (name) => load(file, name)),
      );
    }
    return modules.get(file);
  }

  function load(importer: string, specifier: string): Value {
    const file = resolveImport(importer, specifier);
    if (file === undefined) return toImport(specifier);
    return read(file)?.exports ?? UNKNOWN;
  }

  const follow = (value: Value, importer: string) =>
    mapOptions(value, (option) => {
      if (option.kind !== "import") return option;
      const takeStep = (from: Value, step: string) =>
        step === CALL ? getCallResult(from) : getMember(from, step);
      return option.steps.reduce(takeStep, load(importer, option.specifier));
    });

  return { read, follow };
}

function readJson(file: string): Module {
  announceModule(file);
  const value = fromJson(parseJsonc(projectFiles.readSource(file) ?? "").value, file);
  return { format: "json", exports: withDefault(buildObject([value]), value) };
}

/** `default` is left out of the keys, so that spreading a required module does not copy it. */
function withDefault(object: ObjectValue, whole: Value = object): ObjectValue {
  const get = (key: string) => {
    if (key === "default" && !object.keys().includes(key)) return whole;
    return whole.kind === "import" && !object.keys().includes(key) ? getMember(whole, key) : object.get(key);
  };
  return { ...object, get };
}

function readExports(file: string, importModule: (specifier: string) => Value): Module | undefined {
  const script = readScript(file);
  if (!script) return undefined;
  const evaluator = createEvaluator(script.scopes, { file, importModule });
  return readCommonJs(script, evaluator) ?? readEsModule(script, evaluator, importModule);
}

const getName = (node: TSESTree.Node) => (node.type === "Identifier" ? node.name : undefined);

function readCommonJs({ program }: Script, evaluator: Evaluator): Module | undefined {
  const members: Members = new Map();
  let assigned: TSESTree.Node | undefined;
  for (const statement of program.body) {
    const assignment = statement.type === "ExpressionStatement" ? statement.expression : undefined;
    if (assignment?.type !== "AssignmentExpression" || assignment.operator !== "=") continue;
    const target = getCalleeName(assignment.left);
    const name = /^(?:module\.)?exports\.([^.]+)$/.exec(target)?.[1];
    if (name !== undefined) members.set(name, () => evaluator.read(assignment.right));
    if (target !== "module.exports") continue;
    assigned = assignment.right;
    members.clear();
  }
  if (!assigned && members.size === 0) return undefined;
  const whole = assigned && evaluator.read(assigned);
  const object = buildObject([...(whole ? [whole] : []), ...members]);
  return {
    format: "commonjs",
    exports: withDefault(object, whole),
    defaultName: assigned && getName(assigned),
  };
}

function readEsModule(
  { program, scopes }: Script,
  evaluator: Evaluator,
  importModule: (specifier: string) => Value,
): Module {
  const members: Members = new Map();
  const stars: (() => Value)[] = [];
  let defaultName: string | undefined;
  for (const node of program.body) {
    if ("exportKind" in node && node.exportKind === "type") continue;
    if (node.type === "ExportDefaultDeclaration" || node.type === "TSExportAssignment") {
      const value = node.type === "TSExportAssignment" ? node.expression : node.declaration;
      defaultName = getName(value);
      members.set("default", () => evaluator.read(value));
    } else if (node.type === "ExportAllDeclaration") {
      const getModule = once(() => importModule(node.source.value));
      if (node.exported) members.set(getExportName(node.exported), getModule);
      else stars.push(getModule);
    } else if (node.type === "ExportNamedDeclaration") {
      const { source, specifiers } = node;
      for (const { local, exported } of specifiers.filter(({ exportKind }) => exportKind !== "type")) {
        const getValue = () =>
          source ? getMember(importModule(source.value), getExportName(local)) : evaluator.read(local);
        members.set(getExportName(exported), once(getValue));
      }
    }
  }
  for (const variable of scopes.getScope(program).variables) {
    const isExported = variable.defs.some(
      ({ node, parent }) => (parent ?? node).parent.type === "ExportNamedDeclaration",
    );
    if (isExported) members.set(variable.name, () => evaluator.readVariable(variable));
  }
  return { format: "esm", exports: withStars(members, stars), defaultName };
}

/** Adds what `export *` brings. Barrels may export one another, so a search that comes back round ends there. */
function withStars(members: Members, stars: (() => Value)[]): ObjectValue {
  let isSearching = false;
  function search<T>(find: () => T, nothing: T): T {
    if (isSearching) return nothing;
    isSearching = true;
    try {
      return find();
    } finally {
      isSearching = false;
    }
  }

  function getFromStars(key: string): Value | undefined {
    const guesses: Value[] = [];
    for (const getModule of stars) {
      const module = getModule();
      const value = module.kind === "object" ? module.get(key) : getMember(module, key);
      // A package may or may not have the name, so the search goes on.
      if (value && (value.kind === "import" || value.kind === "choice")) guesses.push(value);
      else if (value) return value;
    }
    return guesses.length > 0 ? oneOf(guesses) : undefined;
  }

  const getStarKeys = () =>
    stars.flatMap((getModule) => {
      const module = getModule();
      return module.kind === "object" ? module.keys().filter((key) => key !== "default") : [];
    });

  return {
    kind: "object",
    keys: () => [...new Set([...members.keys(), ...search(getStarKeys, [])])],
    get: (key) =>
      members.get(key)?.() ?? (key === "default" ? undefined : search(() => getFromStars(key), undefined)),
  };
}
