/** What an assertion asks of its subject, whichever library spells it. */
export type Check =
  | { kind: "identical" | "deepEqual" | "looseEqual" | "closeTo" | "contains" | "hasLength" | "typeOf" }
  /** Any other question about the subject, such as whether it matches a pattern. */
  | { kind: "describes" }
  | { kind: "truthy" | "nullish" | "throws" }
  | { kind: "is"; value: unknown }
  | { kind: "compare"; operator: ">" | ">=" | "<" | "<=" };

export interface Matcher {
  check: Check;
  isNegated: boolean;
}

/** In each list, a name after `!` asks the opposite. */
function toMatchers(...rows: [Check, names: string][]): ReadonlyMap<string, Matcher> {
  const entries = rows.flatMap(([check, names]) =>
    names
      .split(" ")
      .map((name) => [name.replace("!", ""), { check, isNegated: name.startsWith("!") }] as const),
  );
  return new Map(entries);
}

/** https://vitest.dev/api/expect, https://jestjs.io/docs/expect and https://www.chaijs.com/api/bdd/ */
export const EXPECT_MATCHERS = toMatchers(
  [{ kind: "identical" }, "toBe equal equals eq"],
  [{ kind: "deepEqual" }, "toEqual toStrictEqual eql eqls"],
  [{ kind: "closeTo" }, "toBeCloseTo closeTo approximately"],
  [{ kind: "contains" }, "toContain toContainEqual toMatchObject include includes contain contains"],
  [{ kind: "hasLength" }, "toHaveLength lengthOf length"],
  [{ kind: "typeOf" }, "toBeTypeOf"],
  [
    { kind: "describes" },
    "toMatch toBeInstanceOf toHaveProperty match instanceOf instanceof a an empty property",
  ],
  [{ kind: "truthy" }, "toBeTruthy !toBeFalsy ok"],
  [{ kind: "nullish" }, "toBeNullable !exist !exists"],
  [{ kind: "throws" }, "toThrow toThrowError throw throws"],
  [{ kind: "is", value: true }, "true"],
  [{ kind: "is", value: false }, "false"],
  [{ kind: "is", value: null }, "toBeNull null"],
  [{ kind: "is", value: undefined }, "toBeUndefined !toBeDefined undefined"],
  [{ kind: "is", value: NaN }, "toBeNaN NaN"],
  [{ kind: "compare", operator: ">" }, "toBeGreaterThan above gt greaterThan"],
  [{ kind: "compare", operator: ">=" }, "toBeGreaterThanOrEqual least gte greaterThanOrEqual"],
  [{ kind: "compare", operator: "<" }, "toBeLessThan below lt lessThan"],
  [{ kind: "compare", operator: "<=" }, "toBeLessThanOrEqual most lte lessThanOrEqual"],
);

/** https://nodejs.org/api/assert.html and https://www.chaijs.com/api/assert/ */
export const ASSERT_MATCHERS = toMatchers(
  [{ kind: "identical" }, "strictEqual !notStrictEqual"],
  [{ kind: "deepEqual" }, "deepStrictEqual !notDeepStrictEqual"],
  // Strict in `node:assert/strict` and loose elsewhere, so only what holds in both counts.
  [{ kind: "looseEqual" }, "equal !notEqual deepEqual !notDeepEqual"],
  [{ kind: "contains" }, "include partialDeepStrictEqual"],
  [{ kind: "hasLength" }, "lengthOf"],
  [
    { kind: "describes" },
    "match !doesNotMatch typeOf isString isNumber isBoolean isArray isObject isEmpty !isNotEmpty",
  ],
  [{ kind: "truthy" }, "ok isOk !isNotOk !notOk"],
  [{ kind: "nullish" }, "ifError notExists !exists"],
  [{ kind: "throws" }, "throws !doesNotThrow !doesNotReject"],
  [{ kind: "is", value: true }, "isTrue !isNotTrue"],
  [{ kind: "is", value: false }, "isFalse !isNotFalse"],
  [{ kind: "is", value: null }, "isNull !isNotNull"],
  [{ kind: "is", value: undefined }, "isUndefined !isDefined"],
  [{ kind: "compare", operator: ">" }, "isAbove"],
  [{ kind: "compare", operator: ">=" }, "isAtLeast"],
  [{ kind: "compare", operator: "<" }, "isBelow"],
  [{ kind: "compare", operator: "<=" }, "isAtMost"],
);

/** Chai's words that only make a chain read well, and the modifiers that change nothing about who is judged. */
export const CHAIN_WORDS = new Set(
  "to be been is that which and has have with at of same but does still also not deep".split(" "),
);

/** Chai's assertions that run on being read. Every other matcher must be called. */
export const PROPERTY_MATCHERS = new Set("ok true false null undefined NaN exist exists empty".split(" "));
