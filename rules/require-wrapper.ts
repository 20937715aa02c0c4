import path from "node:path";
import type { TSESTree } from "@typescript-eslint/utils";
import type { Script } from "../src/project/typescript/parse.ts";
import { findVariable, getKeyName, unwrap } from "../src/project/typescript/syntax.ts";
import { findExports, findMembers, readImportedModule, type ExportSite } from "./require-wrapper/exports.ts";
import { judgeCall, type Wrapper } from "./require-wrapper/wrapper-call.ts";
import { createRule } from "./support/create-rule.ts";
import { getOrigin } from "../src/project/typescript/origin.ts";

type Fault = "notWrapped" | "otherWrapper" | "unreadableSource";

/** What one step finds: a fault, or another place that the export's value may come from. */
type Lead = Fault | { module: Script; site: ExportSite };

interface Options {
  wrapper: string;
  exports?: string[];
  from?: string;
}

export default createRule<[Options], Fault>({
  name: "require-wrapper",
  // eslint-disable-next-line eslint-plugin/require-meta-default-options -- oxlint refuses a whole plugin when one rule's defaults lack a required option
  meta: {
    type: "problem",
    docs: {
      description: "Require named exports to be the result of calling a wrapper",
      recommended: false,
      files: ["code"],
    },
    schema: {
      type: "array",
      minItems: 1,
      maxItems: 1,
      items: [
        {
          type: "object",
          additionalProperties: false,
          required: ["wrapper"],
          properties: {
            wrapper: {
              type: "string",
              pattern: "^[^\\s().]+(\\.[^\\s().]+)*$",
              description: "The function to call, such as runWorker or Sentry.wrapHandler.",
            },
            exports: {
              type: "array",
              items: { type: "string", minLength: 1 },
              minItems: 1,
              uniqueItems: true,
              description:
                'The exports that must be wrapped. "default" is the default export. Default: ["handler"].',
            },
            from: {
              type: "string",
              minLength: 1,
              description:
                "The module that the wrapper must come from: a package, an alias or a path in the project.",
            },
          },
        },
      ],
    },
    messages: {
      notWrapped:
        "The export `{{name}}` is not the result of calling `{{wrapper}}`, so it bypasses what that does. Export `{{wrapper}}(…)` instead.",
      otherWrapper:
        'The export `{{name}}` calls a `{{wrapper}}` that does not come from "{{from}}", so it bypasses the real one. Import `{{wrapper}}` from there.',
      unreadableSource:
        "The export `{{name}}` comes from a module that cannot be checked, so it may bypass `{{wrapper}}`. Import it, and export `{{wrapper}}(…)` here.",
    },
  },
  create(context) {
    const [{ wrapper, exports: names = ["handler"], from }] = context.options;
    return {
      "Program:exit"(program) {
        const module = { file: path.resolve(context.filename), program, scopes: context.sourceCode };
        for (const name of names) {
          for (const site of findExports(module, name)) {
            const fault = findFault(module, site, { name: wrapper, from });
            if (fault) context.report({ node: site.node, messageId: fault, data: { name, wrapper, from } });
          }
        }
      },
    };
  },
});

/** What is wrong with an export, if any value that it can have is not the wrapper's result. */
function findFault(module: Script, start: ExportSite, wrapper: Wrapper): Fault | undefined {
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

const toLeads = (module: Script, ...values: TSESTree.Node[]): Lead[] =>
  values.map((value) => ({ module, site: { kind: "value", node: value, value } }));

function followExport(
  importer: Script,
  { specifier, name, isOptional }: { specifier: string; name: string; isOptional?: boolean },
): Lead[] {
  const module = readImportedModule(importer.file, specifier);
  const sites = module ? findExports(module, name) : [];
  if (!module || sites.length === 0) return isOptional ? [] : ["unreadableSource"];
  return sites.map((site) => ({ module, site }));
}

function followValue(module: Script, node: TSESTree.Node, wrapper: Wrapper): Lead[] {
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

function followReference(module: Script, node: TSESTree.Identifier | TSESTree.MemberExpression): Lead[] {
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

function followMember(module: Script, object: TSESTree.Node, key: string | undefined): Lead[] {
  const sites = key === undefined ? [] : findMembers(module, object, key);
  return sites.length > 0 ? sites.map((site) => ({ module, site })) : ["notWrapped"];
}
