import type { TSESTree } from "@typescript-eslint/utils";
import { getErrorMessage, GuardlintError } from "../../platform/errors.ts";
import { getParser } from "../../project/typescript/load.ts";
import type { List, Span } from "../../project/edit/list.ts";

type Node = TSESTree.Node;

/** An ESLint config's syntax tree. */
export interface ConfigSyntax {
  text: string;
  program: TSESTree.Program;
  /** Every node, parents first. */
  nodes: Node[];
}

export interface Import {
  statement: Node;
  source: string;
  names: string[];
}

export function parseConfig(file: string, text: string): ConfigSyntax {
  try {
    const { ast, visitorKeys } = getParser().parseForESLint(text, { filePath: file, sourceType: "module" });
    const nodes: Node[] = [ast];
    for (const node of nodes) {
      const children = (visitorKeys[node.type] ?? []).flatMap(
        (key) => Reflect.get(node, key) as (Node | null)[] | Node | null,
      );
      for (const child of children) if (child) nodes.push(child);
    }
    return { text, program: ast, nodes };
  } catch (cause) {
    throw new GuardlintError(`it does not parse (${getErrorMessage(cause)})`, { cause });
  }
}

function toSpan({ range }: Node): Span {
  return { start: range[0], end: range[1] };
}

export function getItems(node: TSESTree.ArrayExpression | TSESTree.CallExpression): Node[] {
  return (node.type === "ArrayExpression" ? node.elements : node.arguments).filter((item) => item !== null);
}

export function toList(
  { text }: ConfigSyntax,
  node: TSESTree.ArrayExpression | TSESTree.CallExpression,
): List {
  const open = node.type === "ArrayExpression" ? node.range[0] : text.indexOf("(", node.callee.range[1]);
  return { open, close: node.range[1] - 1, items: getItems(node).map(toSpan) };
}

export function getSource({ text }: ConfigSyntax, node: Node): string {
  return text.slice(...node.range);
}

export function getString(node: Node | null | undefined): string | undefined {
  return node?.type === "Literal" && typeof node.value === "string" ? node.value : undefined;
}

export function getKey(property: Node): string | undefined {
  if (property.type !== "Property") return undefined;
  return property.key.type === "Identifier" && !property.computed
    ? property.key.name
    : getString(property.key);
}

export function getProperty(node: Node | undefined, name: string): Node | undefined {
  if (node?.type !== "ObjectExpression") return undefined;
  const property = node.properties.findLast((each) => getKey(each) === name);
  return property?.type === "Property" ? property.value : undefined;
}

/** Without `as` and `satisfies`. */
export function unwrap(node: Node): Node {
  return node.type === "TSAsExpression" || node.type === "TSSatisfiesExpression"
    ? unwrap(node.expression)
    : node;
}

function getRequired(node: Node | null): string | undefined {
  if (node?.type === "MemberExpression") return getRequired(node.object);
  const isRequire =
    node?.type === "CallExpression" && node.callee.type === "Identifier" && node.callee.name === "require";
  return isRequire ? getString(node.arguments[0]) : undefined;
}

/** The top-level `import` and `require` statements. */
export function getImports({ program }: ConfigSyntax): Import[] {
  return program.body.flatMap((statement): Import[] => {
    if (statement.type === "ImportDeclaration") {
      return [
        {
          statement,
          source: statement.source.value,
          names: statement.specifiers.map(({ local }) => local.name),
        },
      ];
    }
    if (statement.type !== "VariableDeclaration") return [];
    return statement.declarations.flatMap(({ id, init }) => {
      const source = getRequired(init);
      const targets = id.type === "ObjectPattern" ? id.properties.map(({ value }) => value) : [id];
      const names = targets.flatMap((target) => (target?.type === "Identifier" ? target.name : []));
      return source === undefined ? [] : { statement, source, names };
    });
  });
}

/** What the config exports, where it does so once, at its top level. */
export function findExport(syntax: ConfigSyntax): { value: Node; isCommonJs: boolean } | undefined {
  const exports = syntax.nodes.flatMap((node) => {
    if (node.type === "ExportDefaultDeclaration") return { node, value: node.declaration, isCommonJs: false };
    if (node.type === "TSExportAssignment") return { node, value: node.expression, isCommonJs: true };
    if (node.type !== "ExpressionStatement" || node.expression.type !== "AssignmentExpression") return [];
    const { left, right } = node.expression;
    return getSource(syntax, left) === "module.exports" ? { node, value: right, isCommonJs: true } : [];
  });
  const [only, ...others] = exports;
  const isTopLevel = syntax.program.body.some((statement) => statement === only?.node);
  const uses = syntax.nodes.filter(
    (node) => node.type === "MemberExpression" && getSource(syntax, node) === "module.exports",
  );
  return others.length === 0 && isTopLevel && uses.length <= 1 ? only : undefined;
}
