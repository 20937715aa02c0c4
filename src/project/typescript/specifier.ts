import path from "node:path";
import { toRelative } from "../../platform/files/paths.ts";
import { projectFiles } from "../files.ts";
import { getProjectRoots } from "../roots.ts";
import { isRecord, parseJsonc } from "../../platform/jsonc.ts";
import { getTypeScript } from "./load.ts";
import { isRelative, resolveImport } from "./resolve-import.ts";
import { getCompilerOptions } from "./tsconfig.ts";

/** How `importer` should name `target` in an import, in the manner of the specifiers that it has already. */
export function getSpecifier(importer: string, target: string, existing: string[]): string {
  const { ModuleKind, ModuleResolutionKind } = getTypeScript();
  const { paths = {}, module = ModuleKind.ESNext, moduleResolution } = getCompilerOptions(importer);
  const needsExtension = /^Node(?:1[68]|20|Next)$/.test(
    moduleResolution === undefined ? ModuleKind[module] : ModuleResolutionKind[moduleResolution],
  );
  const spellings = getSpellings(target, needsExtension || isRunByNode(importer, target, existing), existing);
  const resolves = (specifier: string) => resolveImport(importer, specifier) === target;

  const relatives = spellings.map((file) =>
    toRelative(path.dirname(importer), file).replace(/^(?!\.\.\/)/, "./"),
  );
  const relative =
    relatives.find((specifier) => specifier !== "./" && resolves(specifier)) ?? relatives.at(-1) ?? "";

  const aliased = Object.entries(paths)
    .flatMap(([pattern, targets]) => {
      const isUsed = existing.some(
        (specifier) => !isRelative(specifier) && matchPattern(pattern, specifier) !== undefined,
      );
      return [...spellings, ...(pattern.includes("*") ? [] : [target])]
        .flatMap((file) => targets.flatMap((aliasTarget) => matchPattern(aliasTarget, file) ?? []))
        .map((star) => ({ specifier: pattern.replace("*", () => star.split(path.sep).join("/")), isUsed }));
    })
    .filter(({ specifier }) => resolves(specifier))
    .sort((a, b) => Number(b.isUsed) - Number(a.isUsed) || a.specifier.length - b.specifier.length)[0];

  const prefersRelative =
    relative.startsWith("./") || existing.some((specifier) => specifier.startsWith("../"));
  return aliased && (aliased.isUsed || !prefersRelative) ? aliased.specifier : relative;
}

/** `target` as an import may spell it, shortest first. */
function getSpellings(target: string, needsExtension: boolean, existing: string[]): string[] {
  const uses = (extension: RegExp) =>
    existing.some((specifier) => isRelative(specifier) && extension.test(specifier));
  if (target.endsWith(".json") || uses(/\.[cm]?tsx?$/)) return [target];
  if (needsExtension || uses(/\.[cm]?js$/) || /\.[cm][jt]s$/.test(target))
    return [target.replace(/\.([cm]?)tsx?$/, ".$1js")];
  const stem = target.replace(/\.[jt]sx?$/, "");
  return path.basename(stem) === "index" ? [path.dirname(stem), stem] : [stem];
}

/** Node's own ES modules need the extension, which does a bundler no harm. */
function isRunByNode(importer: string, target: string, existing: string[]): boolean {
  if (!target.endsWith(".js") || existing.some((name) => isRelative(name) && path.extname(name) === ""))
    return false;
  const manifest = parseJsonc(
    projectFiles.readSource(path.join(getProjectRoots(importer)[0], "package.json")) ?? "",
  ).value;
  return (
    importer.endsWith(".mjs") ||
    (importer.endsWith(".js") && isRecord(manifest) && manifest.type === "module")
  );
}

/** What the `*` of a tsconfig pattern stands for in `text`: empty for an exact pattern, `undefined` for no match. */
function matchPattern(pattern: string, text: string): string | undefined {
  const [prefix = "", suffix] = pattern.split("*");
  if (suffix === undefined) return pattern === text ? "" : undefined;
  const isMatch = text.startsWith(prefix) && text.endsWith(suffix) && text.length >= pattern.length - 1;
  return isMatch ? text.slice(prefix.length, text.length - suffix.length) : undefined;
}
