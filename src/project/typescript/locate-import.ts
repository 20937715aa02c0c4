import path from "node:path";
import { findRepository } from "../../platform/git/repository.ts";
import { getWorkspaceFolders } from "../workspaces.ts";
import { isRelative, resolveImport } from "./resolve-import.ts";
import { getCompilerOptions } from "./tsconfig.ts";

/**
 * The place in the project that a specifier points to. Unlike `resolveImport`, it also answers for a file that is not
 * written yet or is no script, and for a workspace that is not installed or built.
 */
export function locateImport(importer: string, specifier: string): string | undefined {
  const resolved = resolveImport(importer, specifier);
  if (resolved !== undefined) return resolved;
  if (isRelative(specifier)) return path.resolve(importer, "..", specifier);

  for (const [pattern, [target]] of Object.entries(getCompilerOptions(importer).paths ?? {})) {
    const [prefix = "", suffix] = pattern.split("*");
    // A pattern of `*` alone also takes in every package.
    if (target === undefined || prefix === "") continue;
    if (pattern === specifier) return target;
    if (suffix !== undefined && specifier.startsWith(prefix) && specifier.endsWith(suffix))
      return target.replace("*", () => specifier.slice(prefix.length, specifier.length - suffix.length));
  }

  const [, name = "", rest = ""] = /^((?:@[^/]*\/)?[^/]*)(.*)/.exec(specifier) ?? [];
  const root = findRepository(importer)?.root;
  const folder = root && getWorkspaceFolders(root).get(name);
  return folder && path.join(folder, rest || "index");
}
