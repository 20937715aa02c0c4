import type { TSESTree } from "@typescript-eslint/utils";
import { getOrigin, type Origin } from "../../src/project/typescript/origin.ts";
import {
  findVariable,
  getKeyName,
  isFunction,
  isTransparent,
  type Scopes,
} from "../../src/project/typescript/syntax.ts";
import {
  ASSERT_MATCHERS,
  CHAIN_WORDS,
  EXPECT_MATCHERS,
  PROPERTY_MATCHERS,
  type Matcher,
} from "./matchers.ts";
import { isTestCallback } from "./test-calls.ts";

export interface Assertion {
  /** The whole of it, from `expect` to the matcher's last argument. */
  node: TSESTree.Node;
  subject: TSESTree.Node | undefined;
  expected?: TSESTree.Node;
  /** Absent for a matcher that we do not model. */
  matcher?: Matcher;
  lacksMatcher?: boolean;
  /** How a failure gets out: thrown at once, as a rejected promise, or recorded by the runner (`expect.soft`). */
  failure: "thrown" | "rejected" | "recorded";
}

const TEST_LIBRARY = /^(?:vitest|@jest\/globals|chai|expect|bun:test|@playwright\/test)$/;
const NODE_ASSERT = /^(?:node:)?assert(?:\/strict)?$/;

/** The assertion that starts at `expect(…)`, `assert.equal(…)` or `value.should`, if this node is one of those. */
export function readAssertion(
  scopes: Scopes,
  start: TSESTree.CallExpression | TSESTree.MemberExpression,
): Assertion | undefined {
  if (start.type === "MemberExpression") {
    const assertion = readChain(start, start.object);
    return assertion.matcher && !assertion.lacksMatcher ? assertion : undefined;
  }
  const origin = getOrigin(scopes, start.callee);
  const [api, ...members] = origin ? getApiPath(origin, scopes, start) : [];
  const [subject, expected] = start.arguments;
  const member = members.filter((name) => name !== "strict").join(".");
  if (api === "assert") {
    const matcher = ASSERT_MATCHERS.get(member || "ok");
    return {
      node: start,
      subject,
      expected,
      matcher,
      failure: /reject/i.test(member) ? "rejected" : "thrown",
    };
  }
  if (api !== "expect" || !["", "soft", "poll", "element"].includes(member)) return undefined;
  const assertion = readChain(start, subject);
  if (member === "soft") return { ...assertion, failure: "recorded" };
  // These ask again and again, and judge what their argument gives.
  if (member !== "") return { node: assertion.node, subject, failure: "rejected" };
  // A project's own `expect` may need no matcher.
  const isOwn = origin?.kind === "import" && !TEST_LIBRARY.test(origin.specifier);
  return isOwn ? { ...assertion, lacksMatcher: false } : assertion;
}

/** A callee as a path from `expect` or `assert`, where it really is a test library's. */
function getApiPath(origin: Origin, scopes: Scopes, at: TSESTree.Node): string[] {
  if (origin.kind === "global") return origin.members.slice(origin.members[0] === "chai" ? 1 : 0);
  if (origin.kind === "local") {
    // `it("…", ({ expect }) => …)` in vitest, and `test("…", (t) => t.assert.ok(…))` in node:test.
    const { declaration, members } = origin;
    if (!isFunction(declaration) || !isTestCallback(declaration, { allowEach: false })) return [];
    return members.slice(declaration.params[0]?.type === "Identifier" ? 1 : 0);
  }
  const members = origin.members.filter((name) => name !== "default");
  if (NODE_ASSERT.test(origin.specifier)) return ["assert", ...members];
  if (origin.specifier === "expect" && members.length === 0) return ["expect"];
  if (TEST_LIBRARY.test(origin.specifier)) return members;
  // Playwright's fixtures are a module of the project that passes on both `test` and `expect`.
  const test = findVariable(scopes, at, "test")?.defs[0]?.parent;
  const isFixtures = test?.type === "ImportDeclaration" && test.source.value === origin.specifier;
  return isFixtures && members[0] === "expect" ? members : [];
}

function readChain(start: TSESTree.Node, subject: TSESTree.Node | undefined): Assertion {
  const links: { name: string; call?: TSESTree.CallExpression }[] = [];
  let node = start;
  for (let parent = node.parent; parent; node = parent, parent = node.parent) {
    const link = links.at(-1);
    if (parent.type === "MemberExpression" && parent.object === node) {
      const name = getKeyName(parent) ?? "";
      if (/^(?:then|catch|finally)$/.test(name)) break;
      links.push({ name });
    } else if (parent.type === "CallExpression" && parent.callee === node && link) link.call = parent;
    else if (!isTransparent(parent)) break;
  }

  const names = links.map(({ name }) => name);
  const isAsync = names.some((name) => /^(?:resolves|rejects|eventually)$/.test(name));
  const assertion: Assertion = { node, subject, failure: isAsync ? "rejected" : "thrown" };
  const steps = links.filter(({ name }) => !CHAIN_WORDS.has(name) && !/^(?:resolves|rejects)$/.test(name));
  const [step, ...more] = steps;
  if (!step || (more.length === 0 && !step.call && mustBeCalled(step.name))) {
    return { ...assertion, lacksMatcher: isDiscarded(node) };
  }

  // Chai's `lengthOf.at.least(0)` and `property("a").that.equals(1)` judge something else than the subject.
  const known = more.length === 0 && !isAsync ? EXPECT_MATCHERS.get(step.name) : undefined;
  if (!known) return assertion;
  const isDeep = known.check.kind === "identical" && names.includes("deep");
  const matcher: Matcher = {
    check: isDeep ? { kind: "deepEqual" } : known.check,
    isNegated: known.isNegated !== names.includes("not"),
  };
  return { ...assertion, matcher, expected: step.call?.arguments[0] };
}

/** A plugin may add any property assertion to chai, such as `calledOnce`, so an unknown name passes. */
function mustBeCalled(name: string): boolean {
  return /^to[A-Z]/.test(name) || (EXPECT_MATCHERS.has(name) && !PROPERTY_MATCHERS.has(name));
}

/** Whether nothing uses a value. A chain that is stored or passed on may get its matcher later. */
export function isDiscarded({ parent }: TSESTree.Node): boolean {
  if (parent?.type === "AwaitExpression") return isDiscarded(parent);
  return (
    parent?.type === "ExpressionStatement" ||
    (parent?.type === "ArrowFunctionExpression" && isTestCallback(parent))
  );
}
