import type { SourceFile } from "ts-morph";
import { createDerivedCache, projectFiles } from "../../project/files.ts";
import { lazy, loadPackage } from "../../platform/lazy.ts";

/** Heavy: ask only once it is needed. */
export const getTsMorph = lazy(() => loadPackage("ts-morph") as typeof import("ts-morph"));

const getProject = lazy(
  () => new (getTsMorph().Project)({ useInMemoryFileSystem: true, skipLoadingLibFiles: true }),
);

const cached = createDerivedCache<SourceFile | undefined>();

/** A script as the lint scope sees it. Syntax only: no imports or lib files are loaded, so types are not known. */
export function parseModule(file: string): SourceFile | undefined {
  return cached(file, () => {
    const text = projectFiles.readSource(file);
    getProject().getSourceFile(file)?.forget();
    return text === undefined ? undefined : getProject().createSourceFile(file, text);
  });
}
