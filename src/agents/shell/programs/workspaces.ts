import path from "node:path";
import { getAncestors, isInside, toRelative } from "../../../platform/files/paths.ts";
import { readSource } from "../../../platform/files/read.ts";
import { createGlobMatcher } from "../../../platform/globs.ts";
import { parseManifest, readPnpmPackages, type Manifest } from "../../../project/manifest.ts";
import { isKnown } from "../../actions.ts";
import type { Effects } from "../effects.ts";
import type { PackageCommand } from "../package-managers.ts";
import { expandGlob } from "../words/glob.ts";

export interface Package extends Manifest {
  folder: string;
}

/** How many folders a `**` in a list of workspaces stands for. */
const DEPTHS = ["*", "*/*", "*/*/*"];

/** The packages that a package manager's command works in, as the command line has left them so far. */
export function findPackages(
  { options, filters }: Pick<PackageCommand, "options" | "filters">,
  cwd: string,
  effects: Effects,
): Package[] {
  const folder = effects.resolve(cwd, options.get("cwd") ?? ".");
  if (folder === undefined) return [];
  if (filters.length === 0 && !options.has("workspace-root")) return findNearestPackage(folder, effects);
  const workspace = findWorkspace(folder, effects);
  if (!workspace) return filters.includes("**") ? findNearestPackage(folder, effects) : [];
  const root = readPackage(workspace.root, effects);
  if (filters.length === 0) return root;

  const members = listMembers(workspace.root, workspace.globs, effects);
  // `**` stands for every workspace, which the root is not.
  const select = (filter: string) =>
    [...(filter === "**" ? [] : root), ...members].filter(toTest(filter, folder));
  const wanted = filters.filter((filter) => !filter.startsWith("!"));
  const excluded = filters.flatMap((filter) => (filter.startsWith("!") ? select(filter.slice(1)) : []));
  const selected = new Set([
    ...(options.has("include-workspace-root") ? root : []),
    ...(wanted.length > 0 ? wanted.flatMap(select) : members),
  ]);
  return [...selected].filter((each) => !excluded.includes(each));
}

/** The package that holds a folder, or none. */
export function findNearestPackage(folder: string, effects: Effects): Package[] {
  for (const ancestor of isKnown(folder) ? getAncestors(folder) : []) {
    if (effects.getType(path.join(ancestor, "package.json"))) return readPackage(ancestor, effects);
  }
  return [];
}

function readPackage(folder: string, effects: Effects): Package[] {
  const file = path.join(folder, "package.json");
  const text = effects.open(file)();
  // After a change that cannot be foreseen, what it held before is the best guide.
  const manifest = parseManifest(isKnown(text) || !effects.isWritten(file) ? text : readSource(file));
  return manifest ? [{ ...manifest, folder }] : [];
}

function findWorkspace(folder: string, effects: Effects): { root: string; globs: string[] } | undefined {
  for (const root of getAncestors(folder)) {
    const listed = readPnpmPackages(effects.open(path.join(root, "pnpm-workspace.yaml"))());
    const globs = listed.length > 0 ? listed : (readPackage(root, effects)[0]?.workspaces ?? []);
    if (globs.length > 0) return { root, globs };
  }
  return undefined;
}

function listMembers(root: string, globs: string[], effects: Effects): Package[] {
  const toManifest = (glob: string) => path.posix.join(glob, "package.json");
  const isExcluded = createGlobMatcher([
    "**/node_modules/**",
    ...globs.flatMap((glob) => (glob.startsWith("!") ? toManifest(glob.slice(1)) : [])),
  ]);
  const folders = globs
    .filter((glob) => !glob.startsWith("!"))
    .flatMap((glob) => (glob.includes("**") ? DEPTHS.map((stars) => glob.replace("**", stars)) : glob))
    .flatMap((glob) => expandGlob(toManifest(glob), root, effects))
    .filter((file) => isKnown(file) && !isExcluded(file))
    .map((file) => path.resolve(root, path.dirname(file)));
  return [...new Set(folders)].flatMap((folder) => (folder === root ? [] : readPackage(folder, effects)));
}

/** A name, with its scope or without, or a folder. What `...` and `[main]` add or take away is not worked out. */
function toTest(filter: string, cwd: string): (candidate: Package) => boolean {
  const pattern =
    filter.replace(/^\.{3}\^?|\^?\.{3}$|\[[^\]]*\]/g, "").replace(/^\{([^,]*)\}$/, "./$1") || "**";
  if (!isKnown(pattern)) return () => false;
  const isMatch = createGlobMatcher([path.posix.normalize(pattern).replace(/(?<=.)\/$/, "")]);
  return ({ name = "", folder }) =>
    [name, name.replace(/^@.*\//, ""), toRelative(cwd, folder) || "."].some(isMatch) ||
    (pattern.includes("/") && isInside(path.resolve(cwd, pattern), folder));
}
