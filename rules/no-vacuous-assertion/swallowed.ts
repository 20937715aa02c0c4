import type { TSESLint, TSESTree } from "@typescript-eslint/utils";
import { getCalleeName, getKeyName, isFunction } from "../../src/project/typescript/syntax.ts";
import { isDiscarded, type Assertion } from "./assertions.ts";
import { getTestTitle, isTestCallback } from "./test-calls.ts";

/** After an assertion, any of these lets the rest of the test tell whether it passed. */
const LEAVES_TRACE = /^(?:return|break|continue|throw|done|resolve|fail|push|\+\+|--|[-+|&?]{0,2}=)$/;

/** Tells whether a test catches an assertion's failure and then does nothing with it. */
export function createSwallowTest(
  sourceCode: Readonly<TSESLint.SourceCode>,
  isInTestFile: () => boolean,
): (assertion: Assertion) => boolean {
  const lastTraces = new Map<TSESTree.Node, number>();

  function hasTraceAfter(node: TSESTree.Node, block: TSESTree.Node): boolean {
    const last = lastTraces.get(block) ?? findLastTrace(block);
    lastTraces.set(block, last);
    return last >= node.range[1];
  }

  function findLastTrace(block: TSESTree.Node): number {
    const tokens = sourceCode.getTokens(block);
    const isDeclaration = (index: number) => /^(?:const|let)$/.test(tokens[index - 2]?.value ?? "");
    return (
      tokens.findLast(({ value }, index) => LEAVES_TRACE.test(value) && !isDeclaration(index))?.range[0] ?? -1
    );
  }

  function isCaughtAround({ node, failure }: Assertion): boolean {
    if (failure === "rejected" && node.parent?.type !== "AwaitExpression") return false;
    const caught = findCatcher(node);
    return caught !== undefined && isIdle(caught.handler) && !hasTraceAfter(node, caught.block);
  }

  return (assertion) =>
    assertion.failure !== "recorded" &&
    (hasIdleCatch(assertion.node) || isCaughtAround(assertion)) &&
    // Outside a test, code may have its reasons to only log a broken assumption.
    (getTestTitle(assertion.node) !== undefined || isInTestFile());
}

/** `await expect(…).toBeVisible().catch(() => {})`. Where its result is used, it is a question and no assertion. */
function hasIdleCatch(promise: TSESTree.Node): boolean {
  const caught = getCatch(promise);
  if (!caught || !isUnused(caught.call)) return false;
  const { handler } = caught;
  const [first] = handler.type === "BlockStatement" ? handler.body : [];
  const result = first?.type === "ReturnStatement" ? (first.argument ?? handler) : handler;
  const isConstant = result.type === "Literal" || result.type === "UnaryExpression";
  return isConstant || /^(?:undefined|(?:\w+\.)?noop)$/.test(getCalleeName(result)) || isIdle(handler);
}

function isUnused(node: TSESTree.Node): boolean {
  const { parent } = node;
  if (parent?.type === "UnaryExpression") return parent.operator === "void";
  const owner = parent?.type === "ReturnStatement" ? parent.parent.parent : undefined;
  return owner ? isTestCallback(owner) : isDiscarded(node);
}

/** The `.catch(…)` that follows a promise, and what it runs. */
function getCatch({
  parent: member,
}: TSESTree.Node): { call: TSESTree.Node; handler: TSESTree.Node } | undefined {
  if (member?.type !== "MemberExpression" || getKeyName(member) !== "catch") return undefined;
  const call = member.parent;
  const handler = call.type === "CallExpression" ? call.arguments[0] : undefined;
  return handler && { call, handler: isFunction(handler) ? handler.body : handler };
}

/** The nearest `try` or `.then(…).catch(…)` that takes what `start` throws. One in a loop is a retry, and does not count. */
function findCatcher(start: TSESTree.Node): { block: TSESTree.Node; handler: TSESTree.Node } | undefined {
  for (let node = start; node.parent; node = node.parent) {
    const { parent } = node;
    if (isFunction(parent)) return findPromiseCatcher(parent);
    if (parent.type === "TryStatement" && node === parent.block && parent.handler) {
      return /^(?:While|DoWhile|For)Statement$/.test(parent.parent.parent?.type ?? "")
        ? undefined
        : { block: node, handler: parent.handler.body };
    }
  }
  return undefined;
}

function findPromiseCatcher(callback: TSESTree.Node): ReturnType<typeof findCatcher> {
  const call = callback.parent;
  const name = call?.type === "CallExpression" ? getCalleeName(call.callee) : "";
  const caught = call && /\.then$|(?:^|\.)waitFor$/.test(name) ? getCatch(call) : undefined;
  return caught && { block: callback, handler: caught.handler };
}

/** Whether no statement of its function comes after this one, in its own block or any around it. */
function isLastInFunction(node: TSESTree.Node): boolean {
  const { parent } = node;
  if (!parent || isFunction(parent)) return true;
  return (parent.type !== "BlockStatement" || parent.body.at(-1) === node) && isLastInFunction(parent);
}

/** Whether a handler does nothing but log. */
function isIdle(node: TSESTree.Node): boolean {
  if (node.type === "BlockStatement") return node.body.every(isIdle);
  if (node.type === "ExpressionStatement") return isIdle(node.expression);
  if (node.type === "ReturnStatement") return !node.argument && isLastInFunction(node);
  return node.type === "EmptyStatement" || /^(?:console|logger)\./.test(getCalleeName(node));
}
