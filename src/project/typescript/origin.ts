import type { TSESLint, TSESTree } from "@typescript-eslint/utils";
import { findVariable, getExportName, getKeyName, getString, unwrap, type Scopes } from "./syntax.ts";

/** Where a value comes from, and the members that are read from there: `a.b` of `import { a } from "m"` is m, [a, b]. */
export type Origin = { members: string[] } & (
  | { kind: "import"; specifier: string }
  | { kind: "global" }
  /** A function, a parameter, or a variable that is no alias. Unless it is a destructured parameter, its name comes first. */
  | { kind: "local"; declaration: TSESTree.Node }
);

/** Ends a circle of aliases. */
const MAX_ALIASES = 20;

/** Sees through imports, `require`, `await import()`, destructuring and aliases that are never assigned again. */
export function getOrigin(scopes: Scopes, expression: TSESTree.Node, depth = 0): Origin | undefined {
  const node = unwrap(expression);
  if (node.type === "Identifier" || node.type === "JSXIdentifier")
    return depth < MAX_ALIASES ? getVariableOrigin(scopes, node, depth + 1) : undefined;
  if (node.type === "MemberExpression")
    return withMembers(getOrigin(scopes, node.object, depth), [getKeyName(node)]);
  if (node.type === "JSXMemberExpression")
    return withMembers(getOrigin(scopes, node.object, depth), [node.property.name]);
  if (node.type === "TSQualifiedName")
    return withMembers(getOrigin(scopes, node.left, depth), [node.right.name]);
  const specifier = getLoadedSpecifier(node);
  return specifier === undefined ? undefined : { kind: "import", specifier, members: [] };
}

function getLoadedSpecifier(node: TSESTree.Node): string | undefined {
  if (node.type === "AwaitExpression" && node.argument.type === "ImportExpression")
    return getString(node.argument.source);
  const isRequire =
    node.type === "CallExpression" && node.callee.type === "Identifier" && node.callee.name === "require";
  return isRequire ? getString(node.arguments[0]) : undefined;
}

function getVariableOrigin(
  scopes: Scopes,
  identifier: TSESTree.Identifier | TSESTree.JSXIdentifier,
  depth: number,
): Origin | undefined {
  const variable = findVariable(scopes, identifier, identifier.name);
  const definition = variable?.defs[0];
  if (!variable || !definition) return { kind: "global", members: [identifier.name] };
  const { node } = definition;
  if (definition.type === "ImportBinding") return getImportOrigin(node);

  const { pattern, members } = getPatternMembers(definition.name);
  const local = { kind: "local", declaration: node } as const;
  if (definition.type === "Parameter" && pattern !== definition.name)
    return withMembers({ ...local, members: [] }, members);
  const isAlias = node.type === "VariableDeclarator" && !isReassigned(variable);
  const aliased =
    isAlias && node.init ? withMembers(getOrigin(scopes, node.init, depth), members) : undefined;
  return aliased ?? { ...local, members: [identifier.name] };
}

const reassigned = new WeakMap<TSESLint.Scope.Variable, boolean>();

/** Asked at each use of a variable, so the answer is kept. */
function isReassigned(variable: TSESLint.Scope.Variable): boolean {
  const answer = reassigned.get(variable) ?? variable.references.some((use) => use.isWrite() && !use.init);
  reassigned.set(variable, answer);
  return answer;
}

function getImportOrigin(node: TSESTree.Node): Origin | undefined {
  if (node.type === "TSImportEqualsDeclaration") {
    const reference = node.moduleReference;
    if (reference.type !== "TSExternalModuleReference") return undefined;
    return { kind: "import", specifier: reference.expression.value, members: [] };
  }
  if (node.parent?.type !== "ImportDeclaration") return undefined;
  const specifier = node.parent.source.value;
  if (node.type === "ImportSpecifier")
    return { kind: "import", specifier, members: [getExportName(node.imported)] };
  return { kind: "import", specifier, members: node.type === "ImportDefaultSpecifier" ? ["default"] : [] };
}

/** The keys that lead to a name in a destructuring pattern. A step that is no plain key is `undefined`. */
function getPatternMembers(name: TSESTree.Node): { pattern: TSESTree.Node; members: (string | undefined)[] } {
  const members: (string | undefined)[] = [];
  let pattern = name;
  for (
    let parent = name.parent;
    parent && /Pattern$|^Property$|^RestElement$/.test(parent.type);
    parent = parent.parent
  ) {
    const isDefault = parent.type === "AssignmentPattern" && parent.parent.type === "Property";
    if (parent.type !== "ObjectPattern" && !isDefault)
      members.unshift(parent.type === "Property" ? getKeyName(parent) : undefined);
    pattern = parent;
  }
  return { pattern, members };
}

function withMembers(origin: Origin | undefined, members: (string | undefined)[]): Origin | undefined {
  if (!origin || !members.every((member) => member !== undefined)) return undefined;
  return { ...origin, members: [...origin.members, ...members] };
}
