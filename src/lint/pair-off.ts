/** Pairs items with equal keys one to one, and returns what is left of each list. An item with no key stays. */
export function pairOff<Item>(
  old: Item[],
  current: Item[],
  getKey: (item: Item) => string | undefined,
): [old: Item[], current: Item[]] {
  if (old.length === 0 || current.length === 0) return [old, current];
  const [oldKeys, currentKeys] = [old.map(getKey), current.map(getKey)];
  const subtract = (list: Item[], keys: (string | undefined)[], others: (string | undefined)[]) => {
    const available = countEach(others);
    return list.filter((_, index) => {
      const key = keys[index];
      const count = key === undefined ? 0 : (available.get(key) ?? 0);
      if (count > 0) available.set(key, count - 1);
      return count === 0;
    });
  };
  return [subtract(old, oldKeys, currentKeys), subtract(current, currentKeys, oldKeys)];
}

export function countEach<Value>(values: Value[]): Map<Value, number> {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}
