import type { TSESTree } from "@typescript-eslint/utils";
import { createDerivedCache, projectFiles } from "../../src/project/files.ts";
import { loadPackage } from "../../src/platform/lazy.ts";
import { resolveImport } from "../../src/project/typescript/resolve-import.ts";
import type { Scopes } from "../../src/project/typescript/syntax.ts";

/** The linted file, or one that it re-exports from, in the same shape so that one analysis serves both. */
export interface Module {
  file: string;
  program: TSESTree.Program;
  scopes: Scopes;
}

const getCached = createDerivedCache<Module | undefined>();

/** The project's own module that an import names, unless it is absent or does not parse. */
export function readImportedModule(importer: string, specifier: string): Module | undefined {
  const file = resolveImport(importer, specifier);
  return file === undefined ? undefined : getCached(file, () => parseModule(file));
}

function parseModule(file: string): Module | undefined {
  const parser = loadPackage("@typescript-eslint/parser") as typeof import("@typescript-eslint/parser");
  const text = projectFiles.readSource(file) ?? "";
  let parsed: ReturnType<typeof parser.parseForESLint>;
  try {
    parsed = parser.parseForESLint(text, { filePath: file, sourceType: "module" });
  } catch {
    // The syntax error is reported where that file is linted.
    return undefined;
  }
  const { ast: program, scopeManager, visitorKeys } = parsed;

  const pending: TSESTree.Node[] = [program];
  for (let node = pending.pop(); node; node = pending.pop()) {
    for (const key of visitorKeys[node.type] ?? []) {
      for (const child of [Reflect.get(node, key) as TSESTree.Node | TSESTree.Node[] | null].flat()) {
        if (child) pending.push(Object.assign(child, { parent: node }));
      }
    }
  }

  const getScope: Scopes["getScope"] = (node) =>
    scopeManager.acquire(node, true) ?? getScope(node.parent ?? program);
  return { file, program, scopes: { getScope } };
}
