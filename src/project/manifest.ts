import { isRecord } from "../platform/jsonc.ts";

const DEPENDENCY_FIELDS = ["peerDependencies", "optionalDependencies", "devDependencies", "dependencies"];

export interface Manifest {
  name: string | undefined;
  /** The globs of its workspaces. */
  workspaces: string[];
  scripts: Partial<Record<string, string>>;
  /** Of every kind, with their version ranges. */
  dependencies: Map<string, string>;
}

/** What is read of a package.json. `undefined` when there is no text, or it is not JSON. */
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
  const { name, workspaces } = isRecord(value) ? value : {};
  const globs: unknown = isRecord(workspaces) ? workspaces.packages : workspaces;
  return {
    name: typeof name === "string" ? name : undefined,
    workspaces: Array.isArray(globs) ? globs.filter((glob) => typeof glob === "string") : [],
    scripts: Object.fromEntries(getEntries("scripts")),
    dependencies: new Map(DEPENDENCY_FIELDS.flatMap(getEntries)),
  };
}

/** The one list that is needed of pnpm-workspace.yaml. A YAML parser would slow every `pnpm --filter` down. */
export function readPnpmPackages(yaml: string): string[] {
  const lines = yaml.replace(/^\uFEFF|\r|(?<!\S)#.*/g, "");
  const list = /^["']?packages["']?:(.*(?:\n(?![\w"']).*)*)/m.exec(lines)?.[1] ?? "";
  const items = list.matchAll(/"([^"]*)"|'([^']*)'|(?!-\s)([^\s,[\]]+)/g);
  return Array.from(items, ([, double, single, plain]) => double ?? single ?? plain ?? "");
}
