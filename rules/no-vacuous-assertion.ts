import type { TSESTree } from "@typescript-eslint/utils";
import { getProjectRelativePaths } from "../src/project/roots.ts";
import { isTestFile } from "../src/platform/test-files.ts";
import { readAssertion, type Assertion } from "./no-vacuous-assertion/assertions.ts";
import { getOutcome } from "./no-vacuous-assertion/outcome.ts";
import { createSwallowTest } from "./no-vacuous-assertion/swallowed.ts";
import { getTestTitle } from "./no-vacuous-assertion/test-calls.ts";
import { evaluate, evaluateBinary, isSameValue, type Known } from "./no-vacuous-assertion/values.ts";
import { createRule } from "./support/create-rule.ts";
import { isFunction, unwrap, type Scopes } from "../src/project/typescript/syntax.ts";

type Vacuity = "constant" | "neverFresh" | NonNullable<Known["cause"]>;

const REFLEXIVE = new Set(["identical", "deepEqual", "looseEqual", "closeTo"]);
const ABOUT_IDENTITY =
  /same|cach|memo|stable|identi|singleton|getter|lazy|lazily|once|reflexiv|itself|동일|같은|캐시|싱글/i;
const MAY_ASSERT = /\bexpect\b|\bassert\b|\.should\b/;

export default createRule<[], Vacuity | "noMatcher" | "swallowed">({
  name: "no-vacuous-assertion",
  meta: {
    type: "problem",
    docs: { description: "Disallow assertions that cannot fail", recommended: true, files: ["code"] },
    schema: [],
    messages: {
      constant:
        "This assertion cannot fail: its outcome is fixed by what is written here, whatever the code under test does. Assert on a result of that code.",
      selfComparison:
        "This assertion cannot fail: it compares a value with itself. Compare it with the value that you expect.",
      alwaysInRange:
        "This assertion cannot fail: every length or index meets this bound. Assert the exact value, or a bound that a wrong result would miss.",
      fallback:
        "This assertion cannot fail: the fallback after `||` or `??` passes whenever the value does not. Remove the fallback.",
      neverFresh:
        "This assertion cannot fail: no value is identical to an object that is created here. Compare by content, with a deep equality matcher.",
      locator:
        "This assertion cannot fail: a locator is an object whether or not the element exists. Ask the page, as in `await expect(locator).toBeVisible()`.",
      promise:
        "This assertion cannot fail: it judges a promise, which is an object whatever its result. Put `await` before the value.",
      query:
        "This assertion cannot fail: this query never gives `undefined`, even when it finds nothing. Assert that it is not `null`, or the length of a list.",
      list: "This assertion cannot fail: this query gives a list even when it finds nothing. Assert its length.",
      noMatcher:
        "This assertion cannot fail: no matcher is called, so nothing is checked. Call one, as in `expect(actual).toBe(expected)`.",
      swallowed:
        "This assertion cannot fail the test: the `catch` around it discards the failure. Remove the `catch`, or rethrow the error.",
    },
  },
  create(context) {
    const { sourceCode } = context;
    if (!MAY_ASSERT.test(sourceCode.text)) return {};
    const isSwallowed = createSwallowTest(sourceCode, () =>
      isTestFile(getProjectRelativePaths(context.filename)[0] ?? ""),
    );

    function check(start: TSESTree.CallExpression | TSESTree.MemberExpression): void {
      const assertion = readAssertion(sourceCode, start);
      if (!assertion) return;
      const messageId = assertion.lacksMatcher
        ? "noMatcher"
        : (findVacuity(sourceCode, assertion) ?? (isSwallowed(assertion) ? "swallowed" : undefined));
      if (messageId) context.report({ node: assertion.node, messageId });
    }

    return { CallExpression: check, "MemberExpression[property.name='should']": check };
  },
});

/** Why an assertion is certain to pass, if it is. One that is certain to fail marks a line that must not be reached. */
function findVacuity(scopes: Scopes, { node, subject, expected, matcher }: Assertion): Vacuity | undefined {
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
