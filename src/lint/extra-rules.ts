import path from "node:path";
import { splitNul, tryGit } from "../platform/git/run.ts";
import { CONFIG_FILE } from "../project/config/load.ts";
import type { FileConfig, ProjectLinter } from "./project-linter.ts";

/** A config may bring a plugin for kinds of file that the project has none of yet. */
const LIKELY_FILES = ["", ".test", ".spec"].flatMap((kind) =>
  ["ts", "tsx", "js", "jsx"].map((extension) => `src/index${kind}.${extension}`),
);

/** A search may ask about every file, and a resident linter is asked at each edit. */
const searches = new WeakMap<ProjectLinter, Map<string, boolean>>();

/** The ids that no ESLint config of the project has a rule for. The configs of `nearFiles` are asked first. */
export async function findUnknownRules(
  linter: ProjectLinter,
  root: string,
  ruleIds: readonly string[],
  nearFiles: readonly string[] = [],
): Promise<string[]> {
  const isKnown = searches.get(linter) ?? new Map<string, boolean>();
  searches.set(linter, isKnown);
  const unknown: string[] = [];
  for (const ruleId of ruleIds) {
    if (isKnown.get(ruleId)) continue;
    const defines = (config: FileConfig) => hasRule(config, ruleId);
    // Every config has the same rules of ESLint's own, so for those the first one tells.
    const isDecisive = ruleId.includes("/") ? defines : () => true;
    let config = await findConfig(linter, nearFiles, isDecisive);
    if (!config && !isKnown.has(ruleId)) {
      const samples = listSamples(root);
      config =
        (await findConfig(linter, samples, isDecisive)) ?? (await findConfig(linter, samples, () => true));
      // With no config that loads, nothing can be said of an id.
      if (!config) continue;
    }
    const isFound = config !== undefined && defines(config);
    isKnown.set(ruleId, isFound);
    if (!isFound) unknown.push(ruleId);
  }
  return unknown;
}

export async function isOnAnywhere(linter: ProjectLinter, root: string, ruleId: string): Promise<boolean> {
  return (
    (await findConfig(linter, listSamples(root), ({ rules }) => Boolean(rules?.[ruleId]?.[0]))) !== undefined
  );
}

export function describeUnknownRule(ruleId: string): string {
  return `"${ruleId}" in lint.extraRules is not checked: neither ESLint nor a plugin in the ESLint config has such a rule. A person must correct it in ${CONFIG_FILE}.`;
}

async function findConfig(
  linter: ProjectLinter,
  files: readonly string[],
  test: (config: FileConfig) => boolean,
): Promise<FileConfig | undefined> {
  for (const file of files) {
    // A config that is broken is reported for the files that it governs.
    const config = await linter.getConfig(file).catch(() => undefined);
    if (config && test(config)) return config;
  }
  return undefined;
}

function hasRule({ plugins = {} }: FileConfig, ruleId: string): boolean {
  return Object.entries(plugins).some(([namespace, plugin]) => {
    const prefix = namespace === "@" ? "" : `${namespace}/`;
    const name = ruleId.slice(prefix.length);
    // ESLint loads its own rules on demand, through a proxy that only answers `in`.
    return ruleId.startsWith(prefix) && name in (plugin?.rules ?? {});
  });
}

/** One file of each kind, such as `.test.ts`, from each folder. */
function listSamples(root: string): string[] {
  const files = splitNul(tryGit(root, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]));
  const byKind = new Map(
    files
      .filter((file) => !file.split("/").includes("node_modules"))
      .map((file) => [file.replace(/[^/.]*(?=[^/]*$)/, ""), file]),
  );
  return [...byKind.values(), ...LIKELY_FILES].map((file) => path.join(root, file));
}
