import { getString, unwrap } from "../../../project/typescript/syntax.ts";
import { getBoundName, meetsConstraints } from "../expressions.ts";
import type { TeamRule } from "../rule.ts";
import type { Node, Range, ScriptSource } from "../source.ts";
import { getFamily, getField, getIdentity, getKey } from "./shape.ts";

/** One attempt to match, and how far it has come. */
export interface State {
  rule: TeamRule;
  source: ScriptSource;
  /** The identifier of the patterns that `from` speaks of. */
  exportName: string | undefined;
  bindings: ReadonlyMap<string, Node[]>;
  /** Whether the code has something that the pattern does not name, which a fix would drop. */
  hasMore: boolean;
}

/** Every way in which the rest of a pattern can still match. */
export type States = Iterable<State>;

export function bind(metavariable: string, nodes: Node[], state: State): State[] {
  const name = getBoundName(metavariable);
  if (name === undefined) return [state];
  const earlier = state.bindings.get(name);
  if (earlier) return name === "$$$" || getIdentity(earlier) === getIdentity(nodes) ? [state] : [];
  if (!meetsConstraints(state.rule, name, () => getBoundText(state.source, nodes))) return [];
  return [{ ...state, bindings: new Map(state.bindings).set(name, nodes) }];
}

export function withMore(state: State, hasMore = true): State {
  return hasMore ? { ...state, hasMore } : state;
}

/** Goes on from each state. */
export function* chain(states: States, next: (state: State) => States): States {
  for (const state of states) yield* next(state);
}

/** What `where` and a message see: a string's value, or else the code without comments and line breaks. */
export function getBoundText(source: ScriptSource, nodes: Node[]): string {
  const [first, last] = [nodes.at(0), nodes.at(-1)];
  if (!first || !last) return "";
  if (first !== last) return getCode(source, [first.range[0], last.range[1]]);
  const node = unwrap(first);
  if (node.type === "JSXText") return node.value;
  if (node.type === "TemplateLiteral" && node.expressions.length > 0)
    return source.text.slice(node.range[0] + 1, node.range[1] - 1);
  return getString(node) ?? getDottedName(node) ?? getCode(source, node.range);
}

/** `a.b.c`, however it is spelled. */
export function getDottedName(expression: Node): string | undefined {
  const node = unwrap(expression);
  if (node.type === "Identifier" || node.type === "JSXIdentifier") return node.name;
  if (node.type === "ThisExpression") return "this";
  const member = getFamily("MemberExpression").includes(node.type) ? getKey(node)?.name : undefined;
  const object = member === undefined ? undefined : getDottedName(getField(node, "object") as Node);
  return object && `${object}.${member ?? ""}`;
}

export function getCommentsIn({ script }: ScriptSource, [start, end]: Range): Range[] {
  return (script.program.comments ?? [])
    .map(({ range }) => range)
    .filter(([from, to]) => from >= start && to <= end);
}

function getCode(source: ScriptSource, [start, end]: Range): string {
  const edges = [start, ...getCommentsIn(source, [start, end]).flat(), end];
  const pieces = edges.flatMap((edge, index) =>
    index % 2 === 0 ? source.text.slice(edge, edges[index + 1]) : [],
  );
  // As a formatter would print it on one line.
  return pieces
    .join(" ")
    .replace(/\s+/g, " ")
    .replace(/(?<=[([]) |,? (?=[)\]])|,(?= \})| (?=\??\.\w|,)/g, "");
}
