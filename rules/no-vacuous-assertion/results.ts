import type { TSESTree } from "@typescript-eslint/utils";
import { getOrigin } from "../../src/project/typescript/origin.ts";
import {
  findVariable,
  getCalleeName,
  getKeyName,
  isFunction,
  unwrap,
  type Scopes,
} from "../../src/project/typescript/syntax.ts";
import { isTestCallback } from "./test-calls.ts";

/** A result that says nothing yet: a locator, a promise, or a query's answer, which is `null` or an empty list where nothing is found. */
export type ResultKind = "locator" | "promise" | "query" | "list";

// https://playwright.dev/docs/api/class-locator and https://playwright.dev/docs/api/class-page
const FINDS_LOCATOR = /^(?:locator|frameLocator|getBy(?:Role|Text|Label|Placeholder|AltText|Title|TestId))$/;
const NARROWS_LOCATOR = /^(?:first|last|nth|filter|and|or|describe|contentFrame|owner)$/;
const ASKS_BROWSER =
  /^(?:is(?:Visible|Hidden|Enabled|Disabled|Checked|Editable)|textContent|inner(?:Text|HTML)|inputValue|getAttribute|count|all(?:InnerTexts|TextContents)?|boundingBox|title|content|screenshot|evaluate\w*|waitFor\w*|\$\$?(?:eval)?)$/;
const BROWSER_LIBRARY = /playwright|puppeteer|^@?vitest\/browser/;

// https://testing-library.com/docs/queries/about
const TESTING_LIBRARY_QUERY =
  /^(query|find)(?:All)?By(?:Role|Text|LabelText|PlaceholderText|AltText|Title|DisplayValue|TestId|HintText)$/;
const DOM_QUERY = /^(?:querySelector(?:All)?|getElementById)$/;
const MAKES_PROMISE = /^(?:fetch|Promise\.(?:resolve|reject|all|allSettled|any|race))$/;

/** Ends a circle of variables. */
const MAX_DEPTH = 30;

/** Which of these an expression is sure to be. A name alone is no proof: Testing Library's `getByText` throws. */
export function getResultKind(scopes: Scopes, expression: TSESTree.Node, depth = 0): ResultKind | undefined {
  const node = unwrap(expression);
  const getKind = (inner: TSESTree.Node | undefined) =>
    inner && depth < MAX_DEPTH ? getResultKind(scopes, inner, depth + 1) : undefined;
  switch (node.type) {
    case "Identifier":
      return getKind(getConstant(scopes, node));
    case "AwaitExpression": {
      const awaited = unwrap(node.argument);
      const kind = getKind(awaited);
      if (kind !== "promise") return kind;
      return awaited.type === "CallExpression" && /\.\$\$?$/.test(getCalleeName(awaited))
        ? "query"
        : undefined;
    }
    case "ImportExpression":
      return "promise";
    case "NewExpression":
      return getCalleeName(node.callee) === "Promise" ? "promise" : undefined;
    case "CallExpression":
      return hasOptionalStep(node) ? undefined : getCallKind(scopes, unwrap(node.callee), getKind);
    default:
      return undefined;
  }
}

function getCallKind(
  scopes: Scopes,
  callee: TSESTree.Node,
  getKind: (node: TSESTree.Node) => ResultKind | undefined,
): ResultKind | undefined {
  const origin = getOrigin(scopes, callee);
  if (origin?.kind === "global" && MAKES_PROMISE.test(origin.members.join("."))) return "promise";
  const target = callee.type === "Identifier" ? getConstant(scopes, callee) : callee;
  if (target && isFunction(target)) return target.async && !target.generator ? "promise" : undefined;

  const name = getCalleeName(callee).split(".").at(-1) ?? "";
  const verb = TESTING_LIBRARY_QUERY.exec(name)?.[1];
  const answer = name.includes("All") ? "list" : "query";
  if (verb && isFromTestingLibrary(scopes, callee)) return verb === "find" ? "promise" : answer;
  if (callee.type !== "MemberExpression") return undefined;
  if (DOM_QUERY.test(name)) return answer;
  if (name === "then") return "promise";

  const receiver = getKind(callee.object);
  if (receiver === "promise") return name === "catch" || name === "finally" ? receiver : undefined;
  if (receiver === "locator" && NARROWS_LOCATOR.test(name)) return receiver;
  if (receiver !== "locator" && !isBrowserPage(scopes, unwrap(callee.object), name)) return undefined;
  if (FINDS_LOCATOR.test(name)) return "locator";
  return ASKS_BROWSER.test(name) ? "promise" : undefined;
}

function isBrowserPage(scopes: Scopes, node: TSESTree.Node, method: string): boolean {
  const name = node.type === "MemberExpression" ? getKeyName(node) : node.type === "Identifier" && node.name;
  // A page object, such as `loginPage`, has a `title()` and a `count()` of its own.
  if (name !== "page" && !(name && /(?:page|frame|popup)\d?$/i.test(name) && FINDS_LOCATOR.test(method)))
    return false;
  const definition = findVariable(scopes, node)?.defs[0];
  const isFixture =
    name === "page" &&
    definition?.type === "Parameter" &&
    definition.name.parent.type === "Property" &&
    isTestCallback(definition.node, { allowEach: false });
  const hasBrowser = isImported(node, BROWSER_LIBRARY) && !isImported(node, /testing-library/);
  return isFixture || hasBrowser || (name === "page" && method === "locator");
}

/** Through `screen`, an import, or what `render` or `within` returned. A repository may have a `findByTitle` too. */
function isFromTestingLibrary(scopes: Scopes, callee: TSESTree.Node): boolean {
  const origin = getOrigin(scopes, callee);
  if (origin?.kind === "import" && origin.specifier.includes("testing-library")) return true;
  const holder = callee.type === "MemberExpression" ? unwrap(callee.object) : callee;
  const written = findVariable(scopes, holder)?.references.flatMap(({ writeExpr }) => writeExpr ?? []) ?? [];
  const makesQueries = isImported(callee, /testing-library/)
    ? /^(?:render|within|setup)/
    : /^(?:render|within)/;
  return (
    getCalleeName(holder) === "screen" ||
    [holder, ...written]
      .map((value) => (value.type === "AwaitExpression" ? value.argument : value))
      .some((value) => value.type === "CallExpression" && makesQueries.test(getCalleeName(value)))
  );
}

/** What a `const` or a function's name stands for. */
function getConstant(scopes: Scopes, identifier: TSESTree.Identifier): TSESTree.Node | undefined {
  const definition = findVariable(scopes, identifier)?.defs.at(-1);
  if (definition?.type === "FunctionName") return definition.node;
  const node = definition?.node;
  const isConstant =
    node?.type === "VariableDeclarator" && node.parent.kind === "const" && node.id.type === "Identifier";
  return isConstant && node.init ? unwrap(node.init) : undefined;
}

function isImported(node: TSESTree.Node, library: RegExp): boolean {
  if (node.type !== "Program") return isImported(node.parent, library);
  return node.body.some((each) => each.type === "ImportDeclaration" && library.test(each.source.value));
}

/** Through `?.`, any result may be undefined. */
export function hasOptionalStep(node: TSESTree.Node): boolean {
  if (node.type === "MemberExpression") return node.optional || hasOptionalStep(node.object);
  return node.type === "CallExpression" && (node.optional || hasOptionalStep(node.callee));
}
