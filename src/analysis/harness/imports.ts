// A hook cannot afford TypeScript's scanner and resolver before each edit, so this follows the imports that
// configs and hook scripts really use: relative paths, workspaces and `#` aliases.
import path from "node:path";
import { getAncestors } from "../../platform/files/paths.ts";
import { isRecord } from "../../platform/jsonc.ts";
import type { Layout } from "./layout.ts";

export const SCRIPT_FILE = /\.[cm]?[jt]sx?$/;

const COMMENT = String.raw`//.*|/\*[^]*?\*/`;
const TYPE_IMPORT = String.raw`\b(?:import|export)\s+type\s[^;"'=]*["'].*`;
const IMPORT = String.raw`\b(?:from|import|(?:import|require|resolve)\s*\()\s*["'\x60]([^"'\x60\n]+)["'\x60]`;
const STRING = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`;
/** Comments and strings are matched too, so that what stands within them is passed over. */
const TOKENS = new RegExp([COMMENT, TYPE_IMPORT, IMPORT, STRING].join("|"), "g");

const EXTENSIONS = [".js", ".ts", ".mjs", ".mts", ".cjs", ".cts", ".json"];

export function listSpecifiers(source: string): string[] {
  return [...source.matchAll(TOKENS)].flatMap(([, specifier]) => specifier ?? []);
}

/** The project's own files that a specifier can stand for. None for an installed package. */
export function resolveLocalImport(importer: string, specifier: string, layout: Layout): string[] {
  const folder = path.dirname(importer);
  const paths = specifier.startsWith(".")
    ? [path.resolve(folder, specifier)]
    : listPackageTargets(folder, specifier, layout);
  return paths.flatMap((named) => {
    const asSource = named.replace(/\.([cm]?)js$/, ".$1ts");
    const completed = [named, path.join(named, "index")].flatMap((stem) =>
      EXTENSIONS.map((end) => stem + end),
    );
    return [named, asSource, ...completed].find(layout.isFile) ?? [];
  });
}

// https://nodejs.org/api/packages.html#package-entry-points
function listPackageTargets(from: string, specifier: string, layout: Layout): string[] {
  const [, name = "", subpath = ""] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(specifier) ?? [];
  const isAlias = specifier.startsWith("#");
  const folder = isAlias
    ? [...getAncestors(from)].find((each) => layout.isFile(path.join(each, "package.json")))
    : layout.findPackage(name);
  if (folder === undefined) return [];
  const { imports, exports, main } = layout.readJson(path.join(folder, "package.json"));
  const plainEntry = subpath === "" && typeof main === "string" ? main : `.${subpath}`;
  const targets = isAlias
    ? listMapped(imports, specifier)
    : exports
      ? listMapped(exports, `.${subpath}`)
      : [plainEntry];
  return targets.map((target) => path.join(folder, target));
}

/** What `exports` or `imports` gives for a key, under any condition. */
function listMapped(map: unknown, key: string): string[] {
  const hasKeys = isRecord(map) && Object.keys(map).some((each) => /^[.#]/.test(each));
  return Object.entries(hasKeys ? map : { ".": map }).flatMap(([pattern, value]) => {
    const [start = "", end] = pattern.split("*");
    if (end === undefined) return pattern === key ? listTargets(value) : [];
    const star = key.slice(start.length, key.length - end.length);
    return key === start + star + end ? listTargets(value).map((target) => target.split("*").join(star)) : [];
  });
}

function listTargets(value: unknown): string[] {
  if (typeof value === "string") return /\.d\.[cm]?ts$/.test(value) ? [] : [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(listTargets) : [];
}
