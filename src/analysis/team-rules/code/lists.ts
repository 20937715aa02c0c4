import type { Node } from "../source.ts";
import { bind, chain, withMore, type State, type States } from "./bindings.ts";
import { getRest } from "./shape.ts";

/** `null` is a hole in an array. */
export type Items = readonly (Node | null)[];
export type MatchOne = (pattern: Node | null, node: Node | null, state: State) => States;

/** Item by item, where `$$$` takes any number. */
export function matchInOrder(patterns: Items, nodes: Items, state: State, match: MatchOne): States {
  function* step(at: number, from: number, current: State): States {
    const pattern = patterns[at];
    if (pattern === undefined) {
      if (from === nodes.length) yield current;
      return;
    }
    const rest = getRest(pattern);
    const node = nodes[from];
    if (rest === undefined) {
      if (node !== undefined)
        yield* chain(match(pattern, node, current), (next) => step(at + 1, from + 1, next));
      return;
    }
    // The rest is bound once what follows it fits, so that a long list is not copied for each of its items.
    for (let to = at === patterns.length - 1 ? nodes.length : from; to <= nodes.length; to++)
      yield* chain(step(at + 1, to, current), (next) =>
        bind(rest, withoutHoles(nodes.slice(from, to)), next),
      );
  }
  return step(0, 0, state);
}

/** In any order, and others may stand beside them. A `$$$` takes those others. */
export function matchAsSet(patterns: Items, nodes: Items, state: State, match: MatchOne): States {
  const rest = patterns.map(getRest).find(Boolean);
  const wanted = patterns.filter((pattern) => getRest(pattern) === undefined);
  function* step(at: number, free: Node[], current: State): States {
    const pattern = wanted[at];
    if (pattern === undefined) {
      yield* rest === undefined ? [withMore(current, free.length > 0)] : bind(rest, free, current);
      return;
    }
    for (const node of free)
      yield* chain(match(pattern, node, current), (next) =>
        step(
          at + 1,
          free.filter((other) => other !== node),
          next,
        ),
      );
  }
  return step(0, withoutHoles(nodes), state);
}

function withoutHoles(items: Items): Node[] {
  return items.filter((item) => item !== null);
}
