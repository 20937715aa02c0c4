import type { CallExpression, Node, ObjectLiteralExpression } from "ts-morph";
import { getTsMorph } from "../../workflow/delegate/ts-morph.ts";
import {
  buildObject,
  concatenate,
  getCallResult,
  getMember,
  getText,
  once,
  oneOf,
  toObject,
  toString,
  UNKNOWN,
  type ObjectPart,
  type Value,
} from "./values.ts";

/** What an expression needs to know of the module around it. */
export interface ModuleContext {
  file: string;
  /** The value of the variable that `name` means at `node`. */
  lookUp(name: string, node: Node): Value;
  load(specifier: string): Value;
}

/** What an expression holds, as far as its syntax tells. No code is run, and parameters are unknown. */
export function evaluate(node: Node | undefined, context: ModuleContext): Value {
  return node ? once(() => evaluateNode(node, context))() : UNKNOWN;
}

function evaluateNode(node: Node, context: ModuleContext): Value {
  const { Node } = getTsMorph();
  const read = (child: Node | undefined) => evaluate(child, context);

  if (Node.isStringLiteral(node) || Node.isNoSubstitutionTemplateLiteral(node) || Node.isNumericLiteral(node))
    return toString(node.getLiteralText(), context.file);
  if (Node.isIdentifier(node)) return context.lookUp(node.getText(), node);
  if (Node.isObjectLiteralExpression(node)) return evaluateObject(node, context);
  if (Node.isPropertyAccessExpression(node)) return getMember(read(node.getExpression()), node.getName());
  if (Node.isElementAccessExpression(node))
    return getMember(read(node.getExpression()), getText(read(node.getArgumentExpression())));
  if (Node.isConditionalExpression(node)) return oneOf([read(node.getWhenTrue()), read(node.getWhenFalse())]);
  if (Node.isCallExpression(node)) return evaluateCall(node, context);
  if (
    Node.isAsExpression(node) ||
    Node.isSatisfiesExpression(node) ||
    Node.isTypeAssertion(node) ||
    Node.isNonNullExpression(node) ||
    Node.isParenthesizedExpression(node)
  )
    return read(node.getExpression());

  if (Node.isArrayLiteralExpression(node)) {
    // After a spread, an element's index is no longer its place in the source.
    const elements = node.getElements();
    const spread = elements.findIndex(Node.isSpreadElement);
    const indexed = spread === -1 ? elements : elements.slice(0, spread);
    return toObject(
      new Map(indexed.map((element, index) => [String(index), once(() => read(element))])),
      true,
    );
  }
  if (Node.isTemplateExpression(node)) {
    let value: Value = toString(node.getHead().getLiteralText(), context.file);
    for (const span of node.getTemplateSpans()) {
      const text = span.getLiteral().getLiteralText();
      value = concatenate(value, () => read(span.getExpression()));
      if (text !== "") value = concatenate(value, () => toString(text, context.file));
    }
    return value;
  }
  if (Node.isBinaryExpression(node)) {
    const operator = node.getOperatorToken().getText();
    const getRight = once(() => read(node.getRight()));
    if (operator === "+") return concatenate(read(node.getLeft()), getRight);
    if (operator === "&&") return oneOf([getRight(), UNKNOWN]);
    return operator === "??" || operator === "||" ? oneOf([read(node.getLeft()), getRight()]) : UNKNOWN;
  }
  if (Node.isArrowFunction(node) || Node.isFunctionExpression(node) || Node.isFunctionDeclaration(node)) {
    if (node.isAsync()) return UNKNOWN;
    return { kind: "function", getResult: once(() => oneOf(getReturned(node.getBody()).map(read))) };
  }
  return UNKNOWN;
}

/** The expressions that a function's body can return. */
function getReturned(body: Node | undefined): (Node | undefined)[] {
  const { Node } = getTsMorph();
  if (!Node.isBlock(body)) return [body];
  const returned: (Node | undefined)[] = [];
  body.forEachDescendant((node, traversal) => {
    if (Node.isReturnStatement(node)) returned.push(node.getExpression());
    if (Node.isExpression(node) || Node.isFunctionLikeDeclaration(node)) traversal.skip();
  });
  return returned;
}

function evaluateObject(node: ObjectLiteralExpression, context: ModuleContext): Value {
  const { Node } = getTsMorph();
  const parts = node.getProperties().flatMap((property): ObjectPart[] => {
    if (Node.isSpreadAssignment(property)) return [evaluate(property.getExpression(), context)];
    const key = getKey(property.getNameNode(), context);
    const initializer = Node.isPropertyAssignment(property) ? property.getInitializer() : undefined;
    const expression = Node.isShorthandPropertyAssignment(property) ? property.getNameNode() : initializer;
    return key === undefined ? [] : [[key, once(() => evaluate(expression, context))]];
  });
  return buildObject(parts);
}

/** The key that a property's name stands for, be it plain, quoted, a number or computed. */
export function getKey(name: Node, context: ModuleContext): string | undefined {
  const { Node } = getTsMorph();
  if (Node.isIdentifier(name)) return name.getText();
  return getText(evaluate(Node.isComputedPropertyName(name) ? name.getExpression() : name, context));
}

function evaluateCall(node: CallExpression, context: ModuleContext): Value {
  const { Node } = getTsMorph();
  const callee = node.getExpression();
  const read = (child: Node | undefined) => evaluate(child, context);
  const [first] = node.getArguments();

  switch (callee.getText()) {
    case "require": {
      const specifier = getText(read(first));
      return specifier === undefined ? UNKNOWN : context.load(specifier);
    }
    case "StyleSheet.create":
      return UNKNOWN;
    case "Object.freeze":
      return read(first);
    case "Object.assign":
      return buildObject(node.getArguments().map(read));
    case "Platform.select":
      return getMember(read(first), undefined);
  }
  if (Node.isPropertyAccessExpression(callee) && callee.getName() === "bind")
    return read(callee.getExpression());
  const result = getCallResult(read(callee));
  // `createTheme({ … })` and its like usually return what they are given, with more in it.
  const isOpaque = result.kind === "import" || result.kind === "unknown";
  return isOpaque && Node.isObjectLiteralExpression(first) ? oneOf([result, read(first)]) : result;
}
