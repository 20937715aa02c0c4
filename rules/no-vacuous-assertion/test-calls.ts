import type { TSESTree } from "@typescript-eslint/utils";
import { getCalleeName, getString, isFunction } from "../../src/project/typescript/syntax.ts";

/** Whether a function is the body of `it(…)` or `test(…)`. The parameters after `each` are data, not the context. */
export function isTestCallback({ parent }: TSESTree.Node, { allowEach = true } = {}): boolean {
  const name = parent?.type === "CallExpression" ? getCalleeName(parent.callee) : "";
  return /^(?:it|test|specify|t\.test)(?:\.|$)/.test(name) && (allowEach || !name.includes(".each"));
}

/** The title of the test that a node is in: empty when it is computed, and `undefined` outside any test. */
export function getTestTitle(node: TSESTree.Node): string | undefined {
  for (let current = node.parent; current; current = current.parent) {
    if (isFunction(current) && isTestCallback(current) && current.parent.type === "CallExpression") {
      return getString(current.parent.arguments[0]) ?? "";
    }
  }
  return undefined;
}
