import path from "node:path";
import { getAncestors } from "../../platform/files/paths.ts";
import { createDerivedCache, projectFiles } from "../files.ts";
import { getProjectRoots } from "../roots.ts";
import { isRecord, parseJsonc } from "../../platform/jsonc.ts";

/** What a tsconfig says of import specifiers. Paths are absolute. */
export interface ImportSettings {
  baseUrl: string | undefined;
  /** The `paths` patterns, each with at most one `*`. */
  aliases: { pattern: string; targets: string[] }[];
  /** Whether relative imports must name their extension, as under `nodenext`. */
  needsExtension: boolean;
}

interface Options {
  baseUrl?: string;
  paths?: { folder: string; patterns: Record<string, unknown> };
  module?: string;
  moduleResolution?: string;
}

const cached = createDerivedCache<ImportSettings>();

/** From the nearest `tsconfig.json` or `jsconfig.json`. One that cannot be parsed is TypeScript's to report. */
export function getImportSettings(importer: string): ImportSettings {
  return cached(path.dirname(importer), () => {
    const config = findConfig(importer);
    const {
      baseUrl,
      paths,
      module,
      moduleResolution = module,
    } = config ? readOptions(config, new Set()) : {};
    const aliases = Object.entries(paths?.patterns ?? {}).map(([pattern, targets]) => ({
      pattern,
      targets: toStrings(targets).map((target) => path.resolve(baseUrl ?? paths?.folder ?? "", target)),
    }));
    return { baseUrl, aliases, needsExtension: /^node(?:1[68]|20|next)$/i.test(moduleResolution ?? "") };
  });
}

function findConfig(importer: string): string | undefined {
  const outermost = getProjectRoots(importer).at(-1);
  for (const folder of getAncestors(path.dirname(importer))) {
    const config = ["tsconfig.json", "jsconfig.json"]
      .map((name) => path.join(folder, name))
      .find(projectFiles.exists);
    if (config !== undefined || folder === outermost) return config;
  }
  return undefined;
}

function readOptions(file: string, visited: Set<string>): Options {
  if (visited.has(file)) return {};
  visited.add(file);
  const config = parseJsonc(projectFiles.readSource(file) ?? "").value;
  if (!isRecord(config)) return {};

  const folder = path.dirname(file);
  const options: Options = {};
  for (const parent of toStrings(config.extends)) {
    const parentFile = findExtended(folder, parent);
    if (parentFile !== undefined) Object.assign(options, readOptions(parentFile, visited));
  }
  const own = isRecord(config.compilerOptions) ? config.compilerOptions : {};
  if (typeof own.baseUrl === "string") options.baseUrl = path.resolve(folder, own.baseUrl);
  if (isRecord(own.paths)) options.paths = { folder, patterns: own.paths };
  if (typeof own.module === "string") options.module = own.module;
  if (typeof own.moduleResolution === "string") options.moduleResolution = own.moduleResolution;

  // Vite's tsconfig.json only points to the app's own, beside it.
  const appConfig = path.join(folder, "tsconfig.app.json");
  return options.paths || !config.references ? options : { ...options, ...readOptions(appConfig, visited) };
}

function findExtended(folder: string, specifier: string): string | undefined {
  const bases = specifier.startsWith(".")
    ? [path.resolve(folder, specifier)]
    : [...getAncestors(folder)].map((ancestor) => path.join(ancestor, "node_modules", specifier));
  return bases
    .flatMap((base) => (base.endsWith(".json") ? base : [`${base}.json`, path.join(base, "tsconfig.json")]))
    .find(projectFiles.exists);
}

function toStrings(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === "string");
}
