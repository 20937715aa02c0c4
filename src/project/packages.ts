import path from "node:path";
import { detect, resolveCommand, type Agent, type Command } from "package-manager-detector";
import { parseDocument } from "yaml";
import { getAncestors } from "../platform/files/paths.ts";
import { getStats, readSource } from "../platform/files/read.ts";
import { createGlobMatcher } from "../platform/globs.ts";
import { getArrayAt, getValueAt, readLooseJson } from "./edit/json.ts";

export interface Package {
  /** From the repository's root; `.` is the root itself. */
  folder: string;
  manifest: unknown;
}

export function readPackage(root: string, folder: string): Package {
  return { folder, manifest: readLooseJson(readSource(path.join(root, folder, "package.json"))) };
}

export function dependsOn(found: Package, name: string): boolean {
  return getDependencySpec(found, name) !== undefined;
}

/** The range, path or URL that a package gives for a dependency. */
export function getDependencySpec({ manifest }: Package, name: string): string | undefined {
  return ["dependencies", "devDependencies", "optionalDependencies"]
    .map((field) => getValueAt(manifest, [field, name]))
    .find((spec) => typeof spec === "string");
}

/** The folder of a package that code in `folder` can import from `node_modules`. */
export function findInstalled(folder: string, name: string): string | undefined {
  return [...getAncestors(folder)]
    .map((ancestor) => path.join(ancestor, "node_modules", name))
    .find((installed) => getStats(path.join(installed, "package.json")));
}

/** The script of an installed package's program, from the first of `folders` that has it. */
export function findProgram(folders: string[], name: string, program = name): string | undefined {
  const [installed] = folders.flatMap((folder) => findInstalled(folder, name) ?? []);
  if (installed === undefined) return undefined;
  const bin = getValueAt(readPackage(installed, ".").manifest, ["bin"]);
  const script = typeof bin === "string" ? bin : getValueAt(bin, [program]);
  return typeof script === "string" ? path.join(installed, script) : undefined;
}

/** The package manager of the nearest folder, from `folder` up to `root`, that names one or has a lock file. */
export async function findPackageManager(root: string, folder = "."): Promise<Agent> {
  return (await detect({ cwd: path.join(root, folder), stopDir: root }))?.agent ?? "npm";
}

/** A command as this package manager spells it, such as `pnpm exec husky`. */
export function spellCommand(
  agent: Agent,
  command: Command,
  args: string[] = [],
  { isWorkspaceRoot = false } = {},
): string {
  const resolved = resolveCommand(agent, command, args, { ignoreWorkspaceRootCheck: isWorkspaceRoot });
  return [resolved?.command, ...(resolved?.args ?? args)].join(" ");
}

/** Those of `packages` that `owner` lists as its workspaces. */
export function findWorkspaces(root: string, owner: Package, packages: Package[]): Package[] {
  const pnpm = parseDocument(readSource(path.join(root, owner.folder, "pnpm-workspace.yaml")) ?? "");
  const globs = [
    ...getArrayAt(owner.manifest, ["workspaces"]),
    ...getArrayAt(owner.manifest, ["workspaces", "packages"]),
    ...getArrayAt(pnpm.errors.length === 0 ? pnpm.toJS() : undefined, ["packages"]),
  ].filter((glob) => typeof glob === "string");
  const toMatcher = (list: string[]) =>
    createGlobMatcher(list.map((glob) => path.posix.join(glob, "package.json")));
  const isIncluded = toMatcher(globs.filter((glob) => !glob.startsWith("!")));
  const isExcluded = toMatcher(globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1)));
  return packages.filter(({ folder }) => {
    const manifest = path.posix.join(path.posix.relative(owner.folder, folder), "package.json");
    return folder !== owner.folder && isIncluded(manifest) && !isExcluded(manifest);
  });
}
