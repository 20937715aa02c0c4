import type { Entry, Store } from "../../analysis/memory/format.ts";

export interface Renumbering {
  from: number;
  to: number;
  text: string;
}

export interface MergedStore {
  store: Store;
  renumbered: Renumbering[];
}

/**
 * Keeps each entry that a side added, and drops each that a side removed. `published` holds the default branch's
 * stores, most widely seen first: the side that agrees with them keeps its ids, and otherwise ours does.
 */
export function mergeStores(
  base: Store,
  ours: Store,
  theirs: Store,
  published: readonly Store[],
): MergedStore {
  const [keeper, other] = prefersTheirs(ours, theirs, published) ? [theirs, ours] : [ours, theirs];
  const [inBase, inKeeper, inOther] = [byIdentity(base), byIdentity(keeper), byIdentity(other)];
  const kept = [...inKeeper]
    .filter(([key]) => inOther.has(key) || !inBase.has(key))
    .map(([, entry]) => entry);
  const added = [...inOther]
    .filter(([key]) => !inKeeper.has(key) && !inBase.has(key))
    .map(([, entry]) => entry);

  // An id that the keeper's counter has passed is spent, unless this is the base's entry after an edit by hand.
  const baseIds = new Set(base.entries.map(({ id }) => id));
  const isFree = (id: number) => id >= keeper.next_id || baseIds.has(id);
  return assignIds({ ...keeper, next_id: Math.max(keeper.next_id, other.next_id) }, kept, added, isFree);
}

export function hasRepeatedIds({ entries }: Store): boolean {
  return new Set(entries.map(({ id }) => id)).size < entries.length;
}

/** Git can merge two entries with one id without a conflict, as in the second commit of a rebase. */
export function renumberRepeatedIds(store: Store, published: readonly Store[]): MergedStore {
  const known = new Set(published.flatMap(({ entries }) => entries.map(getFingerprint)));
  const rank = (entry: Entry) => (known.has(getFingerprint(entry)) ? 0 : 1);
  const byPriority = store.entries.toSorted((a, b) => rank(a) - rank(b));
  return assignIds(store, [], byPriority, () => true);
}

function assignIds(
  store: Store,
  first: Entry[],
  second: Entry[],
  isFree: (id: number) => boolean,
): MergedStore {
  const entries = new Map<number, Entry>();
  const renumbered: Renumbering[] = [];
  let nextId = store.next_id;
  for (const [index, entry] of [...first, ...second].entries()) {
    const mayKeepId = !entries.has(entry.id) && (index < first.length || isFree(entry.id));
    const id = mayKeepId ? entry.id : nextId++;
    if (!mayKeepId) renumbered.push({ from: entry.id, to: id, text: entry.text });
    entries.set(id, { ...entry, id });
  }
  const sorted = [...entries.values()].sort((a, b) => a.id - b.id);
  return { store: { ...store, next_id: nextId, entries: sorted }, renumbered };
}

function prefersTheirs(ours: Store, theirs: Store, published: readonly Store[]): boolean {
  for (const store of published) {
    const known = new Set(store.entries.map(getFingerprint));
    // The entries that a side shares with it. A side that is that very store wins even if it added none.
    const getScore = (side: Store, rival: Store) => {
      const inRival = new Set(rival.entries.map(getFingerprint));
      const own = side.entries.map(getFingerprint).filter((key) => known.has(key) && !inRival.has(key));
      return JSON.stringify(side) === JSON.stringify(store) ? Infinity : own.length;
    };
    const [ourScore, theirScore] = [getScore(ours, theirs), getScore(theirs, ours)];
    if (ourScore !== theirScore) return theirScore > ourScore;
  }
  return false;
}

/** An entry is known by all but its id, which an earlier merge may have changed. */
function byIdentity({ entries }: Store): Map<string, Entry> {
  const counts = new Map<string, number>();
  return new Map(
    entries.map((entry) => {
      const key = getFingerprint({ ...entry, id: 0 });
      const count = (counts.get(key) ?? 0) + 1;
      counts.set(key, count);
      return [`${count} ${key}`, entry];
    }),
  );
}

function getFingerprint({ id, type, text, reason, tags, bans, created_at }: Entry): string {
  return JSON.stringify([id, type, text, reason, tags, bans, created_at]);
}
