import { getString, type Payload } from "../payload.ts";

export interface Replacement {
  search: string;
  replacement: string;
  replacesAll: boolean;
}

/** The input of a search-and-replace tool. Clients differ only in the name of the flag for every match. */
export function readReplacement(input: Payload, allKey: string): Replacement | undefined {
  const search = getString(input, "old_string");
  const replacement = getString(input, "new_string");
  if (search === undefined || replacement === undefined) return undefined;
  return { search, replacement, replacesAll: input[allKey] === true };
}
