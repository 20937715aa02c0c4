import type { TSESTree } from "@typescript-eslint/utils";
import { getProjectRelativePaths } from "../src/project/roots.ts";
import { isTestFile } from "../src/platform/test-files.ts";
import { readAssertion } from "./no-vacuous-assertion/assertions.ts";
import { createSwallowTest } from "./no-vacuous-assertion/swallowed.ts";
import { findVacuity, type Vacuity } from "./no-vacuous-assertion/vacuity.ts";
import { createRule } from "./support/create-rule.ts";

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
