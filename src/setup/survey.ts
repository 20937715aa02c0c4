import path from "node:path";
import type { Agent } from "package-manager-detector";
import { getAncestors, isInside, resolveLinks } from "../platform/files/paths.ts";
import { getStats } from "../platform/files/read.ts";
import { requireRepository, type Repository } from "../platform/git/repository.ts";
import { git, splitNul } from "../platform/git/run.ts";
import { GuardlintError } from "../platform/errors.ts";
import {
  dependsOn,
  findInstalled,
  findPackageManager,
  findProgram,
  findWorkspaces,
  readPackage,
  spellCommand,
  type Package,
} from "../project/packages.ts";

/** The shape of a repository. Its paths are from the root. */
export interface Survey {
  repository: Repository;
  /** What git tracks, or would. */
  files: string[];
  /** The package that depends on guardlint, where ESLint and the tests run. */
  home: Package;
  workspaces: Package[];
  /** The root, `home`, the workspaces and every other package that depends on guardlint, outermost first. */
  packages: Package[];
  packageManager: Agent;
}

export async function surveyRepository(cwd: string): Promise<Survey> {
  const repository = requireRepository(cwd);
  const { root } = repository;
  const listed = splitNul(git(root, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]));
  const files = [...new Set(listed)].filter((file) => !/(?:^|\/)node_modules\//.test(file));
  const all = files
    .filter((file) => path.posix.basename(file) === "package.json" && getStats(path.join(root, file)))
    .sort((a, b) => a.split("/").length - b.split("/").length || (a < b ? -1 : 1))
    .map((file) => readPackage(root, path.posix.dirname(file)));

  const home = findHome(root, all, resolveLinks(cwd));
  const owners = all.filter(({ folder }) => isInside(path.join(root, folder), path.join(root, home.folder)));
  const workspaces = [...new Set(owners.flatMap((owner) => findWorkspaces(root, owner, all)))];
  const packages = all.filter(
    (found) => owners.includes(found) || workspaces.includes(found) || dependsOn(found, "guardlint"),
  );
  return {
    repository,
    files,
    home,
    workspaces,
    packages: packages[0]?.folder === "." ? packages : [{ folder: ".", manifest: undefined }, ...packages],
    packageManager: await findPackageManager(root, home.folder),
  };
}

/** Wherever it can, the answer does not depend on the folder that the command ran in. */
function findHome(root: string, packages: Package[], cwd: string): Package {
  const home =
    packages.find((found) => dependsOn(found, "guardlint")) ??
    packages.find(({ folder }) => getStats(path.join(root, folder, "node_modules/guardlint"))) ??
    packages.find(({ folder }) => isInside(path.join(root, folder), cwd)) ??
    packages[0];
  if (!home)
    throw new GuardlintError(`${root} has no package.json. Create one, and install guardlint and eslint.`);
  return home;
}

/** Whether code in a package can import `name`, or can once the dependencies that it declares are installed. */
export function canImport({ repository, packages }: Survey, folder: string, name: string): boolean {
  const absolute = path.join(repository.root, folder);
  return (
    findInstalled(absolute, name) !== undefined ||
    packages.some(
      (found) => dependsOn(found, name) && isInside(path.join(repository.root, found.folder), absolute),
    )
  );
}

/** Whether the launcher will find `name` in this checkout. */
export function isInstalled({ repository, home }: Survey, name: string): boolean {
  const folder = path.join(repository.root, home.folder);
  if (findInstalled(folder, name) !== undefined) return true;
  return (
    dependsOn(home, name) && [...getAncestors(folder)].some((above) => getStats(path.join(above, ".pnp.cjs")))
  );
}

/** The command that adds development dependencies to the package that needs them. */
export function getAddCommand({ home, workspaces, packageManager }: Survey, names: string[]): string {
  const isWorkspaceRoot = workspaces.length > 0 && !workspaces.includes(home);
  const command = spellCommand(packageManager, "add", ["-D", ...names], { isWorkspaceRoot });
  return `\`${command}\`${home.folder === "." ? "" : ` in ${home.folder}`}`;
}

/** The command that runs an installed package's program, in backticks. */
export function getExecCommand({ packageManager }: Survey, ...words: string[]): string {
  return `\`${spellCommand(packageManager, "execute-local", words)}\``;
}

/** The script of a program that the project has installed, here or in the main checkout. */
export function findProjectProgram(
  { repository, home }: Survey,
  name: string,
  program = name,
): string | undefined {
  const folders = [repository.root, repository.mainRoot].map((checkout) => path.join(checkout, home.folder));
  return findProgram(folders, name, program);
}
