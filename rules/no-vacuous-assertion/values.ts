import type { TSESTree } from "@typescript-eslint/utils";
import {
  findVariable,
  getKeyName,
  getString,
  isFunction,
  unwrap,
  type Scopes,
} from "../../src/project/typescript/syntax.ts";
import { getResultKind, hasOptionalStep, type ResultKind } from "./results.ts";

/** What is certain about an expression's value, whatever the code under test does. */
export interface Known {
  /** The whole value, where it is all written out. */
  exact?: { value: unknown };
  type?: string;
  isTruthy?: boolean;
  isNullish?: boolean;
  /** It may be `null`, but never `undefined`. */
  isDefined?: boolean;
  /** The least that it can be, as for a length. */
  minimum?: number;
  /** An object that is made right here, so that no other value is identical to it. */
  isFresh?: boolean;
  /** Why it is certain, where that is not just a constant. */
  cause?: "selfComparison" | "alwaysInRange" | "fallback" | ResultKind;
}

const MAX_DEPTH = 30;
const MAX_TEXT_LENGTH = 10_000;
const GLOBALS: Record<string, unknown> = { undefined: undefined, NaN: NaN, Infinity: Infinity };
const MIRRORED: Record<string, string> = { "<": ">", "<=": ">=", ">": "<", ">=": "<=" };
const EQUALITY = /^[=!]==?$/;

function exactly(value: unknown, cause?: Known["cause"]): Known {
  const isNullish = value === null || value === undefined;
  return { exact: { value }, type: typeof value, isTruthy: Boolean(value), isNullish, cause };
}

const fresh = (type: string): Known => ({ type, isTruthy: true, isNullish: false, isFresh: true });
const BOOLEAN: Known = { type: "boolean", isNullish: false };

const evaluated = new WeakMap<TSESTree.Node, Known>();

export function evaluate(scopes: Scopes, expression: TSESTree.Node | null | undefined, depth = 0): Known {
  if (!expression || depth > MAX_DEPTH) return {};
  const known = evaluated.get(expression) ?? evaluateNode(scopes, unwrap(expression), depth);
  evaluated.set(expression, known);
  return known;
}

function evaluateNode(scopes: Scopes, node: TSESTree.Node, depth: number): Known {
  const read = (child: TSESTree.Node | null | undefined) => evaluate(scopes, child, depth + 1);
  if (isFunction(node)) return fresh("function");
  const cause = getResultKind(scopes, node);
  if (cause === "query") return { isDefined: true, cause };
  if (cause) return { type: "object", isTruthy: true, isNullish: false, cause };
  switch (node.type) {
    case "Literal":
      return "regex" in node ? fresh("object") : exactly(node.value);
    case "TemplateLiteral": {
      const hasText = node.quasis.some(({ value }) => value.cooked);
      const text = getString(node);
      return text === undefined
        ? { type: "string", isNullish: false, isTruthy: hasText || undefined }
        : exactly(text);
    }
    case "Identifier": {
      if (Object.hasOwn(GLOBALS, node.name) && !findVariable(scopes, node)?.defs[0])
        return exactly(GLOBALS[node.name]);
      const known = read(getConstantValue(scopes, node));
      // The object stays the same one, but the code under test may change what is in it.
      return known.isFresh ? { ...known, exact: undefined, isFresh: false } : known;
    }
    case "ArrayExpression": {
      const items = node.elements.map((item) => read(item).exact);
      return {
        ...fresh("object"),
        exact: items.every(Boolean) ? { value: items.map((item) => item?.value) } : undefined,
      };
    }
    case "ObjectExpression": {
      const entries = node.properties.map((property) => {
        const key = property.type === "Property" ? getKeyName(property) : undefined;
        const exact = property.type === "Property" ? read(property.value).exact : undefined;
        return key === undefined || !exact ? undefined : ([key, exact.value] as const);
      });
      const isExact = entries.every((entry) => entry !== undefined);
      return { ...fresh("object"), exact: isExact ? { value: Object.fromEntries(entries) } : undefined };
    }
    case "MemberExpression":
      // Through `?.`, a length may be undefined, which fails a comparison.
      return isCount(scopes, node) && !hasOptionalStep(node) ? { minimum: 0 } : {};
    case "CallExpression": {
      const method = node.callee.type === "MemberExpression" ? getKeyName(node.callee) : undefined;
      return /^(?:indexOf|lastIndexOf|findIndex)$/.test(method ?? "") && !hasOptionalStep(node)
        ? { minimum: -1 }
        : {};
    }
    case "UnaryExpression":
      return evaluateUnary(node.operator, read(node.argument));
    case "LogicalExpression":
      if (
        node.operator !== "&&" &&
        isCount(scopes, unwrap(node.left)) &&
        read(node.right).exact?.value === 0
      ) {
        return { minimum: 0 };
      }
      return isExcludedMiddle(scopes, node)
        ? exactly(true)
        : evaluateLogical(node.operator, read(node.left), read(node.right));
    case "BinaryExpression":
      if (/^(?:===?|[<>]=)$/.test(node.operator) && isSameValue(scopes, node.left, node.right)) {
        return exactly(true, "selfComparison");
      }
      return evaluateBinary(node.operator, read(node.left), read(node.right));
    default:
      return {};
  }
}

/** What a function's own `const` was set to. One at the top of a file is a setting, which an assertion may guard. */
function getConstantValue(scopes: Scopes, identifier: TSESTree.Identifier): TSESTree.Node | undefined {
  const variable = findVariable(scopes, identifier);
  const node = variable?.defs[0]?.node;
  const isConstant =
    node?.type === "VariableDeclarator" && node.parent.kind === "const" && node.id.type === "Identifier";
  return isConstant && variable?.scope.variableScope.block.type !== "Program"
    ? (node.init ?? undefined)
    : undefined;
}

/** `size` is too common a name to trust, unless the object is a set or map made here. */
function isCount(scopes: Scopes, member: TSESTree.Node): boolean {
  if (member.type !== "MemberExpression") return false;
  const key = getKeyName(member);
  if (key !== "size") return key === "length";
  const object =
    member.object.type === "Identifier" ? getConstantValue(scopes, member.object) : member.object;
  return (
    object?.type === "NewExpression" &&
    object.callee.type === "Identifier" &&
    /^(?:Set|Map)$/.test(object.callee.name)
  );
}

function evaluateUnary(operator: string, { exact, type, isTruthy, cause }: Known): Known {
  if (operator === "!") return isTruthy === undefined ? BOOLEAN : exactly(!isTruthy, cause);
  if (operator === "typeof")
    return type ? exactly(type) : { type: "string", isTruthy: true, isNullish: false };
  if (operator === "void") return exactly(undefined);
  return operator === "-" && typeof exact?.value === "number" ? exactly(-exact.value) : {};
}

function evaluateLogical(operator: string, left: Known, right: Known): Known {
  const isLeftTaken =
    operator === "??" ? invert(left.isNullish) : operator === "||" ? left.isTruthy : invert(left.isTruthy);
  if (isLeftTaken !== undefined) return isLeftTaken ? left : right;
  const cause = right.cause ?? "fallback";
  if (operator === "&&") return right.isTruthy === false ? { isTruthy: false } : {};
  // Whoever writes `ok || true` takes `ok` for a boolean.
  if (operator === "||" && right.exact?.value === true) return exactly(true, cause);
  const isTruthy = (operator === "||" && right.isTruthy) || undefined;
  return right.isNullish === false ? { isNullish: false, isTruthy, cause } : {};
}

function invert(answer: boolean | undefined): boolean | undefined {
  return answer === undefined ? undefined : !answer;
}

export function evaluateBinary(operator: string, left: Known, right: Known): Known {
  const [a, b] = [left.exact?.value, right.exact?.value];
  const isComparison = operator in MIRRORED || EQUALITY.test(operator);
  if (typeof a === "number" && typeof b === "number" && !EQUALITY.test(operator)) {
    const results: Record<string, unknown> = {
      "+": a + b,
      "-": a - b,
      "*": a * b,
      "/": a / b,
      "<": a < b,
      "<=": a <= b,
      ">": a > b,
      ">=": a >= b,
    };
    return operator in results ? exactly(results[operator]) : {};
  }
  if (operator === "+" && typeof a === "string" && typeof b === "string") {
    return a.length + b.length > MAX_TEXT_LENGTH ? {} : exactly(a + b);
  }
  if (!isComparison) return {};
  if (EQUALITY.test(operator)) {
    const isCertain = left.exact && right.exact && (operator.length === 3 || typeof a === typeof b);
    return isCertain ? exactly((a === b) === operator.startsWith("="), left.cause) : BOOLEAN;
  }
  if (right.minimum !== undefined && left.minimum === undefined)
    return evaluateBinary(MIRRORED[operator] ?? "", right, left);
  if (left.minimum === undefined || typeof b !== "number") return BOOLEAN;
  const isOutOfReach = operator === ">=" || operator === "<" ? b <= left.minimum : b < left.minimum;
  return isOutOfReach ? exactly(operator.startsWith(">"), "alwaysInRange") : BOOLEAN;
}

/** `a || !a`, or `a === b || a !== b`. */
function isExcludedMiddle(scopes: Scopes, { operator, left, right }: TSESTree.LogicalExpression): boolean {
  if (operator !== "||") return false;
  const negates = (a: TSESTree.Node, b: TSESTree.Node) =>
    a.type === "UnaryExpression" && a.operator === "!" && isSameValue(scopes, a.argument, b);
  if (left.type !== "BinaryExpression" || right.type !== "BinaryExpression")
    return negates(left, right) || negates(right, left);
  const isOpposite = ["!== ===", "!= =="].includes([left.operator, right.operator].sort().join(" "));
  return (
    isOpposite && isSameValue(scopes, left.left, right.left) && isSameValue(scopes, left.right, right.right)
  );
}

/** Whether two expressions read the same variable or member, with no call that could answer differently. */
export function isSameValue(scopes: Scopes, first: TSESTree.Node, second: TSESTree.Node): boolean {
  const [a, b] = [resolveAlias(scopes, unwrap(first)), resolveAlias(scopes, unwrap(second))];
  if (a.type === "Identifier" && b.type === "Identifier") {
    return a.name === b.name && findVariable(scopes, a) === findVariable(scopes, b);
  }
  if (a.type === "Literal" && b.type === "Literal") return a.value === b.value;
  if (a.type !== "MemberExpression" || b.type !== "MemberExpression")
    return a.type === "ThisExpression" && b.type === a.type;
  const key = getKeyName(a);
  const isSameKey =
    key === undefined
      ? a.computed && b.computed && isSameValue(scopes, a.property, b.property)
      : key === getKeyName(b);
  return isSameKey && isSameValue(scopes, a.object, b.object);
}

/** After `const expected = actual`, both names are one value, unless `actual` can be assigned again. */
function resolveAlias(scopes: Scopes, node: TSESTree.Node): TSESTree.Node {
  const value = node.type === "Identifier" ? getConstantValue(scopes, node) : undefined;
  const target = value && unwrap(value);
  return target?.type === "Identifier" && getConstantValue(scopes, target) ? target : node;
}
