import path from "node:path";
import type { TSESTree } from "@typescript-eslint/utils";
import { getProjectRoots } from "../../src/project/roots.ts";
import { isRelative, resolveImport } from "../../src/typescript/resolve-import.ts";
import { getOrigin, type Origin } from "../support/origin.ts";
import { findVariable, getCalleeName, getKeyName, unwrap } from "../support/syntax.ts";
import { findExports, findMembers, type ExportSite } from "./exports.ts";
import { readImportedModule, type Module } from "./modules.ts";

export type Fault = "notWrapped" | "otherWrapper" | "unreadableSource";

/** Tells what is wrong with an export, if any value that it can have is not the wrapper's result. */
export function createJudge(
  wrapper: string,
  from: string | undefined,
): (module: Module, site: ExportSite) => Fault | undefined {
  /** Each node is judged once. One that is met again adds nothing, which also ends a circle. */
  let seen = new Set<TSESTree.Node>();

  function judgeSites(module: Module, sites: ExportSite[]): Fault | undefined {
    return findFault(sites, (site) => {
      if (site.kind === "value") return judgeValue(module, site.value);
      if (site.isOptional && seen.has(site.node)) return undefined;
      seen.add(site.node);
      const source = readImportedModule(module.file, site.specifier);
      const found = source ? findExports(source, site.name) : [];
      if (!source || found.length === 0) return site.isOptional ? undefined : "unreadableSource";
      return judgeSites(
        source,
        found.filter((inner) => inner.kind === "value" || !seen.has(inner.node)),
      );
    });
  }

  function judgeValue(module: Module, expression: TSESTree.Node): Fault | undefined {
    const node = unwrap(expression);
    if (seen.has(node)) return undefined;
    seen.add(node);
    const judgeAll = (...values: TSESTree.Node[]) => findFault(values, (value) => judgeValue(module, value));
    switch (node.type) {
      case "CallExpression":
        return judgeCall(module, node);
      case "AwaitExpression":
        return judgeAll(node.argument);
      case "AssignmentExpression":
        return judgeAll(node.right);
      case "SequenceExpression":
        return judgeAll(...node.expressions.slice(-1));
      case "ConditionalExpression":
        return judgeAll(node.consequent, node.alternate);
      case "LogicalExpression":
        return node.operator === "&&" ? judgeAll(node.right) : judgeAll(node.left, node.right);
      case "Identifier":
      case "MemberExpression":
        return judgeReference(module, node);
      default:
        // Nothing can be called through `null` or `void 0`, with which compilers declare an export.
        return (node.type === "Literal" && node.raw === "null") ||
          (node.type === "UnaryExpression" && node.operator === "void")
          ? undefined
          : "notWrapped";
    }
  }

  function judgeReference(
    module: Module,
    node: TSESTree.Identifier | TSESTree.MemberExpression,
  ): Fault | undefined {
    const origin = getOrigin(module.scopes, node);
    if (origin?.kind === "import" && origin.members.length <= 1) {
      const [name = "default"] = origin.members;
      return judgeSites(module, [{ kind: "forwarded", node, specifier: origin.specifier, name }]);
    }
    if (node.type === "MemberExpression") return judgeMember(module, node.object, getKeyName(node));
    if (node.name === "undefined") return undefined;

    const variable = findVariable(module.scopes, node);
    const isVariable = variable?.defs.some(({ type }) => type === "Variable");
    if (!variable || !isVariable)
      return variable?.defs.every(({ type }) => type === "Type") && variable.defs.length > 0
        ? undefined
        : "notWrapped";
    return findFault(variable.references, ({ identifier: { parent }, writeExpr }) => {
      if (!writeExpr) return undefined;
      if (parent.type === "VariableDeclarator" || parent.type === "AssignmentExpression")
        return judgeValue(module, writeExpr);
      const isTopKey = parent.type === "Property" && parent.parent.parent === writeExpr.parent;
      return isTopKey ? judgeMember(module, writeExpr, getKeyName(parent)) : "notWrapped";
    });
  }

  function judgeMember(module: Module, object: TSESTree.Node, key: string | undefined): Fault | undefined {
    const sites = key === undefined ? [] : findMembers(module, object, key);
    return sites.length > 0 ? judgeSites(module, sites) : "notWrapped";
  }

  function judgeCall(module: Module, { callee }: TSESTree.CallExpression): Fault | undefined {
    const origin = getOrigin(module.scopes, callee);
    if (!origin || !isNamedWrapper(origin, getCalleeName(callee))) return "notWrapped";
    if (from === undefined) return undefined;
    const specifier = origin.kind === "import" ? origin.specifier : `./${path.basename(module.file)}`;
    return isSameModule(module.file, specifier, from) ? undefined : "otherWrapper";
  }

  /** An import counts by its exported name. A default or namespace import has only the name that it is given here. */
  function isNamedWrapper({ kind, members }: Origin, writtenName: string): boolean {
    const name = members.filter((member) => member !== "default").join(".");
    if (kind !== "import") return name === wrapper;
    return name === "" ? writtenName === wrapper : `.${wrapper}`.endsWith(`.${name}`);
  }

  return (module, site) => {
    seen = new Set();
    return judgeSites(module, [site]);
  };
}

function findFault<T>(items: readonly T[], judge: (item: T) => Fault | undefined): Fault | undefined {
  for (const item of items) {
    const fault = judge(item);
    if (fault) return fault;
  }
  return undefined;
}

/** `from` may be spelled as the import is, or name the same file by an alias or from the project's root. */
function isSameModule(importer: string, specifier: string, from: string): boolean {
  if (getStem(specifier) === getStem(from)) return true;
  const locate = (name: string) =>
    resolveImport(importer, name) ??
    (isRelative(name) ? path.resolve(path.dirname(importer), name) : undefined);
  const imported = locate(specifier);
  const named = [locate(from), ...getProjectRoots(importer).map((root) => path.resolve(root, from))];
  return (
    imported !== undefined && named.some((file) => file !== undefined && getStem(file) === getStem(imported))
  );
}

function getStem(file: string): string {
  return file.replace(/\.[cm]?[jt]sx?$/, "").replace(/[\\/]index$/, "");
}
