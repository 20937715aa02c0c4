import path from "node:path";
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

export interface PackageManager {
  name: string;
  lockFiles: string[];
  /** Followed by package names. */
  addDev: string;
  /** What `addDev` needs at the root of a workspace. */
  workspaceRootFlag?: string;
  /** Runs an installed package's program. */
  exec: string;
  runScript: (script: string, flag?: string) => string;
}

const runWith = (name: string) => (script: string, flag?: string) =>
  [name, "run", script, flag].join(" ").trim();

const NPM: PackageManager = {
  name: "npm",
  lockFiles: ["package-lock.json"],
  addDev: "npm install -D",
  exec: "npx",
  runScript: (script, flag) =>
    `npm ${script === "test" ? script : `run ${script}`}${flag ? ` -- ${flag}` : ""}`,
};

const PACKAGE_MANAGERS: PackageManager[] = [
  {
    name: "pnpm",
    lockFiles: ["pnpm-lock.yaml", "pnpm-workspace.yaml"],
    addDev: "pnpm add -D",
    workspaceRootFlag: "-w",
    exec: "pnpm exec",
    runScript: runWith("pnpm"),
  },
  { name: "yarn", lockFiles: ["yarn.lock"], addDev: "yarn add -D", exec: "yarn", runScript: runWith("yarn") },
  {
    name: "bun",
    lockFiles: ["bun.lock", "bun.lockb"],
    addDev: "bun add -d",
    exec: "bunx",
    runScript: runWith("bun"),
  },
  NPM,
];

export function readPackage(root: string, folder: string): Package {
  return { folder, manifest: readLooseJson(readSource(path.join(root, folder, "package.json"))) };
}

export function dependsOn({ manifest }: Package, name: string): boolean {
  return ["dependencies", "devDependencies", "optionalDependencies"].some(
    (field) => getValueAt(manifest, [field, name]) !== undefined,
  );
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

/** The first of `packages` that names a manager or has a lock file decides. */
export function findPackageManager(root: string, packages: Package[]): PackageManager {
  const managers = packages.flatMap(({ folder, manifest }) => {
    const declared = getValueAt(manifest, ["packageManager"]);
    return [
      ...PACKAGE_MANAGERS.filter(
        ({ name }) => typeof declared === "string" && declared.startsWith(`${name}@`),
      ),
      ...PACKAGE_MANAGERS.filter(({ lockFiles }) =>
        lockFiles.some((file) => getStats(path.join(root, folder, file))),
      ),
    ];
  });
  return managers[0] ?? NPM;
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
