import { decodeSource, decodeText } from "../platform/files/read.ts";
import { getLintScope } from "./scope.ts";
import type { Stamps } from "./view.ts";

/** The stamps of what each running `createDerivedCache` computation has read, outermost first. */
const recorders: Stamps[] = [];

function touch(file: string): string | undefined {
  const stamp = getLintScope().view.stamp(file);
  for (const stamps of recorders) stamps.set(file, stamp);
  return stamp;
}

function readBytes(file: string): Uint8Array | undefined {
  return touch(file) === undefined ? undefined : getLintScope().view.read(file);
}

/** The only way for a rule to see other files, so that it judges the same state in the editor, a hook and a push. */
export const projectFiles = {
  exists: (file: string): boolean => touch(file) !== undefined,
  isFile: (file: string): boolean => touch(file) !== undefined && getLintScope().view.list(file).length === 0,
  list: (folder: string): string[] => (touch(folder) === undefined ? [] : getLintScope().view.list(folder)),
  readSource: (file: string): string | undefined => {
    const bytes = readBytes(file);
    return bytes && decodeSource(bytes);
  },
  /** Refuses anything but UTF-8. */
  readText(file: string): string | undefined {
    const bytes = readBytes(file);
    return bytes && decodeText(bytes, file);
  },
};

/** Keeps each key's value until something that computing it read through `projectFiles` has changed. */
export function createDerivedCache<T>(): (key: string, compute: () => T) => T {
  const entries = new Map<string, { value: T; stamps: Stamps }>();
  return (key, compute) => {
    const entry = entries.get(key);
    if (entry && [...entry.stamps].every(([file, stamp]) => touch(file) === stamp)) return entry.value;
    const stamps: Stamps = new Map();
    recorders.push(stamps);
    try {
      const value = compute();
      entries.set(key, { value, stamps });
      return value;
    } finally {
      recorders.pop();
    }
  };
}
