// Holds one node of a pattern against one node of the code, by meaning and not by spelling.
import type { TSESTree } from "@typescript-eslint/utils";
import { getString, isTransparent } from "../../../project/typescript/syntax.ts";
import { isNode, type Node } from "../source.ts";
import { bind, getDottedName, chain, withMore, type State, type States } from "./bindings.ts";
import { matchAsSet, matchInOrder, type Items } from "./lists.ts";
import {
  getExportPath,
  getGlobalPath,
  isDeclaration,
  isGlobalName,
  isLabel,
  withoutGlobalObject,
} from "./names.ts";
import { isDeclaredInPattern } from "./pattern.ts";
import {
  getField,
  getFields,
  getJsxChildren,
  getKey,
  getLiteralKey,
  getMetavariable,
  getRest,
  getTemplateParts,
  isAbsent,
  isMetavariable,
  isSameKind,
  standIn,
} from "./shape.ts";

/** Parts that the code may have although the pattern leaves them out. */
const OPEN_FIELDS = new Set(
  `typeAnnotation returnType typeArguments typeParameters superTypeArguments constraint default decorators implements
  extends accessibility async generator static readonly declare abstract override optional definite const superClass
  alternate finalizer param id init attributes options`.split(/\s+/),
);
/** Lists whose order means nothing. */
const SETS = new Set(["properties", "attributes", "specifiers", "declarations", "decorators", "members"]);
/** Where one statement and a block that holds it are the same. */
const BODY_OWNERS = /^(?:If|For|ForIn|ForOf|While|DoWhile)Statement$/;

export function match(pattern: Node | null, node: Node | null, state: State): States {
  if (!pattern || !node) return pattern === node ? [state] : [];
  if (pattern.type === "ChainExpression" || pattern.type === "JSXExpressionContainer")
    return match(pattern.expression, node, state);
  if (node.type === "JSXExpressionContainer") return match(pattern, node.expression, state);

  const metavariable = getMetavariable(pattern);
  if (metavariable !== undefined) return matchMetavariable(metavariable, pattern, node, state);
  if (isTransparent(node)) {
    const inside = match(pattern, node.expression, withMore(state, node.type !== "ChainExpression"));
    return isSameKind(pattern, node) ? [...matchFields(pattern, node, state), ...inside] : inside;
  }
  // A default value is one more thing that a pattern need not name.
  if (node.type === "AssignmentPattern" && pattern.type !== node.type)
    return match(pattern, node.left, withMore(state));

  const byOrigin = matchOrigin(pattern, node, state);
  if (byOrigin) return byOrigin;
  if (!isSameKind(pattern, node)) return [];
  if (pattern.type === "Literal" || pattern.type === "TemplateLiteral")
    return matchLiteral(pattern, node, state);
  if (pattern.type === "JSXElement" || pattern.type === "JSXFragment")
    return matchJsx(pattern, node as typeof pattern, state);
  return matchFields(pattern, node, state);
}

function matchMetavariable(metavariable: string, pattern: Node, node: Node, state: State): States {
  if (metavariable === state.exportName) {
    const [name, ...deeper] = getExportPath(state.source, state.rule.from, node, "") ?? [];
    if (name === undefined || deeper.length > 0) return [];
    return bind(metavariable, [standIn(node, { type: "Identifier", name })], state);
  }
  const type = pattern.type === "Identifier" ? pattern.typeAnnotation : undefined;
  if (!type) return bind(metavariable, [node], state);
  // `$NAME: any` names the part before the colon.
  const typed = node.type === "AssignmentPattern" ? node.left : node;
  const written = getField(typed, "typeAnnotation");
  if (!isNode(written)) return [];
  const named = { ...typed, typeAnnotation: undefined, range: [typed.range[0], written.range[0]] } as Node;
  return chain(match(type, written, withMore(state, typed !== node)), (next) =>
    bind(metavariable, [named], next),
  );
}

/** For a global or an export, and a member of one. `undefined` where names alone decide. */
function matchOrigin(pattern: Node, node: Node, state: State): States | undefined {
  const written = getDottedName(pattern)?.split(".") ?? [];
  const isExport = written[0] === state.exportName;
  const wanted = isExport ? written : withoutGlobalObject(written);
  const [root] = written;
  const isTag = pattern.type === "JSXIdentifier" || pattern.type === "JSXMemberExpression";
  if (root === undefined || (!isExport && (isTag || !isGlobalName(root))) || isLabel(pattern))
    return undefined;
  // Members are compared one by one, unless the code took one out beforehand: `const { parse } = JSON`.
  const isMember = written.length > 1;
  if (isMember && node.type !== "Identifier" && node.type !== "JSXIdentifier") return undefined;
  const { source, rule } = state;
  if ((!isMember && isDeclaration(source, node)) || isDeclaredInPattern(pattern)) return undefined;
  const found = isExport ? getExportPath(source, rule.from, node, root) : getGlobalPath(source, node);
  if (found?.length !== wanted.length) return [];
  return wanted.reduce<States>(
    (states, part, at) => {
      const name = found[at];
      if (!isMetavariable(part)) return part === name ? states : [];
      return chain(states, (next) => bind(part, [standIn(node, { type: "Identifier", name })], next));
    },
    [state],
  );
}

function matchLiteral(
  pattern: TSESTree.Literal | TSESTree.TemplateLiteral,
  node: Node,
  state: State,
): States {
  const text = getString(pattern);
  if (isMetavariable(text)) {
    const isWanted =
      getString(node) !== undefined || (pattern.type === node.type && node.type === "TemplateLiteral");
    return isWanted ? bind(text, [node], state) : [];
  }
  const key = getLiteralKey(pattern);
  if (key !== undefined) return key === getLiteralKey(node) ? [state] : [];
  if (pattern.type !== "TemplateLiteral" || node.type !== "TemplateLiteral") return [];
  return matchInOrder(getTemplateParts(pattern), getTemplateParts(node), state, (part, other, next) =>
    // `${$A}` stands for an expression, and never for text.
    (part?.type === "JSXText") === (other?.type === "JSXText") ? match(part, other, next) : [],
  );
}

/** `<A />` says nothing of children. */
function matchJsx<T extends TSESTree.JSXElement | TSESTree.JSXFragment>(
  pattern: T,
  node: T,
  state: State,
): States {
  const children = getJsxChildren(node);
  const matchChildren = (next: State) => matchInOrder(getJsxChildren(pattern), children, next, match);
  if (pattern.type !== "JSXElement" || node.type !== "JSXElement") return matchChildren(state);
  return chain(match(pattern.openingElement, node.openingElement, state), (next) =>
    pattern.closingElement ? matchChildren(next) : [withMore(next, children.length > 0)],
  );
}

function matchFields(pattern: Node, node: Node, state: State): States {
  const key = getKey(pattern);
  let states = key ? matchKey(key, node, state) : [state];
  const fields = pattern.type === "TSQualifiedName" ? ["object"] : getFields(pattern);
  for (const field of fields) {
    if (key && (field === "key" || field === "property")) continue;
    states = chain(states, (next) => matchField(pattern, node, field, next));
  }
  return states;
}

/** `a.b` and `a["b"]` are one, and so are `{ b: 1 }` and `{ "b": 1 }`. */
function matchKey(wanted: NonNullable<ReturnType<typeof getKey>>, node: Node, state: State): States {
  const key = getKey(node);
  const isComputed = getField(node, "computed") === true;
  if (!key) return [];
  if (wanted.name === undefined) return isComputed ? match(wanted.node, key.node, state) : [];
  if (!isMetavariable(wanted.name)) return wanted.name === key.name ? [state] : [];
  const name = key.name === undefined ? key.node : standIn(key.node, { type: "Identifier", name: key.name });
  return bind(wanted.name, [name], withMore(state, isComputed));
}

function matchField(pattern: Node, node: Node, field: string, state: State): States {
  const [wanted, actual] = [getField(pattern, field), getField(node, field)];
  if (wanted === "value" && field.endsWith("portKind")) return [withMore(state, actual === "type")];
  if (isUnsaid(pattern, field, wanted)) {
    const isMore = isAbsent(wanted) ? !isAbsent(actual) : getText(wanted) !== getText(actual);
    return [withMore(state, isMore)];
  }
  if (pattern.type === "JSXAttribute" && field === "value" && actual === null)
    return match(wanted as Node, standIn(node, { type: "Literal", value: true }), state);

  if (Array.isArray(wanted)) {
    const items = (actual ?? []) as Items;
    const isBody = pattern.type === "ClassBody" || pattern.type === "TSInterfaceBody";
    // An empty class, interface or enum means one that is empty.
    const isSet = isBody || field === "members" ? wanted.length > 0 : SETS.has(field);
    return (isSet ? matchAsSet : matchInOrder)(wanted as Items, items, state, match);
  }
  if (!isNode(wanted)) return wanted === actual || (isAbsent(wanted) && isAbsent(actual)) ? [state] : [];
  // `catch ($_)` says nothing of the error, so it also finds a `catch` that names none.
  const mayBeAbsent = field === "param" ? /^\$(?:_|\$\$)/ : /^\$\$\$/;
  if (!isNode(actual)) return mayBeAbsent.test(getMetavariable(wanted) ?? "") ? [state] : [];
  if (pattern.type === "ArrowFunctionExpression" && field === "body")
    return matchArrowBody(wanted, actual, state);
  const isBody = BODY_OWNERS.test(pattern.type) && ["body", "consequent", "alternate"].includes(field);
  return isBody && getMetavariable(wanted) === undefined
    ? matchInOrder(getStatements(wanted), getStatements(actual), state, match)
    : match(wanted, actual, state);
}

/** `=> f()` also finds `=> { f() }` and `=> { return f() }`, and `=> { $$$ }` finds any body. */
function matchArrowBody(wanted: Node, actual: Node, state: State): States {
  const isBlock = (node: Node) => node.type === "BlockStatement";
  if (isBlock(wanted) === isBlock(actual) || getMetavariable(wanted) !== undefined)
    return match(wanted, actual, state);
  const [only, second] = getStatements(isBlock(wanted) ? wanted : actual);
  if (!only || second) return [];
  if (isBlock(wanted)) {
    const rest = getRest(only);
    return rest === undefined ? [] : bind(rest, [actual], withMore(state));
  }
  if (only.type === "ReturnStatement") return match(wanted, only.argument, state);
  return only.type === "ExpressionStatement" ? match(wanted, only.expression, withMore(state)) : [];
}

/** Whether the pattern leaves this part open. */
function isUnsaid(pattern: Node, field: string, wanted: unknown): boolean {
  if (pattern.type === "JSXAttribute" && field === "value") return wanted === null;
  // `{ a }` and `import { a }` name a key, whatever it holds or is called here.
  if (pattern.type === "Property")
    return pattern.shorthand && field === "value" && pattern.value.type === "Identifier";
  if (pattern.type === "ImportSpecifier")
    return field === "local" && getText(pattern.imported) === pattern.local.name;
  return OPEN_FIELDS.has(field) && isAbsent(wanted);
}

function getText(value: unknown): unknown {
  return isNode(value) ? getDottedName(value) : value;
}

function getStatements(node: Node): Node[] {
  return node.type === "BlockStatement" ? node.body : [node];
}
