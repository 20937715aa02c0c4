import type { TSESLint, TSESTree } from "@typescript-eslint/utils";
import {
  buildObject,
  concatenate,
  getCallResult,
  getMember,
  getText,
  mapOptions,
  once,
  oneOf,
  toImport,
  toObject,
  toString,
  UNKNOWN,
  type ObjectPart,
  type Value,
} from "./values.ts";
import { findVariable, getCalleeName, type Scopes } from "./syntax.ts";

type Variable = TSESLint.Scope.Variable;

export interface Evaluator {
  read(node: TSESTree.Node | null | undefined): Value;
  readVariable(variable: Variable): Value;
}

interface Surroundings {
  /** The file that the strings are spelled out in. */
  file?: string;
  /** What a specifier brings. By default an `import` value, for which no file is read. */
  importModule?: (specifier: string) => Value;
  /** Resolves an `import` value where its text is needed. */
  follow?: (value: Value) => Value;
}

/** Works out what a script's expressions hold, as far as its syntax tells. No code is run, and parameters are unknown. */
export function createEvaluator(
  scopes: Scopes,
  { file = "", importModule = toImport, follow = (value) => value }: Surroundings = {},
): Evaluator {
  const known = new Map<TSESTree.Node | Variable, () => Value>();
  function remember(key: TSESTree.Node | Variable, compute: () => Value): Value {
    const getValue = known.get(key) ?? once(compute);
    known.set(key, getValue);
    return getValue();
  }
  const read: Evaluator["read"] = (node) => (node ? remember(node, () => readExpression(node)) : UNKNOWN);
  const readVariable = (variable: Variable) => remember(variable, () => readDefinition(variable));

  const getKey = (key: TSESTree.Node, isComputed: boolean) =>
    !isComputed && key.type === "Identifier" ? key.name : getText(read(key));

  function load(source: TSESTree.Node | undefined): Value {
    const specifier = getText(read(source));
    return specifier === undefined ? UNKNOWN : importModule(specifier);
  }

  function readExpression(node: TSESTree.Node): Value {
    switch (node.type) {
      case "Literal":
        return typeof node.value === "string" || typeof node.value === "number"
          ? toString(String(node.value), file)
          : UNKNOWN;
      case "Identifier": {
        const variable = findVariable(scopes, node);
        return variable ? readVariable(variable) : UNKNOWN;
      }
      case "TemplateLiteral":
        return node.quasis.reduce<Value>(
          (start, { value }, index) => {
            const withText = value.cooked
              ? concatenate(start, () => toString(value.cooked ?? "", file))
              : start;
            const expression = node.expressions[index];
            return expression ? concatenate(withText, () => follow(read(expression))) : withText;
          },
          toString("", file),
        );
      case "BinaryExpression":
        return node.operator === "+"
          ? concatenate(follow(read(node.left)), () => follow(read(node.right)))
          : UNKNOWN;
      case "ConditionalExpression":
        return oneOf([read(node.consequent), read(node.alternate)]);
      case "LogicalExpression":
        return oneOf([node.operator === "&&" ? UNKNOWN : read(node.left), read(node.right)]);
      case "MemberExpression":
        return getMember(read(node.object), getKey(node.property, node.computed));
      case "ObjectExpression":
        return readObject(node);
      case "ArrayExpression": {
        // After a spread, an element's index is no longer its place in the source.
        const spread = node.elements.findIndex((element) => element?.type === "SpreadElement");
        const indexed = spread === -1 ? node.elements : node.elements.slice(0, spread);
        return toObject(new Map(indexed.map((element, index) => [String(index), () => read(element)])), true);
      }
      case "CallExpression":
        return readCall(node);
      case "NewExpression":
        return node.callee.type === "Identifier" && node.callee.name === "URL" && node.arguments.length === 1
          ? read(node.arguments[0])
          : UNKNOWN;
      case "ImportExpression":
        return load(node.source);
      case "AwaitExpression":
        return read(node.argument);
      case "ChainExpression":
      case "TSAsExpression":
      case "TSNonNullExpression":
      case "TSSatisfiesExpression":
      case "TSTypeAssertion":
        return read(node.expression);
      case "ArrowFunctionExpression":
      case "FunctionDeclaration":
      case "FunctionExpression":
        return { kind: "function", getResult: () => oneOf(getReturned(node.body).map(read)) };
      default:
        return UNKNOWN;
    }
  }

  function readObject({ properties }: TSESTree.ObjectExpression): Value {
    const parts = properties.flatMap((property): ObjectPart[] => {
      if (property.type === "SpreadElement") return [follow(read(property.argument))];
      const key = getKey(property.key, property.computed);
      return key === undefined ? [] : [[key, () => read(property.value)]];
    });
    return buildObject(parts);
  }

  function readCall({ callee, arguments: values }: TSESTree.CallExpression): Value {
    const [first] = values;
    const name = getCalleeName(callee);
    if (callee.type === "Identifier" && name === "require") return load(first);
    if (/^(?:encodeURI|String|Object\.freeze)$/.test(name)) return read(first);
    if (name === "Object.assign") return buildObject(values.map((value) => follow(read(value))));
    if (name === "StyleSheet.create") return UNKNOWN;
    if (callee.type === "MemberExpression") {
      const method = getKey(callee.property, callee.computed);
      if (method === "bind" || method === "toString") return read(callee.object);
      if (method === "concat") return concatenate(follow(read(callee.object)), () => UNKNOWN);
      // React Native's `Platform.select({ ios, android })`.
      if (method === "select") return mapOptions(read(first), getCases);
    }
    const result = getCallResult(read(callee));
    // `createTheme({ … })` and its like usually return what they are given, with more in it.
    const isOpaque = result.kind === "import" || result.kind === "unknown";
    return isOpaque && first?.type === "ObjectExpression" ? oneOf([result, read(first)]) : result;
  }

  function readDefinition({ defs, references }: Variable): Value {
    const [definition] = defs;
    if (!definition) return UNKNOWN;
    const { node, name } = definition;
    switch (node.type) {
      case "ImportSpecifier":
      case "ImportDefaultSpecifier":
      case "ImportNamespaceSpecifier":
        return readImport(node);
      case "TSImportEqualsDeclaration":
        return node.moduleReference.type === "TSExternalModuleReference"
          ? load(node.moduleReference.expression)
          : UNKNOWN;
      case "TSEnumDeclaration":
        return toObject(
          new Map(
            node.body.members.map(({ id, initializer }) => [
              getKey(id, false) ?? "",
              () => read(initializer),
            ]),
          ),
        );
    }
    if (definition.type === "FunctionName") return read(node);
    const writes = getLiveWrites(references);
    const value = oneOf((definition.type === "Parameter" ? [name, ...writes] : writes).map(readTarget));
    const mayChange = value.kind === "object" && references.some(({ identifier }) => isChanged(identifier));
    return mayChange ? oneOf([value, UNKNOWN]) : value;
  }

  function readImport(node: TSESTree.ImportClause): Value {
    if (node.parent.type !== "ImportDeclaration" || node.parent.importKind === "type") return UNKNOWN;
    if (node.type === "ImportSpecifier" && node.importKind === "type") return UNKNOWN;
    const module = load(node.parent.source);
    if (node.type === "ImportNamespaceSpecifier") return module;
    return getMember(module, node.type === "ImportSpecifier" ? getKey(node.imported, false) : "default");
  }

  /** What is assigned to a name or a pattern. */
  function readTarget(target: TSESTree.Node): Value {
    const { parent } = target;
    switch (parent?.type) {
      case "VariableDeclarator":
        return read(parent.init);
      case "AssignmentExpression":
        return parent.operator === "+=" ? UNKNOWN : read(parent.right);
      case "AssignmentPattern":
        return oneOf([readTarget(parent), read(parent.right)]);
      case "Property":
        return getMember(readTarget(parent.parent), getKey(parent.key, parent.computed));
      case "ArrayPattern":
        return getMember(readTarget(parent), String(parent.elements.findIndex((each) => each === target)));
      case "ArrowFunctionExpression":
      case "FunctionExpression": {
        // `import("expo-linking").then((Linking) => …)`
        const callee = parent.parent.type === "CallExpression" ? parent.parent.callee : undefined;
        const isThen =
          callee?.type === "MemberExpression" && getKey(callee.property, callee.computed) === "then";
        return isThen && callee.object.type === "ImportExpression" && parent.params[0] === target
          ? read(callee.object)
          : UNKNOWN;
      }
      default:
        return UNKNOWN;
    }
  }

  return { read, readVariable };
}

function getCases(cases: Value): Value {
  return cases.kind === "object" ? oneOf(cases.keys().map((key) => getMember(cases, key))) : UNKNOWN;
}

/** Whether this use of an object assigns to one of its members. */
function isChanged(node: TSESTree.Node): boolean {
  const { parent } = node;
  if (parent?.type === "MemberExpression") return parent.object === node && isChanged(parent);
  if (parent?.type === "CallExpression")
    return parent.arguments[0] === node && getCalleeName(parent.callee) === "Object.assign";
  return parent?.type === "AssignmentExpression" && parent.left === node && node.type === "MemberExpression";
}

/** The names that are assigned to, less those that a plain assignment replaces before the first read. */
function getLiveWrites(references: TSESLint.Scope.Reference[]): TSESTree.Node[] {
  const firstRead = references.findIndex((reference) => reference.isRead());
  const lastReset = references
    .slice(0, firstRead)
    .findLastIndex(({ identifier: { parent }, from, resolved }) => {
      const block = parent.parent?.type === "ExpressionStatement" ? parent.parent.parent : undefined;
      return from === resolved?.scope && (block?.type === "Program" || block?.type === "BlockStatement");
    });
  return references
    .slice(Math.max(lastReset, 0))
    .filter((reference) => reference.isWrite())
    .map(({ identifier }) => identifier);
}

/** What a function's body can return. A statement that is not looked into may return anything. */
function getReturned(node: TSESTree.Node | null): (TSESTree.Node | null)[] {
  if (!node || /Declaration$|^(?:Expression|Throw|Break)Statement$/.test(node.type)) return [];
  if (node.type === "BlockStatement") return node.body.flatMap(getReturned);
  if (node.type === "IfStatement") return [node.consequent, node.alternate].flatMap(getReturned);
  if (node.type === "SwitchStatement")
    return node.cases.flatMap((each) => each.consequent).flatMap(getReturned);
  if (node.type === "TryStatement") return [node.block, node.handler?.body ?? null].flatMap(getReturned);
  return [node.type === "ReturnStatement" ? node.argument : node];
}
