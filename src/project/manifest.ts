import { isRecord } from "../platform/jsonc.ts";

const DEPENDENCY_FIELDS = ["peerDependencies", "optionalDependencies", "devDependencies", "dependencies"];

export interface Manifest {
  scripts: Partial<Record<string, string>>;
  /** Of every kind, with their version ranges. */
  dependencies: Map<string, string>;
}

/** What the workflow reads of a package.json. `undefined` when there is no text, or it is not JSON. */
export function parseManifest(text: string | undefined): Manifest | undefined {
  let value: unknown;
  try {
    value = JSON.parse(text?.replace(/^\uFEFF/, "") ?? "");
  } catch {
    return undefined;
  }
  const getEntries = (field: string) => {
    const section = isRecord(value) ? value[field] : undefined;
    const entries = isRecord(section) ? Object.entries(section) : [];
    return entries.filter((entry): entry is [string, string] => typeof entry[1] === "string");
  };
  return {
    scripts: Object.fromEntries(getEntries("scripts")),
    dependencies: new Map(DEPENDENCY_FIELDS.flatMap(getEntries)),
  };
}
