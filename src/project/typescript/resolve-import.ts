import path from "node:path";
import { projectFiles } from "../files.ts";
import { getImportSettings } from "./tsconfig.ts";

const EXTENSIONS = [".ts", ".tsx", ".js", ".jsx", ".json"];
/** Metro picks these by platform. They count when there is no plain file. */
const PLATFORM_EXTENSIONS = ["native", "ios", "android"].flatMap((platform) =>
  [".ts", ".tsx", ".js"].map((extension) => `.${platform}${extension}`),
);

export function isRelative(specifier: string): boolean {
  return /^\.\.?(?:\/|$)/.test(specifier);
}

/** The project's own script or JSON file that an import names, by path or through tsconfig. Packages give none. */
export function resolveImport(importer: string, specifier: string): string | undefined {
  for (const base of getBases(importer, specifier)) {
    const file = getCandidates(base).find(projectFiles.exists);
    if (file !== undefined) return file.split(path.sep).includes("node_modules") ? undefined : file;
  }
  return undefined;
}

/** What the `*` of a tsconfig pattern stands for in `text`: empty for an exact pattern, `undefined` for no match. */
export function matchPattern(pattern: string, text: string): string | undefined {
  const [prefix = "", suffix] = pattern.split("*");
  if (suffix === undefined) return pattern === text ? "" : undefined;
  const isMatch = text.startsWith(prefix) && text.endsWith(suffix) && text.length >= pattern.length - 1;
  return isMatch ? text.slice(prefix.length, text.length - suffix.length) : undefined;
}

function getBases(importer: string, specifier: string): string[] {
  if (isRelative(specifier)) return [path.resolve(path.dirname(importer), specifier)];
  const { aliases, baseUrl } = getImportSettings(importer);
  // As in TypeScript, only the most specific pattern applies.
  const [alias] = aliases
    .flatMap(({ pattern, targets }) => {
      const star = matchPattern(pattern, specifier);
      return star === undefined ? [] : { star, targets };
    })
    .sort((a, b) => a.star.length - b.star.length);
  const bases = alias?.targets.map((target) => path.resolve(target.replace("*", () => alias.star))) ?? [];
  return baseUrl === undefined ? bases : [...bases, path.resolve(baseUrl, specifier)];
}

function getCandidates(base: string): string[] {
  if (/\.[cm]?jsx?$/.test(base))
    return [base.replace(/js(x?)$/, "ts$1"), base.replace(/\.js$/, ".tsx"), base];
  if (/\.(?:[cm]?tsx?|json)$/.test(base)) return [base];
  return [EXTENSIONS, PLATFORM_EXTENSIONS].flatMap((extensions) =>
    [base, path.join(base, "index")].flatMap((stem) => extensions.map((extension) => stem + extension)),
  );
}
