import type { TSESTree } from "@typescript-eslint/utils";
import { readScript, type Script } from "../../src/project/typescript/parse.ts";
import { resolveImport } from "../../src/project/typescript/resolve-import.ts";
import {
  findVariable,
  getCalleeName,
  getExportName,
  getKeyName,
  getString,
  isTransparent,
  unwrap,
} from "../../src/project/typescript/syntax.ts";

/** One place that gives an export its value. `node` is what to underline. */
export type ExportSite = { node: TSESTree.Node } & (
  | { kind: "value"; value: TSESTree.Node }
  /** With `isOptional`, the other module need not have that export at all, as under `export *`. */
  | { kind: "forwarded"; specifier: string; name: string; isOptional?: boolean }
);

/** Keeps a generated chain of aliases within the stack. */
const MAX_OBJECTS = 500;

const toSite = (node: TSESTree.Node, value = node): ExportSite => ({ kind: "value", node, value });

/** The project's own module that an import names, unless it is absent or does not parse. */
export function readImportedModule(importer: string, specifier: string): Script | undefined {
  const file = resolveImport(importer, specifier);
  const script = file === undefined ? undefined : readScript(file);
  return script?.isCut ? undefined : script;
}

/** Every place where a module exports `name`, in ES module or CommonJS form. Types do not count. */
export function findExports(module: Script, name: string): ExportSite[] {
  const { body } = module.program;
  const named = body.flatMap((statement) => readStatement(module, statement, name));
  const sites = [...named, ...findCommonJsExports(module, name)];
  if (sites.length > 0 || name === "default") return sites;
  return body.flatMap((node) =>
    node.type === "ExportAllDeclaration" && !node.exported && node.exportKind !== "type"
      ? { kind: "forwarded", node, specifier: node.source.value, name, isOptional: true }
      : [],
  );
}

function readStatement(module: Script, node: TSESTree.Node, name: string): ExportSite[] {
  if ("exportKind" in node && node.exportKind === "type") return [];
  switch (node.type) {
    case "ExportDefaultDeclaration": {
      const { declaration } = node;
      if (name !== "default" || /^TS(?:DeclareFunction|InterfaceDeclaration)$/.test(declaration.type))
        return [];
      return [toSite(("id" in declaration ? declaration.id : undefined) ?? declaration, declaration)];
    }
    case "ExportAllDeclaration":
      return node.exported && getExportName(node.exported) === name ? [toSite(node.exported, node)] : [];
    case "TSExportAssignment":
      return readExportsObject(module, node.expression, name);
    case "ExportNamedDeclaration":
      if (node.declaration) return readDeclaration(module, node.declaration, name);
      return node.specifiers
        .filter(({ exported, exportKind }) => exportKind !== "type" && getExportName(exported) === name)
        .map(({ exported, local }) =>
          node.source
            ? { kind: "forwarded", node: exported, specifier: node.source.value, name: getExportName(local) }
            : toSite(exported, local),
        );
    default:
      return [];
  }
}

function readDeclaration({ scopes }: Script, declaration: TSESTree.Node, name: string): ExportSite[] {
  const definitions = scopes.getScope(declaration.parent ?? declaration).set.get(name)?.defs ?? [];
  return definitions
    .filter(
      ({ node }) => (node === declaration || node.parent === declaration) && !node.type.startsWith("TS"),
    )
    .map((definition) => toSite(definition.name));
}

function findCommonJsExports(module: Script, name: string): ExportSite[] {
  const scopes = [module.scopes.getScope(module.program)];
  const objects: TSESTree.Node[] = [];
  for (let scope = scopes.pop(); scope; scope = scopes.pop()) {
    for (const child of scope.childScopes) scopes.push(child);
    for (const { identifier, resolved } of scope.references) {
      if (resolved?.defs.length) continue;
      const { parent } = identifier;
      if (identifier.name === "exports") objects.push(identifier);
      else if (
        identifier.name === "module" &&
        parent.type === "MemberExpression" &&
        getKeyName(parent) === "exports"
      ) {
        objects.push(parent);
      }
    }
  }
  return objects.flatMap((object) => readExportsUse(module, object, name));
}

/** What one mention of `exports` or `module.exports` does to the export `name`. */
function readExportsUse(module: Script, object: TSESTree.Node, name: string): ExportSite[] {
  const { parent } = object;
  if (parent && isTransparent(parent)) return readExportsUse(module, parent, name);
  if (parent?.type === "AssignmentExpression" && parent.left === object) {
    // Assigning to the bare `exports` changes nothing outside the module.
    return object.type === "Identifier" ? [] : readExportsObject(module, parent.right, name);
  }
  if (parent?.type === "MemberExpression" && getKeyName(parent) === name) {
    const assignment = parent.parent;
    const isAssigned = assignment.type === "AssignmentExpression" && assignment.left === parent;
    return isAssigned ? [toSite(parent.property, assignment.right)] : [];
  }
  if (parent?.type !== "CallExpression" || parent.arguments[0] !== object) return [];
  const [, ...rest] = parent.arguments;
  const callee = getCalleeName(parent.callee);
  if (callee === "Object.assign") return rest.flatMap((source) => findMembers(module, source, name));
  const [key, descriptor] = rest;
  if (callee !== "Object.defineProperty" || !key || !descriptor || getString(key) !== name) return [];
  const [site] = findMembers(module, descriptor, "value");
  return [site ? { ...site, node: key } : toSite(key, descriptor)];
}

function readExportsObject(module: Script, value: TSESTree.Node, name: string): ExportSite[] {
  const isWhole = name === "default" && unwrap(value).type !== "ObjectExpression";
  return isWhole ? [toSite(value)] : findMembers(module, value, name);
}

/** What an object has under `name`, where it is a literal, a `const` that holds one, or a required module. */
export function findMembers(
  module: Script,
  object: TSESTree.Node,
  name: string,
  seen = new Set<TSESTree.Node>(),
): ExportSite[] {
  const node = unwrap(object);
  if (seen.has(node) || seen.size > MAX_OBJECTS) return [];
  seen.add(node);
  const find = (inner: TSESTree.Node) => findMembers(module, inner, name, seen);
  switch (node.type) {
    case "AssignmentExpression":
      return find(node.right);
    case "CallExpression": {
      const callee = getCalleeName(node.callee);
      const specifier = callee === "require" ? getString(node.arguments[0]) : undefined;
      if (specifier !== undefined) return [{ kind: "forwarded", node, specifier, name, isOptional: true }];
      return /^Object\.(?:freeze|assign)$/.test(callee) ? node.arguments.flatMap(find).slice(-1) : [];
    }
    case "Identifier":
      return (findVariable(module.scopes, node)?.references ?? []).flatMap(
        ({ identifier: { parent }, writeExpr }) => {
          if (writeExpr) return parent.type === "Property" ? [] : find(writeExpr);
          const assignment =
            parent.type === "MemberExpression" && getKeyName(parent) === name ? parent.parent : undefined;
          return assignment?.type === "AssignmentExpression" && assignment.left === parent
            ? [toSite(parent, assignment.right)]
            : [];
        },
      );
    case "ObjectExpression": {
      // A later property replaces an earlier one, unless it only may be there.
      let sites: ExportSite[] = [];
      for (const property of node.properties) {
        if (property.type === "Property") {
          if (getKeyName(property) === name) sites = [toSite(property.key, property.value)];
        } else {
          const spread = find(property.argument);
          sites = spread.some((site) => site.kind === "value") ? spread : [...sites, ...spread];
        }
      }
      return sites;
    }
    default:
      return [];
  }
}
