import path from "node:path";
import type { CompilerOptions, ModuleResolutionHost } from "typescript";
import { resolveLinks } from "../../platform/files/paths.ts";
import { projectFiles } from "../files.ts";
import { getTypeScript } from "./load.ts";
import { getCompilerOptions } from "./tsconfig.ts";

/** Metro picks these by platform. They count when there is no plain file. */
const MODULE_SUFFIXES = ["", ".native", ".ios", ".android"];
const DECLARATIONS = /\.d\.[cm]?ts$/;
const PACKAGE_NAME = /^(?:@[^/]*\/)?[^/]*/;

export function isRelative(specifier: string): boolean {
  return /^\.\.?(?:\/|$)/.test(specifier);
}

/**
 * The project's own script or JSON file that a specifier names in `importer`: by a relative path, tsconfig's `paths`
 * or `baseUrl`, package.json's `imports`, or the name of an installed workspace. Other packages give none.
 * Paths are absolute, and files are those of the lint scope.
 */
export function resolveImport(importer: string, specifier: string): string | undefined {
  const ts = getTypeScript();
  const own = getCompilerOptions(importer);
  // A bundler accepts every spelling that a stricter setting does.
  const options: CompilerOptions = {
    moduleSuffixes: MODULE_SUFFIXES,
    ...own,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    resolveJsonModule: true,
    preserveSymlinks: false,
  };
  const host = createHost(PACKAGE_NAME.exec(specifier)?.[0] ?? "");
  const resolve = (name: string) => ts.resolveModuleName(name, importer, options, host).resolvedModule;
  const file = (resolve(specifier) ?? resolve(`${specifier}.json`))?.resolvedFileName;
  return file === undefined || isInstalled(file) ? undefined : path.normalize(file);
}

function createHost(packageName: string): ModuleResolutionHost {
  // A workspace is linked from `node_modules` back into the project, where an edit may be pending.
  const realpath = (file: string) => (isInstalled(file) ? resolveLinks(file) : path.resolve(file));
  const isWorkspace = (link: string) => projectFiles.exists(link) && !isInstalled(realpath(link));
  return {
    realpath,
    getCurrentDirectory: () => path.sep,
    readFile: (file) => projectFiles.readSource(realpath(file)),
    fileExists: (file) => !DECLARATIONS.test(file) && projectFiles.isFile(realpath(file)),
    directoryExists: (folder) =>
      path.basename(folder) === "node_modules"
        ? isWorkspace(path.join(folder, packageName))
        : projectFiles.exists(realpath(folder)),
  };
}

function isInstalled(file: string): boolean {
  return file.split(/[\\/]/).includes("node_modules");
}
