import { findInvariants, isIntact, type Invariant } from "./parse.ts";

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
  const counts = new Map<string, number>();
  for (const { key } of invariants) counts.set(key, (counts.get(key) ?? 0) + 1);
  const withMoreBelow = invariants.filter(({ reach }) => reach.ends.size > 1);
  const count = ({ key }: Invariant) => counts.get(key) ?? 0;
  return {
    invariants,
    count,
    countIntact: (invariant) =>
      count(invariant) +
      withMoreBelow.filter((other) => other.key !== invariant.key && isIntact(invariant, other)).length,
  };
}

/** The copies in `before` that are past the number that `after` has. */
export function findMissing(before: Tally, after: Tally): Invariant[] {
  const kept = new Map<string, number>();
  return before.invariants.filter((invariant) => {
    const position = (kept.get(invariant.key) ?? 0) + 1;
    kept.set(invariant.key, position);
    return position > after.count(invariant) && position > after.countIntact(invariant);
  });
}
