import { createRequire } from "node:module";

/** Runs `create` on the first call, and returns the same value from then on. */
export function lazy<T>(create: () => T): () => T {
  let made: { value: T } | undefined;
  return () => (made ??= { value: create() }).value;
}

/** The same for each key. */
export function memoize<T>(create: (key: string) => T): (key: string) => T {
  const made = new Map<string, () => T>();
  return (key) => {
    const get = made.get(key) ?? lazy(() => create(key));
    made.set(key, get);
    return get();
  };
}

/** Loads a dependency synchronously. With `lazy`, it keeps a heavy package off the paths that do not need it. */
export function loadPackage(name: string): unknown {
  return createRequire(import.meta.url)(name);
}
