import path from "node:path";
import type { CompilerOptions } from "typescript";
import { getAncestors } from "../../platform/files/paths.ts";
import { createDerivedCache, projectFiles } from "../files.ts";
import { getProjectRoots } from "../roots.ts";
import { getTypeScript } from "./load.ts";

const byFolder = createDerivedCache<CompilerOptions>();
const byConfig = createDerivedCache<CompilerOptions>();

/**
 * From the `tsconfig.json` or `jsconfig.json` nearest to a file, with the targets of `paths` made absolute. One that
 * is faulty is TypeScript's to report.
 */
export function getCompilerOptions(file: string): CompilerOptions {
  return byFolder(path.dirname(file), () => {
    const outermost = getProjectRoots(file).at(-1) ?? "";
    const config = [...getAncestors(path.dirname(file))]
      .filter((folder) => folder.startsWith(outermost))
      .flatMap((folder) => ["tsconfig.json", "jsconfig.json"].map((name) => path.join(folder, name)))
      .find(projectFiles.exists);
    return config === undefined ? {} : byConfig(config, () => readOptions(config));
  });
}

function readOptions(file: string): CompilerOptions {
  const ts = getTypeScript();
  const folder = path.dirname(file);
  const host = {
    useCaseSensitiveFileNames: true,
    fileExists: projectFiles.isFile,
    readFile: projectFiles.readSource,
    readDirectory: () => [],
  };
  const json = ts.readConfigFile(file, host.readFile).config as { references?: unknown };
  const { options } = ts.parseJsonConfigFileContent(json, host, folder, undefined, file);
  if (!options.paths) {
    // Vite's tsconfig.json only points to the app's own, beside it.
    const app = path.join(folder, "tsconfig.app.json");
    return json.references && app !== file && projectFiles.exists(app) ? readOptions(app) : options;
  }
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- projects still set it
  const base = options.baseUrl ?? (options.pathsBasePath as string);
  const toAbsolute = (targets: unknown) =>
    [targets].flat().flatMap((target) => (typeof target === "string" ? path.resolve(base, target) : []));
  const paths = Object.entries(options.paths).map(
    ([pattern, targets]) => [pattern, toAbsolute(targets)] as const,
  );
  return { ...options, paths: Object.fromEntries(paths) };
}
