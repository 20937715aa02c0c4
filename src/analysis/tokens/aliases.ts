/** Turns a value that names another token into the value at the end of the chain. A broken chain stays a name. */
export function followAliases(
  values: ReadonlyMap<string, string>,
  getTarget: (value: string) => string | undefined,
): (value: string) => string {
  const resolved = new Map<string, string>();
  return (start) => {
    const chain = new Set<string>();
    let value = start;
    while (!chain.has(value) && !resolved.has(value)) {
      chain.add(value);
      const target = getTarget(value);
      value = (target === undefined ? undefined : values.get(target)) ?? value;
    }
    const end = resolved.get(value) ?? value;
    for (const link of chain) resolved.set(link, end);
    return end;
  };
}
