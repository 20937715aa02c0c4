import type { ExportDeclaration, SourceFile, Statement } from "ts-morph";
import { projectFiles } from "../files.ts";
import { parseJsonc } from "../../platform/jsonc.ts";
import { evaluate, type ModuleContext } from "./evaluate.ts";
import { getTsMorph, parseModule } from "../../workflow/delegate/ts-morph.ts";
import { resolveImport } from "./resolve-import.ts";
import {
  buildObject,
  CALL,
  fromJson,
  getCallResult,
  getMember,
  mapOptions,
  once,
  oneOf,
  UNKNOWN,
  type Members,
  type ObjectValue,
  type Value,
} from "./values.ts";
import { createContext, declare } from "./variables.ts";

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
        file.endsWith(".json") ? readJson(file) : readScript(file, (name) => load(file, name)),
      );
    }
    return modules.get(file);
  }

  function load(importer: string, specifier: string): Value {
    const file = resolveImport(importer, specifier);
    if (file === undefined) return { kind: "import", specifier, steps: [] };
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

function readScript(file: string, load: ModuleContext["load"]): Module | undefined {
  const source = parseModule(file);
  if (!source) return undefined;
  const context = createContext(source, file, load);
  return readCommonJs(source, context) ?? readEsModule(source, context);
}

function readCommonJs(source: SourceFile, context: ModuleContext): Module | undefined {
  const { Node } = getTsMorph();
  const members: Members = new Map();
  let whole: Value | undefined;
  let defaultName: string | undefined;
  for (const statement of source.getStatements()) {
    const assignment = Node.isExpressionStatement(statement) ? statement.getExpression() : undefined;
    if (!Node.isBinaryExpression(assignment) || assignment.getOperatorToken().getText() !== "=") continue;
    const [target, right] = [assignment.getLeft().getText(), assignment.getRight()];
    const name = /^(?:module\.)?exports\.([\w$]+)$/.exec(target)?.[1];
    if (name !== undefined)
      members.set(
        name,
        once(() => evaluate(right, context)),
      );
    if (target !== "module.exports") continue;
    whole = evaluate(right, context);
    defaultName = Node.isIdentifier(right) ? right.getText() : undefined;
    members.clear();
  }
  if (!whole && members.size === 0) return undefined;
  const object = buildObject([...(whole ? [whole] : []), ...members]);
  return { format: "commonjs", exports: withDefault(object, whole), defaultName };
}

function readEsModule(source: SourceFile, context: ModuleContext): Module {
  const { Node } = getTsMorph();
  const members: Members = new Map();
  const stars: (() => Value)[] = [];
  let defaultName: string | undefined;
  for (const statement of source.getStatements()) {
    if (Node.isExportDeclaration(statement)) {
      if (!statement.isTypeOnly()) readExportList(statement, members, stars, context);
    } else if (Node.isExportAssignment(statement)) {
      const expression = statement.getExpression();
      if (Node.isIdentifier(expression)) defaultName = expression.getText();
      members.set(
        "default",
        once(() => evaluate(expression, context)),
      );
    } else {
      readExportedDeclaration(statement, members, context);
    }
  }
  return { format: "esm", exports: withStars(members, stars), defaultName };
}

function readExportedDeclaration(statement: Statement, members: Members, context: ModuleContext): void {
  const { Node } = getTsMorph();
  if (!Node.isExportable(statement) || !statement.hasExportKeyword()) return;
  const declared: Members = new Map();
  declare(declared, statement, context);
  for (const name of declared.keys())
    members.set(statement.hasDefaultKeyword() ? "default" : name, () => context.lookUp(name, statement));
}

function readExportList(
  statement: ExportDeclaration,
  members: Members,
  stars: (() => Value)[],
  context: ModuleContext,
): void {
  const specifier = statement.getModuleSpecifierValue();
  const getModule = specifier === undefined ? undefined : once(() => context.load(specifier));
  const namespace = statement.getNamespaceExport();
  if (getModule && namespace) members.set(namespace.getName(), getModule);
  else if (getModule && statement.isNamespaceExport()) stars.push(getModule);
  for (const named of statement.getNamedExports()) {
    if (named.isTypeOnly()) continue;
    const name = named.getName();
    const getValue = once(() => (getModule ? getMember(getModule(), name) : context.lookUp(name, statement)));
    members.set(named.getAliasNode()?.getText() ?? name, getValue);
  }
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
