import { groupBy } from "../../platform/group-by.ts";
import { findInvariants, type Invariant } from "./parse.ts";

/** The invariants of one text, ready to be counted. */
export interface Tally {
  invariants: Invariant[];
  /** Copies with exactly these words. */
  count(invariant: Invariant): number;
  /** Those, and copies that have gained a separate comment below them. */
  countIntact(invariant: Invariant): number;
}

export function tallyInvariants(text: string, fileName: string): Tally {
  const invariants = findInvariants(text, fileName);
  return {
    invariants,
    count: createCounter(invariants.map(({ key }) => key)),
    countIntact: createCounter(invariants.flatMap(({ readings }) => readings)),
  };
}

function createCounter(keys: string[]): (invariant: Invariant) => number {
  const groups = groupBy(keys, (key) => key);
  return ({ key }) => groups.get(key)?.length ?? 0;
}

/** The copies in `before` that are past the number that `after` has. */
export function findMissing(before: Tally, after: Tally): Invariant[] {
  const kept = new Map<string, number>();
  return before.invariants.filter((invariant) => {
    const position = (kept.get(invariant.key) ?? 0) + 1;
    kept.set(invariant.key, position);
    return position > after.countIntact(invariant);
  });
}
