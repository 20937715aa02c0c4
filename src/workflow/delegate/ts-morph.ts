import { createRequire } from "node:module";
import path from "node:path";
import type { SourceFile } from "ts-morph";
import { createDerivedCache, projectFiles } from "../../project/files.ts";
import { lazy, loadPackage } from "../../platform/lazy.ts";

/** The release of TypeScript that ts-morph ships. A test holds this against the installed one. */
export const BUNDLED_COMPILER = "6.0";

/** Heavy: ask only once it is needed. */
export const getTsMorph = lazy(() => {
  shareCompiler();
  return loadPackage("ts-morph") as typeof import("ts-morph");
});

/**
 * Two thirds of loading ts-morph go to its copy of TypeScript. Where the parser's `typescript` is the same release,
 * it stands in for that copy: https://nodejs.org/api/modules.html#requirecache
 */
function shareCompiler(): void {
  const { version } = loadPackage("typescript/package.json") as { version: string };
  if (!version.startsWith(`${BUNDLED_COMPILER}.`)) return;
  const { cache, resolve } = createRequire(import.meta.url);
  const common = createRequire(resolve("ts-morph")).resolve("@ts-morph/common");
  loadPackage("typescript");
  cache[path.join(path.dirname(common), "typescript.js")] ??= cache[resolve("typescript")];
}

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
