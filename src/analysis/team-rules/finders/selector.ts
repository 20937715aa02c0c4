import type { Selector } from "esquery";
import { getErrorMessage, GuardlintError } from "../../../platform/errors.ts";
import { lazy, loadPackage, memoize } from "../../../platform/lazy.ts";
import { renderMessage, withTimeLimit } from "../expressions.ts";
import type { TeamRule } from "../rule.ts";
import {
  BOOKKEEPING,
  findNodes,
  getAncestors,
  type Finding,
  type Node,
  type ScriptSource,
} from "../source.ts";

const getEsquery = lazy(() => loadPackage("esquery") as typeof import("esquery"));
const OPTIONS = { fallback: (node: object) => Object.keys(node).filter((key) => !BOOKKEEPING.has(key)) };

/** Throws when the text is no selector. */
export const readSelector = memoize((text): Selector => {
  try {
    return getEsquery().parse(text.replace(/:exit$/, ""));
  } catch (error) {
    throw new GuardlintError(`The selector \`${text}\` does not parse: ${getErrorMessage(error)}`);
  }
});

/** Matched here and not by ESLint's listeners, since a selector's regular expression needs the time limit too. */
export function findSelected(rule: TeamRule, { script }: ScriptSource): Finding[] {
  const matches = getEsquery().matches as (
    node: unknown,
    selector: Selector,
    ancestry: unknown[],
    options: object,
  ) => boolean;
  const searches = rule.patterns
    .map(readSelector)
    .flatMap((selector) => findNodes(script.program, getTypes(selector)).map((node) => ({ node, selector })));
  if (searches.length === 0) return [];
  const search = () =>
    searches.filter(({ node, selector }) => matches(node, selector, getAncestors(node), OPTIONS));
  // The limit starts a thread, and a selector without a regular expression or a `:has` cannot run away.
  const found = rule.patterns.some((each) => /\/|:has/.test(each)) ? withTimeLimit(rule, search) : search();
  const nodes = new Set<Node>(found.map(({ node }) => node));
  return [...nodes].map(({ range }) => ({ range, message: renderMessage(rule) }));
}

/** The types of node that a selector can match, or `undefined` for any. */
function getTypes(selector: Selector): string[] | undefined {
  if (selector.type === "identifier") return [selector.value];
  if (selector.type === "compound") return selector.selectors.map(getTypes).find(Boolean);
  if (selector.type !== "matches") return "right" in selector ? getTypes(selector.right) : undefined;
  const types = selector.selectors.map(getTypes);
  return types.every((each) => each !== undefined) ? types.flat() : undefined;
}
