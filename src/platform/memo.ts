/** Keeps a value for each key for as long as its owner, such as a scope or a tree, lives. */
export function createMemo<T>(): (owner: object, key: string, compute: () => T) => T {
  const owners = new WeakMap<object, Map<string, T>>();
  return (owner, key, compute) => {
    const values = owners.get(owner) ?? new Map<string, T>();
    owners.set(owner, values);
    if (!values.has(key)) values.set(key, compute());
    return values.get(key) as T;
  };
}
