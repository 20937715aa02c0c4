import path from "node:path";
import { createDerivedCache, projectFiles } from "./files.ts";
import { parseManifest, readPnpmPackages } from "./manifest.ts";

const cached = createDerivedCache<Map<string | undefined, string>>();

/** The absolute folders of a repository's workspaces by their packages' names, installed or not. */
export function getWorkspaceFolders(root: string): ReadonlyMap<string | undefined, string> {
  const readManifest = (folder: string) =>
    parseManifest(projectFiles.readSource(path.join(folder, "package.json")));
  return cached(root, () => {
    const globs = [
      ...readPnpmPackages(projectFiles.readSource(path.join(root, "pnpm-workspace.yaml")) ?? ""),
      ...(readManifest(root)?.workspaces ?? []),
    ];
    const folders = globs
      .flatMap((glob) => [glob, glob.replace("**", "*/*")])
      .flatMap((glob) => expand(root, glob));
    return new Map(folders.map((folder) => [readManifest(folder)?.name, folder]));
  });
}

/** A part with a `*` stands for every folder there, since one too many is only a name that nobody imports. */
function expand(root: string, glob: string): string[] {
  const list = (folder: string) => projectFiles.list(folder).filter((name) => name !== "node_modules");
  return glob
    .split("/")
    .reduce(
      (folders, part) =>
        folders.flatMap((folder) =>
          (part.includes("*") ? list(folder) : [part]).map((name) => path.join(folder, name)),
        ),
      [root],
    );
}
