import path from "node:path";
import { isKnown, type WriteAction } from "../../../agents/actions.ts";
import { getAncestors } from "../../../platform/files/paths.ts";
import { getStats, readSource } from "../../../platform/files/read.ts";
import { parseManifest } from "../../../project/manifest.ts";
import { createGlobMatcher } from "../../../platform/globs.ts";
import { getTypeScript } from "../../../project/typescript/load.ts";
import { isLocal, type Install } from "../support/installs.ts";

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

export function findInInstall({ dependencies, isUpdate, options }: Install, cwd: string): NewLibrary[] {
  const declared = readDeclared(path.resolve(cwd, options.get("cwd") ?? "."));
  return dependencies.flatMap(({ name, range }) =>
    name === "" || !isKnown(range) || (isUpdate && !declared.has(name))
      ? []
      : compare(name, declared.get(name), range),
  );
}

function compare(name: string, before: string | undefined, after: string): NewLibrary[] {
  if (name.startsWith("@types/") || isLocal({ name, range: after }) || before === after) return [];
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
