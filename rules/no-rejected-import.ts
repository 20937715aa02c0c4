import path from "node:path";
import type { TSESLint, TSESTree } from "@typescript-eslint/utils";
import { loadProjectBans } from "../src/analysis/memory/project-bans.ts";
import { createRule } from "./support/create-rule.ts";
import { findVariable, getCalleeName, getString, unwrap } from "../src/project/typescript/syntax.ts";

/** Calls that load the module which their first argument names. */
const LOADING_METHODS = new Set(["module.require", "jest.requireActual", "vi.importActual"]);

export default createRule<[], "rejected" | "rejectedWithReason" | "couldNotCheck">({
  name: "no-rejected-import",
  meta: {
    type: "problem",
    docs: {
      description: "Disallow importing a package that a recorded decision bans",
      recommended: true,
      files: ["code"],
    },
    schema: [],
    messages: {
      rejected:
        '`{{name}}` is banned by the team\'s decision "{{text}}". Use what the team chose, or ask a person to revisit it.',
      rejectedWithReason:
        '`{{name}}` is banned by the team\'s decision "{{text}}" (reason: {{reason}}). Use what the team chose, or ask a person to revisit it.',
      couldNotCheck: "Imports were not checked against the team's decisions. {{problem}}",
    },
  },
  create(context) {
    const { bans, problem } = loadProjectBans(path.resolve(context.filename));
    if (problem !== undefined) {
      return {
        Program() {
          context.report({ loc: { line: 1, column: 0 }, messageId: "couldNotCheck", data: { problem } });
        },
      };
    }
    if (!bans?.mayOccurIn(context.sourceCode.text)) return {};

    const check = (source: TSESTree.Node | null | undefined) => {
      const specifier = source && getSpecifier(source);
      const ban = specifier ? bans.find(specifier) : undefined;
      if (!source || !ban) return;
      const { name, text, reason } = ban;
      if (reason)
        context.report({ node: source, messageId: "rejectedWithReason", data: { name, text, reason } });
      else context.report({ node: source, messageId: "rejected", data: { name, text } });
    };
    const checkSource = (node: { source: TSESTree.Node | null }) => {
      check(node.source);
    };

    return {
      ImportDeclaration: checkSource,
      ImportExpression: checkSource,
      ExportAllDeclaration: checkSource,
      ExportNamedDeclaration: checkSource,
      TSExternalModuleReference(node) {
        check(node.expression);
      },
      // Older versions of the parser have only `argument`.
      TSImportType(node: { source?: TSESTree.Node; argument: TSESTree.Node }) {
        check(node.source ?? node.argument);
      },
      CallExpression(node) {
        const [argument] = node.arguments;
        const specifier = argument && getSpecifier(argument);
        if (specifier && bans.find(specifier) && isLoader(node.callee, context.sourceCode)) check(argument);
      },
    };
  },
});

/** The module's name, or as much of its path as is certain: `pkg/` in `` `pkg/locale/${name}` `` and `"pkg/" + name`. */
function getSpecifier(source: TSESTree.Node): string | undefined {
  const node = unwrap(source);
  const toFolder = (start: string | null | undefined) => start?.slice(0, start.lastIndexOf("/") + 1);
  if (node.type === "TSLiteralType") return getString(node.literal);
  if (node.type === "BinaryExpression" && node.operator === "+") return toFolder(getSpecifier(node.left));
  const isOpenEnded = node.type === "TemplateLiteral" && node.expressions.length > 0;
  return isOpenEnded ? toFolder(node.quasis[0]?.value.cooked) : getString(node);
}

function isLoader(callee: TSESTree.Node, sourceCode: TSESLint.SourceCode): boolean {
  if (callee.type !== "Identifier")
    return LOADING_METHODS.has(getCalleeName(callee)) || isCreateRequireCall(callee);
  const declaration = findVariable(sourceCode, callee)?.defs[0]?.node;
  if (declaration?.type === "VariableDeclarator" && declaration.init)
    return isCreateRequireCall(declaration.init);
  // `declare const require` and `declare function require` only give the real one a type.
  const isAmbient = !declaration || ["VariableDeclarator", "TSDeclareFunction"].includes(declaration.type);
  return isAmbient && callee.name === "require";
}

function isCreateRequireCall(node: TSESTree.Node): boolean {
  return node.type === "CallExpression" && getCalleeName(node.callee).split(".").at(-1) === "createRequire";
}
