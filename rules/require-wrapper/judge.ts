import type { TSESTree } from "@typescript-eslint/utils";
import { getOrigin } from "../support/origin.ts";
import { findVariable, getKeyName, unwrap } from "../../src/project/typescript/syntax.ts";
import { findExports, findMembers, type ExportSite } from "./exports.ts";
import { readImportedModule, type Module } from "./modules.ts";
import { judgeCall, type Wrapper } from "./wrapper-call.ts";

export type Fault = "notWrapped" | "otherWrapper" | "unreadableSource";

/** What one step finds: a fault, or another place that the export's value may come from. */
type Lead = Fault | { module: Module; site: ExportSite };

/** What is wrong with an export, if any value that it can have is not the wrapper's result. */
export function findFault(module: Module, start: ExportSite, wrapper: Wrapper): Fault | undefined {
  // A list and no recursion, since a chain of aliases can be longer than the stack.
  const leads: Lead[] = [{ module, site: start }];
  const seen = new Set<TSESTree.Node>();
  for (const lead of leads) {
    if (typeof lead === "string") return lead;
    const { site } = lead;
    // A place that is met again adds nothing, which also ends a circle.
    const node = site.kind === "value" ? site.value : site.node;
    if (seen.has(node)) continue;
    seen.add(node);
    const found =
      site.kind === "value"
        ? followValue(lead.module, unwrap(node), wrapper)
        : followExport(lead.module, site);
    for (const next of found) leads.push(next);
  }
  return undefined;
}

const toLeads = (module: Module, ...values: TSESTree.Node[]): Lead[] =>
  values.map((value) => ({ module, site: { kind: "value", node: value, value } }));

function followExport(
  importer: Module,
  { specifier, name, isOptional }: { specifier: string; name: string; isOptional?: boolean },
): Lead[] {
  const module = readImportedModule(importer.file, specifier);
  const sites = module ? findExports(module, name) : [];
  if (!module || sites.length === 0) return isOptional ? [] : ["unreadableSource"];
  return sites.map((site) => ({ module, site }));
}

function followValue(module: Module, node: TSESTree.Node, wrapper: Wrapper): Lead[] {
  switch (node.type) {
    case "CallExpression": {
      const fault = judgeCall(module, node, wrapper);
      return fault ? [fault] : [];
    }
    case "AwaitExpression":
      return toLeads(module, node.argument);
    case "AssignmentExpression":
      return toLeads(module, node.right);
    case "SequenceExpression":
      return toLeads(module, ...node.expressions.slice(-1));
    case "ConditionalExpression":
      return toLeads(module, node.consequent, node.alternate);
    case "LogicalExpression":
      return node.operator === "&&" ? toLeads(module, node.right) : toLeads(module, node.left, node.right);
    case "Identifier":
    case "MemberExpression":
      return followReference(module, node);
    // Nothing can be called through `null` or `void 0`, with which compilers declare an export.
    case "Literal":
      return node.raw === "null" ? [] : ["notWrapped"];
    case "UnaryExpression":
      return node.operator === "void" ? [] : ["notWrapped"];
    default:
      return ["notWrapped"];
  }
}

function followReference(module: Module, node: TSESTree.Identifier | TSESTree.MemberExpression): Lead[] {
  const origin = getOrigin(module.scopes, node);
  if (origin?.kind === "import" && origin.members.length <= 1) {
    const [name = "default"] = origin.members;
    return followExport(module, { specifier: origin.specifier, name });
  }
  if (node.type === "MemberExpression") return followMember(module, node.object, getKeyName(node));
  if (node.name === "undefined") return [];

  const { defs = [], references = [] } = findVariable(module.scopes, node) ?? {};
  if (defs.length > 0 && defs.every(({ type }) => type === "Type")) return [];
  if (!defs.some(({ type }) => type === "Variable")) return ["notWrapped"];
  return references.flatMap(({ identifier: { parent }, writeExpr }) => {
    if (!writeExpr) return [];
    if (parent.type === "VariableDeclarator" || parent.type === "AssignmentExpression")
      return toLeads(module, writeExpr);
    const isTopKey = parent.type === "Property" && parent.parent.parent === writeExpr.parent;
    return isTopKey ? followMember(module, writeExpr, getKeyName(parent)) : ["notWrapped"];
  });
}

function followMember(module: Module, object: TSESTree.Node, key: string | undefined): Lead[] {
  const sites = key === undefined ? [] : findMembers(module, object, key);
  return sites.length > 0 ? sites.map((site) => ({ module, site })) : ["notWrapped"];
}
