// Reads an ESLint config that an agent is about to write. It is never run, so whatever cannot be followed is refused.
import path from "node:path";
import ts from "typescript";
import { listSpecifiers, resolveLocalImport } from "../../../analysis/harness/imports.ts";
import type { Layout } from "../../../analysis/harness/layout.ts";
import { ESLINT_CONFIG, listConfigModules } from "../../../analysis/harness/parts.ts";

/** What a config, or a part of one, does to guardlint. The later ones outweigh the earlier. */
const EFFECTS = ["none", "preset", "inherits", "unknown"] as const;
export type Effect = (typeof EFFECTS)[number];

export interface Surroundings {
  layout: Layout;
  isProtected: (file: string) => boolean;
  isGuardedRule: (ruleId: string) => boolean;
}

const PLAIN_KEYS = new Set(["name", "files", "languageOptions", "linterOptions"]);
const OUTPUT =
  /^(?:\*\*\/|\.\/)?(?:dist|build|out|coverage|node_modules|storybook-static|\.(?:next|nuxt|expo|turbo|output|astro|svelte-kit|vercel)|next-env\.d\.ts)(?:\/|\/\*\*(?:\/\*)?)?$/;
const COMBINERS = /(?:^|\.)(?:defineConfig|config)$/;

export function readConfigEffect(file: string, text: string, surroundings: Surroundings): Effect {
  const source = ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true);
  const bindings = new Map<string, ts.Expression | string>();
  let exported: ts.Expression | string | undefined;

  for (const statement of source.statements) {
    if (ts.isImportDeclaration(statement)) {
      const specifier = getText(statement.moduleSpecifier) ?? "";
      if (importOf(specifier, "") === "unknown" && specifier !== "guardlint") return "unknown";
      for (const name of listNames(statement.importClause)) bindings.set(name, specifier);
    } else if (ts.isVariableStatement(statement)) {
      for (const { name, initializer } of statement.declarationList.declarations)
        for (const each of listNames(name))
          if (initializer) bindings.set(each, getRequired(initializer) ?? initializer);
    } else if (ts.isExportAssignment(statement)) exported = statement.expression;
    else if (
      ts.isExportDeclaration(statement) &&
      /^\{\s*default\s*,?\s*\}$/.test(statement.exportClause?.getText() ?? "")
    )
      exported = getText(statement.moduleSpecifier);
    else if (getModuleExports(statement)) exported = getModuleExports(statement);
    else if (!ts.isExpressionStatement(statement) || !ts.isStringLiteral(statement.expression))
      return "unknown";
  }
  if (exported === undefined || hasOwnLogic(source)) return "unknown";
  return typeof exported === "string" ? importOf(exported, "") : evaluate(exported, 0);

  /** `members` is the way into the module, such as `.configs.strict`. */
  function importOf(specifier: string, members: string): Effect {
    const { layout, isProtected } = surroundings;
    if (specifier === "guardlint")
      return /^(?:\.default)?\.configs\.(?:recommended|strict)$/.test(members) ? "preset" : "unknown";
    const files = resolveLocalImport(file, specifier, layout);
    const isAbove = (each: string) =>
      ESLINT_CONFIG.test(path.basename(each)) && file.startsWith(path.dirname(each) + path.sep);
    // A wrong path to the config above fails aloud when it is loaded. Any other missing file could become anything.
    if (files.length === 0 && /^[./#]/.test(specifier))
      return isAbove(path.resolve(file, "..", specifier)) ? "preset" : "unknown";
    if (!files.every(isProtected) || files.includes(file)) return "unknown";
    const usesGuardlint = files
      .flatMap((each) => [each, ...listConfigModules(each, layout)])
      .some((each) => listSpecifiers(layout.read(each) ?? "").includes("guardlint"));
    if (files.length > 0 && !/^(?:\.\w+)*$/.test(members)) return "unknown";
    // A config further up counts even where guardlint reaches it through an installed package.
    if (files.some(isAbove) && /^(?:\.default)?$/.test(members)) return "inherits";
    return usesGuardlint ? "preset" : "none";
  }

  function evaluate(node: ts.Expression, depth: number): Effect {
    const all = (nodes: readonly ts.Expression[]) => weigh(nodes.map((each) => evaluate(each, depth + 1)));
    if (depth > 50) return "unknown";
    if (
      ts.isSpreadElement(node) ||
      ts.isParenthesizedExpression(node) ||
      ts.isAsExpression(node) ||
      ts.isSatisfiesExpression(node)
    )
      return all([node.expression]);
    if (ts.isArrayLiteralExpression(node)) return all(node.elements);
    if (ts.isObjectLiteralExpression(node)) return evaluateBlock(node, depth + 1);
    // A shared config by name, as in `extends: ["js/recommended"]`.
    if (ts.isStringLiteralLike(node)) return "none";
    if (ts.isCallExpression(node) && getRequired(node) === undefined) {
      if (node.expression.getText() === "globalIgnores")
        return ignoresOnlyOutput(node.arguments[0]) ? "none" : "unknown";
      if (!isFromPackage(node.expression)) return "unknown";
      const effect = all(node.arguments);
      return effect === "none" || COMBINERS.test(node.expression.getText()) ? effect : "unknown";
    }
    const { origin, members } = trace(node);
    if (typeof origin === "string") return importOf(origin, members);
    return origin && members === "" ? all([origin]) : "unknown";
  }

  function evaluateBlock({ properties }: ts.ObjectLiteralExpression, depth: number): Effect {
    const isNarrowed = properties.some((property) => /^(?:files|ignores)$/.test(getKey(property) ?? ""));
    return weigh(
      properties.map((property): Effect => {
        if (ts.isSpreadAssignment(property)) return isFromPackage(property.expression) ? "none" : "unknown";
        const key = getKey(property) ?? "";
        if (PLAIN_KEYS.has(key)) return "none";
        if (!ts.isPropertyAssignment(property)) return "unknown";
        const value = property.initializer;
        if (key === "ignores") return ignoresOnlyOutput(value) ? "none" : "unknown";
        if (key !== "extends")
          return /^(?:rules|plugins|settings)$/.test(key) && leavesGuardsAlone(value) ? "none" : "unknown";
        const effect = evaluate(value, depth);
        return isNarrowed && effect !== "unknown" ? "none" : effect;
      }),
    );
  }

  function leavesGuardsAlone(node: ts.Expression): boolean {
    if (!ts.isObjectLiteralExpression(node)) return isFromPackage(node);
    return node.properties.every((property) => {
      if (ts.isSpreadAssignment(property)) return isFromPackage(property.expression);
      const key = getKey(property);
      if (key === undefined || key === "guardlint") return false;
      return (
        !surroundings.isGuardedRule(key) ||
        (ts.isPropertyAssignment(property) && getText(property.initializer) === "error")
      );
    });
  }

  /** The module or expression that `a.b["c"]` starts from. */
  function trace(node: ts.Expression): { origin: ts.Expression | string | undefined; members: string } {
    if (ts.isIdentifier(node)) {
      const origin = bindings.get(node.text);
      const isDefault =
        typeof origin === "object" && ts.isPropertyAccessExpression(origin) && origin.name.text === "default";
      return { origin: (isDefault ? getRequired(origin.expression) : undefined) ?? origin, members: "" };
    }
    if (!ts.isPropertyAccessExpression(node) && !ts.isElementAccessExpression(node))
      return { origin: getRequired(node), members: "" };
    const { origin, members } = trace(node.expression);
    const name = ts.isPropertyAccessExpression(node) ? node.name.text : getText(node.argumentExpression);
    return { origin, members: members + (name === undefined ? "[]" : `.${name}`) };
  }

  /** Whether it comes from an installed package other than guardlint, as `new FlatCompat()` does too. */
  function isFromPackage(node: ts.Expression): boolean {
    const { origin } = trace(node);
    if (typeof origin !== "string")
      return (
        origin !== undefined && ts.isNewExpression(origin) && origin.expression.getText() === "FlatCompat"
      );
    return (
      origin !== "guardlint" &&
      !origin.startsWith(".") &&
      resolveLocalImport(file, origin, surroundings.layout).length === 0
    );
  }

  /** Functions, assignments and calls of other than packages could change what is imported. */
  function hasOwnLogic(node: ts.Node): boolean {
    if (ts.isFunctionLike(node) || ts.isDeleteExpression(node)) return true;
    if (ts.isBinaryExpression(node) && !getModuleExports(node.parent)) return true;
    if (ts.isCallExpression(node)) {
      const required = getRequired(node);
      const isPlain =
        required === undefined
          ? isFromPackage(node.expression)
          : required === "guardlint" || importOf(required, "") !== "unknown";
      if (!isPlain) return true;
    }
    return ts.forEachChild(node, hasOwnLogic) ?? false;
  }
}

function weigh(effects: Effect[]): Effect {
  return EFFECTS.findLast((effect) => effects.includes(effect)) ?? "none";
}

function ignoresOnlyOutput(node: ts.Node | undefined): boolean {
  return (
    node !== undefined &&
    ts.isArrayLiteralExpression(node) &&
    node.elements.every((glob) => OUTPUT.test(getText(glob) ?? ""))
  );
}

function getText(node: ts.Node | undefined): string | undefined {
  return node && ts.isStringLiteralLike(node) ? node.text : undefined;
}

function getKey({ name }: ts.ObjectLiteralElementLike): string | undefined {
  return name && ts.isIdentifier(name) ? name.text : getText(name);
}

function getRequired(node: ts.Expression): string | undefined {
  return ts.isCallExpression(node) && node.expression.getText() === "require"
    ? getText(node.arguments[0])
    : undefined;
}

function getModuleExports(node: ts.Node): ts.Expression | undefined {
  const assignment =
    ts.isExpressionStatement(node) && ts.isBinaryExpression(node.expression) ? node.expression : undefined;
  return assignment?.left.getText() === "module.exports" ? assignment.right : undefined;
}

/** The names that an import clause or a declaration binds. */
function listNames(node: ts.Node | undefined): string[] {
  if (!node || ts.isIdentifier(node)) return node ? [node.text] : [];
  const names: string[] = [];
  ts.forEachChild(node, (child) => void names.push(...listNames(child)));
  return names;
}
