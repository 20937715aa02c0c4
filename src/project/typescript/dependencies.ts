import { createDerivedCache, projectFiles } from "../files.ts";
import { getTypeScript } from "./load.ts";
import { resolveImport } from "./resolve-import.ts";

const MAX_FILES = 100;

const cached = createDerivedCache<Set<string> | undefined>();

/** Whether loading `module` may load `file`, so that an import the other way would close a cycle. */
export function mayDependOn(module: string, file: string): boolean {
  return cached(module, () => findDependencies(module))?.has(file) ?? true;
}

/** `undefined` when there are too many to follow. */
function findDependencies(module: string): Set<string> | undefined {
  const files = new Set([module]);
  for (const file of files) {
    if (files.size > MAX_FILES) return undefined;
    const text = file.endsWith(".json") ? "" : (projectFiles.readSource(file) ?? "");
    for (const { fileName } of getTypeScript().preProcessFile(text, true, true).importedFiles) {
      const imported = resolveImport(file, fileName);
      if (imported !== undefined) files.add(imported);
    }
  }
  return files;
}
