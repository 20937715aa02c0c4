import type { TSESLint, TSESTree } from "@typescript-eslint/utils";

export type Scopes = Pick<TSESLint.SourceCode, "getScope">;

export type FunctionNode =
  TSESTree.FunctionDeclaration | TSESTree.FunctionExpression | TSESTree.ArrowFunctionExpression;

type Transparent =
  | TSESTree.TSAsExpression
  | TSESTree.TSSatisfiesExpression
  | TSESTree.TSNonNullExpression
  | TSESTree.TSTypeAssertion
  | TSESTree.TSInstantiationExpression
  | TSESTree.ChainExpression;

const TRANSPARENT = new Set([
  "TSAsExpression",
  "TSSatisfiesExpression",
  "TSNonNullExpression",
  "TSTypeAssertion",
  "TSInstantiationExpression",
  "ChainExpression",
]);

/** Whether a node has the value of the expression inside it, as `x as T` and `x!` do. */
export function isTransparent(node: TSESTree.Node): node is Transparent {
  return TRANSPARENT.has(node.type);
}

export function unwrap(node: TSESTree.Node): TSESTree.Node {
  return isTransparent(node) ? unwrap(node.expression) : node;
}

export function isFunction(node: TSESTree.Node): node is FunctionNode {
  return ["FunctionDeclaration", "FunctionExpression", "ArrowFunctionExpression"].includes(node.type);
}

/** The value of a string literal or of a template with nothing in it. */
export function getString(node: TSESTree.Node | undefined): string | undefined {
  if (node?.type === "Literal") return typeof node.value === "string" ? node.value : undefined;
  const isPlain = node?.type === "TemplateLiteral" && node.expressions.length === 0;
  return (isPlain ? node.quasis[0]?.value.cooked : undefined) ?? undefined;
}

/** The name of a property or member, unless it is computed from something else than a literal. */
export function getKeyName(
  node: TSESTree.MemberExpression | { key: TSESTree.Node; computed: boolean },
): string | undefined {
  const key = "key" in node ? node.key : node.property;
  if (key.type === "Literal") return String(key.value);
  if (key.type === "PrivateIdentifier") return `#${key.name}`;
  return key.type === "Identifier" && !node.computed ? key.name : getString(key);
}

/** `Alert.alert`, or `z.string.min` for `z.string().min`. Empty where the callee has no name. */
export function getCalleeName(callee: TSESTree.Node): string {
  const node = unwrap(callee);
  if (node.type === "Identifier") return node.name;
  if (node.type === "Super") return "super";
  if (node.type === "CallExpression") return getCalleeName(node.callee);
  if (node.type === "TaggedTemplateExpression") return getCalleeName(node.tag);
  if (node.type !== "MemberExpression") return "";
  return [getCalleeName(node.object), getKeyName(node) ?? ""].filter(Boolean).join(".");
}

/** The variable that a name means where it stands. For a name that is not written yet, give the place as `at`. */
export function findVariable(
  scopes: Scopes,
  at: TSESTree.Node,
  name = at.type === "Identifier" ? at.name : "",
): TSESLint.Scope.Variable | undefined {
  for (let scope: TSESLint.Scope.Scope | null = scopes.getScope(at); scope; scope = scope.upper) {
    const variable = scope.set.get(name);
    if (variable) return variable;
  }
  return undefined;
}

/** A name in an import or export list, which may be written as a string. */
export function getExportName(name: TSESTree.Identifier | TSESTree.StringLiteral): string {
  return name.type === "Identifier" ? name.name : name.value;
}
