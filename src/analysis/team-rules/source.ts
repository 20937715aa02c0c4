import type { TSESTree } from "@typescript-eslint/utils";
import { groupBy } from "../../platform/group-by.ts";
import { createMemo } from "../../platform/memo.ts";
import type { Script } from "../../project/typescript/parse.ts";

export type Node = TSESTree.Node;
export type Range = [start: number, end: number];

/** The file that a rule judges. */
export interface Source {
  /** The git root, and the absolute path. */
  root: string;
  file: string;
  text: string;
  /** Missing for a file that is no script, which only `text` rules judge. */
  script?: Script;
}

export type ScriptSource = Required<Source>;

export interface Finding {
  range: Range;
  message: string;
  /** What to put in its place. `isSafe` is false when that would drop something, such as a comment. */
  fix?: { text: string; isSafe: boolean };
}

/** What a node holds beside its meaning. */
export const BOOKKEEPING = new Set(["type", "parent", "range", "loc", "start", "end", "tokens", "comments"]);

type ChildKeys = Readonly<Partial<Record<string, readonly string[]>>>;

const childKeys = new WeakMap<Node, ChildKeys>();
const indexes = createMemo<Map<string, Node[]>>();

export function isNode(value: unknown): value is Node {
  return typeof value === "object" && value !== null && "type" in value;
}

export function getChildren(node: Node, keys: readonly string[] = Object.keys(node)): Node[] {
  const children: Node[] = [];
  for (const key of keys) {
    const value = (node as unknown as Record<string, unknown>)[key];
    if (typeof value !== "object" || BOOKKEEPING.has(key)) continue;
    for (const child of Array.isArray(value) ? (value as unknown[]) : [value])
      if (isNode(child)) children.push(child);
  }
  return children;
}

/** The parser's own list of each type's children, which saves looking at every key of every node. */
export function noteChildKeys(top: Node, keys: ChildKeys): void {
  childKeys.set(top, keys);
}

/** The nodes of these types below `top`, or all of them. One walk serves every rule. */
export function findNodes(top: Node, types?: readonly string[]): Node[] {
  const index = indexes(top, "", () => {
    const keys = childKeys.get(top);
    const nodes = [top];
    // Vue's parser hangs the template on the program without listing it.
    for (const node of nodes)
      for (const child of getChildren(node, node === top ? undefined : keys?.[node.type])) nodes.push(child);
    return groupBy(nodes, ({ type }): string => type);
  });
  return [...new Set(types ?? index.keys())].flatMap((type) => index.get(type) ?? []);
}

/** From the parent outwards. */
export function getAncestors(node: Node): Node[] {
  const ancestors: Node[] = [];
  for (let parent = node.parent; parent; parent = parent.parent) ancestors.push(parent);
  return ancestors;
}
