import { isDeepStrictEqual } from "node:util";
import type { TSESTree } from "@typescript-eslint/utils";
import { isFunction, unwrap, type Scopes } from "../support/syntax.ts";
import type { Assertion } from "./assertions.ts";
import type { Check } from "./matchers.ts";
import { getTestTitle } from "./test-calls.ts";
import { evaluate, evaluateBinary, isSameValue, type Known } from "./values.ts";

export type Vacuity = "constant" | "neverFresh" | NonNullable<Known["cause"]>;

const REFLEXIVE = new Set(["identical", "deepEqual", "looseEqual", "closeTo"]);
const ABOUT_IDENTITY =
  /same|cach|memo|stable|identi|singleton|getter|lazy|lazily|once|reflexiv|itself|동일|같은|캐시|싱글/i;

/** Why an assertion is certain to pass, if it is. One that is certain to fail marks a line that must not be reached. */
export function findVacuity(
  scopes: Scopes,
  { node, subject, expected, matcher }: Assertion,
): Vacuity | undefined {
  if (!matcher || !subject) return undefined;
  const { check, isNegated } = matcher;
  if (check.kind === "throws") return isNegated && isEmptyFunction(unwrap(subject)) ? "constant" : undefined;

  const [actual, wanted] = [evaluate(scopes, subject), evaluate(scopes, expected)];
  if (check.kind === "describes") {
    // Nobody marks an unreachable line this way, so a fixed outcome is one that passes.
    const isBuiltIn = expected?.type === "Identifier" && /^(?:Array|Object)$/.test(expected.name);
    const isWrittenOut = !expected || wanted.exact !== undefined || expected.type === "Literal" || isBuiltIn;
    return actual.exact && isWrittenOut ? "constant" : undefined;
  }
  if (check.kind === "compare") {
    const { isTruthy, cause } = evaluateBinary(check.operator, actual, wanted);
    if (isTruthy === !isNegated) return cause ?? "constant";
  } else if (getOutcome(check, actual, wanted) === !isNegated) {
    return actual.cause ?? "constant";
  }
  if (check.kind === "identical" && isNegated && (actual.isFresh || wanted.isFresh)) return "neverFresh";

  const isReflexive = REFLEXIVE.has(check.kind) || (check.kind === "compare" && check.operator.endsWith("="));
  if (!isReflexive || isNegated || !expected || !isSameValue(scopes, subject, expected)) return undefined;
  // Reading a getter twice is how one tests that it keeps its value.
  const mayTestGetter =
    unwrap(subject).type === "MemberExpression" && ABOUT_IDENTITY.test(getTestTitle(node) ?? "");
  return mayTestGetter ? undefined : "selfComparison";
}

function isEmptyFunction(node: TSESTree.Node): boolean {
  return (
    isFunction(node) &&
    node.params.length === 0 &&
    node.body.type === "BlockStatement" &&
    node.body.body.length === 0
  );
}

/** Whether a check holds, or `undefined` where that depends on the code under test. */
function getOutcome(check: Check, actual: Known, wanted: Known): boolean | undefined {
  if (check.kind === "truthy") return actual.isTruthy;
  if (check.kind === "nullish") return actual.isNullish;
  if (check.kind === "is") return isIdentical(actual, check.value);
  if (!wanted.exact) return undefined;
  const { value } = wanted.exact;
  if (check.kind === "typeOf") return actual.type === undefined ? undefined : actual.type === value;
  if (!wanted.isFresh && (check.kind === "identical" || check.kind === "deepEqual"))
    return isIdentical(actual, value);
  return actual.exact && compareConstants(check.kind, actual.exact.value, value);
}

function isIdentical({ exact, type, isNullish }: Known, primitive: unknown): boolean | undefined {
  if (exact) return Object.is(exact.value, primitive);
  const isRuledOut =
    primitive === null || primitive === undefined ? isNullish === false : type && type !== typeof primitive;
  return isRuledOut ? false : undefined;
}

function compareConstants(kind: Check["kind"], actual: unknown, expected: unknown): boolean | undefined {
  const isPrimitive = typeof actual !== "object";
  switch (kind) {
    case "deepEqual":
      // `toEqual` overlooks undefined members, as JSON does.
      return isDeepStrictEqual(actual, expected) || (isSameJson(actual, expected) ? undefined : false);
    case "looseEqual":
      if (isDeepStrictEqual(actual, expected)) return true;
      return isPrimitive && typeof actual === typeof expected && actual !== expected ? false : undefined;
    case "closeTo":
      return actual === expected || undefined;
    case "contains":
      if (typeof actual === "string")
        return typeof expected === "string" ? actual.includes(expected) : undefined;
      if (Array.isArray(actual)) return typeof expected === "object" ? undefined : actual.includes(expected);
      return isDeepStrictEqual(actual, expected) || undefined;
    case "hasLength":
      return typeof actual === "string" || Array.isArray(actual) ? actual.length === expected : undefined;
    default:
      return undefined;
  }
}

function isSameJson(a: unknown, b: unknown): boolean {
  const toJson = (value: unknown) =>
    JSON.stringify(value, (_, each: unknown) => (typeof each === "bigint" ? String(each) : each));
  return toJson(a) === toJson(b);
}
