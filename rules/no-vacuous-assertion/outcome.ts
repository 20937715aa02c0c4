import { isDeepStrictEqual } from "node:util";
import type { Check } from "./matchers.ts";
import type { Known } from "./values.ts";

/** Whether a check holds, or `undefined` where that depends on the code under test. */
export function getOutcome(check: Check, actual: Known, wanted: Known): boolean | undefined {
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

function isIdentical({ exact, type, isNullish, isDefined }: Known, primitive: unknown): boolean | undefined {
  if (exact) return Object.is(exact.value, primitive);
  if (primitive === undefined && isDefined) return false;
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
