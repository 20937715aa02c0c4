import type { TSESLint, TSESTree } from "@typescript-eslint/utils";
import { getKeyName } from "../../src/project/typescript/syntax.ts";
import { ANY_KEY, ITEM } from "./names.ts";

interface Uses {
  /** It is exported, or nothing here reads it yet. */
  mayLeaveFile: boolean;
  all: TSESTree.Node[];
  /** The reads of `variable.key`, by key. Any other read is under `undefined`. */
  byKey: Map<string | undefined, TSESTree.Node[]>;
}

/** Gives the reads of a variable that can reach one of its keys, so that a large table of copy takes linear time. */
export function createUseIndex() {
  const index = new Map<TSESLint.Scope.Variable, Uses>();
  return (variable: TSESLint.Scope.Variable, key: string | undefined) => {
    const found = index.get(variable) ?? findUses(variable);
    index.set(variable, found);
    const { mayLeaveFile, all, byKey } = found;
    if (key === undefined || key === ITEM || key === ANY_KEY) return { mayLeaveFile, uses: all };
    return { mayLeaveFile, uses: chain(byKey.get(key), byKey.get(undefined)) };
  };
}

function* chain<T>(first: T[] = [], second: T[] = []): Generator<T> {
  yield* first;
  yield* second;
}

function findUses({ references, defs }: TSESLint.Scope.Variable): Uses {
  const all: TSESTree.Node[] = references
    .filter((reference) => reference.isRead())
    .map(({ identifier }) => identifier);
  const byKey: Uses["byKey"] = new Map();
  for (const use of all) {
    const key = use.parent?.type === "MemberExpression" ? getKeyName(use.parent) : undefined;
    const group = byKey.get(key) ?? [];
    group.push(use);
    byKey.set(key, group);
  }
  const isExported = defs.some(({ node, type }) => {
    const declaration = node.type === "VariableDeclarator" ? node.parent : node;
    return type !== "Parameter" && declaration.parent.type.startsWith("Export");
  });
  return { mayLeaveFile: isExported || all.length === 0, all, byKey };
}
