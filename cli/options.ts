import { splitCommaList } from "../src/platform/lists.ts";

/** Reads an option that may be repeated, or given as `a,b`. */
export function collectList(value: string, earlier: string[] = []): string[] {
  return splitCommaList([...earlier, value]);
}
