import path from "node:path";
import { isKnown, type ExecAction, type WriteAction } from "../../../agents/actions.ts";
import { getAncestors } from "../../../platform/files/paths.ts";
import { getStats, readSource } from "../../../platform/files/read.ts";
import { parseManifest } from "../../../project/manifest.ts";
import { createGlobMatcher } from "../../../platform/globs.ts";
import { lazy, loadPackage } from "../../../platform/lazy.ts";

const PACKAGE_SPEC = /^((?:@[\w.-]+\/)?[a-z\d][\w.-]*)(?:@(.*))?$/i;
/** The project's own code, whose docs no registry holds. */
const LOCAL_RANGE = /^(?:workspace|file|link|portal):|^\.{0,2}\//;

const getTypeScript = lazy(() => loadPackage("typescript") as typeof import("typescript"));

/** A library that an action starts to rely on. */
export interface NewLibrary {
  name: string;
  /** What the action does with it, to complete "This … <name>". */
  change: "adds" | "raises the major version of" | "is this file's first import of";
}

export function findInWrite(action: WriteAction, listed: readonly string[]): NewLibrary[] {
  const { text } = action;
  if (text === undefined) return [];
  const readBefore = () => readSource(action.movedFrom ?? action.copiedFrom ?? action.path);
  if (path.basename(action.path) === "package.json") {
    const before = readBefore();
    const known = before === undefined ? new Map<string, string>() : parseManifest(before)?.dependencies;
    // The repair of a manifest that does not parse adds only what it did not name.
    const entries = [...(parseManifest(text)?.dependencies ?? [])].filter(
      ([name]) => known ?? !before?.includes(`"${name}"`),
    );
    return entries.flatMap(([name, range]) => compare(name, known?.get(name), range));
  }
  const mayImport = listed.some((pattern) => text.includes(pattern.split("*")[0] ?? ""));
  return mayImport && /\.[cm]?[jt]sx?$/.test(action.path)
    ? findFirstImports(readBefore() ?? "", text, listed)
    : [];
}

/** `npm install x`, `pnpm add x@2`, `npx expo install x` and the like. */
export async function findInCommand(action: ExecAction): Promise<NewLibrary[]> {
  const { readPackageCommand } = await import("../../../agents/shell/package-managers.ts");
  const command = readPackageCommand(action);
  const isExpoInstall = action.program === "expo" && action.args[0] === "install";
  const isInstall =
    command && ["add", "up", "update", "upgrade"].includes(command.verb) && !command.options.has("global");
  const specs = isExpoInstall ? action.args.slice(1) : isInstall ? command.operands : [];
  const declared = readDeclared(path.resolve(action.cwd, command?.options.get("cwd") ?? "."));
  return specs.filter(isKnown).flatMap((spec) => {
    const [, name, range] = PACKAGE_SPEC.exec(spec) ?? [];
    const isUpdate = command !== undefined && command.verb !== "add";
    if (name === undefined || /\.(?:tgz|tar\.gz)$/.test(spec) || (isUpdate && !declared.has(name))) return [];
    return compare(name, declared.get(name), range ?? "");
  });
}

function compare(name: string, before: string | undefined, after: string): NewLibrary[] {
  if (name.startsWith("@types/") || LOCAL_RANGE.test(after) || before === after) return [];
  if (before === undefined) return [{ name, change: "adds" }];
  // A tag may stand for any version.
  const major = /^(?:latest|next)$/.test(after) ? Infinity : getMajor(after);
  return major > getMajor(before) ? [{ name, change: "raises the major version of" }] : [];
}

/** The highest major version that a range starts from. `NaN` when it names none. */
function getMajor(range: string): number {
  const majors = range
    .replace(/^npm:.+@/, "")
    .split("||")
    .map((part) => Number(/^\s*[\^~>=v ]*(\d+)/.exec(part)?.[1]));
  return majors.reduce((highest, major) => Math.max(highest, major));
}

/** What the packages around a folder depend on. The nearest one's range counts. */
function readDeclared(folder: string): Map<string, string> {
  const ancestors = [...getAncestors(folder)];
  const rootIndex = ancestors.findIndex((at) => getStats(path.join(at, ".git")));
  const manifests = ancestors
    .slice(0, rootIndex + 1)
    .map((at) => parseManifest(readSource(path.join(at, "package.json"))));
  return new Map(manifests.reverse().flatMap((manifest) => [...(manifest?.dependencies ?? [])]));
}

function findFirstImports(before: string, after: string, listed: readonly string[]): NewLibrary[] {
  const isListed = createGlobMatcher(listed);
  // Most edits leave a file's imports alone, which the lines that quote a library show without a parser.
  const getQuoted = (text: string) =>
    [...text.matchAll(/["'`]((?:@[\w.-]+\/)?[\w.-]+)(?=["'`/])/g)]
      .map(([, name = ""]) => name)
      .filter(isListed);
  const getLines = (text: string) =>
    text
      .split("\n")
      .filter((line) => getQuoted(line).length > 0)
      .map((line) => line.trim());
  const oldLines = new Set(getLines(before));
  if (getLines(after).every((line) => oldLines.has(line))) return [];

  const listImports = (text: string) =>
    getTypeScript()
      .preProcessFile(text, true, true)
      .importedFiles.map(({ fileName }) => /^(?:@[^/]+\/)?[^/]+/.exec(fileName)?.[0] ?? "")
      .filter(isListed);
  const known = new Set(listImports(before));
  return [...new Set(listImports(after))]
    .filter((name) => !known.has(name))
    .map((name) => ({ name, change: "is this file's first import of" }));
}
