import type { Identifier } from "ts-morph";
import { readSource } from "../../platform/files/read.ts";
import { groupBy } from "../../platform/group-by.ts";
import { getTsMorph, parseModule } from "./ts-morph.ts";
import { isRelative, resolveImport } from "../../project/typescript/resolve-import.ts";
import { listOwnExports } from "./exports.ts";
import { listReferences } from "./references.ts";

/** Where imports that lead to no file of ours are kept: packages, of which a workspace's may be our own code. */
const PACKAGES = "";

interface Import {
  importer: string;
  /** The importer's text. */
  text: string;
  specifier: string;
  module: string;
}

export interface Production {
  /** Every production script. Paths are absolute. */
  files: readonly string[];
  /** Whether a framework, or code outside the repository, takes this export. */
  isEntry: (file: string, name: string) => boolean;
}

/** Returns the function that tells whether production code uses an export. An import or a re-export alone is no use. */
export function createUsageCheck({ files, isEntry }: Production): (file: string, name: string) => boolean {
  const { Node, SyntaxKind } = getTsMorph();
  const importsOf = groupBy(files.flatMap(listImports), ({ module }) => module);
  let visited = new Set<string>();

  function isUsed(file: string, name: string): boolean {
    if (visited.has(`${name} ${file}`)) return false;
    visited.add(`${name} ${file}`);
    const source = parseModule(file);
    const local = source && listOwnExports(source).find((entry) => entry.name === name)?.local;
    return (
      isEntry(file, name) ||
      (local !== undefined && isBindingUsed(file, local)) ||
      (importsOf.get(toModule(file)) ?? []).some((found) => takes(found, name)) ||
      // Which file a workspace package's name leads to is unknown, so there the export's name must do.
      (name !== "default" &&
        (importsOf.get(PACKAGES) ?? []).some(
          (found) => found.text.includes(name) && takes(found, name, true),
        ))
    );
  }

  /** Whether an importer takes `name` from the module, and uses it or hands it to code that does. */
  function takes({ importer, text, specifier }: Import, name: string, isByNameOnly = false): boolean {
    const takesWholeModule = /\*\s*(?:as|from)\b/.test(text);
    if (name !== "default" && !text.includes(name) && !takesWholeModule) return false;
    const strings = parseModule(importer)?.getDescendantsOfKind(SyntaxKind.StringLiteral) ?? [];
    const literals = strings.filter((literal) => literal.getLiteralText() === specifier);
    return literals.some((literal) => {
      const parent = literal.getParent();
      if (Node.isImportDeclaration(parent)) {
        const named = parent.getNamedImports().filter((entry) => entry.getName() === name);
        const locals = [
          ...named.map((entry) => entry.getAliasNode() ?? entry.getNameNode().asKind(SyntaxKind.Identifier)),
          name === "default" && parent.getDefaultImport(),
        ];
        const namespace = isByNameOnly ? undefined : parent.getNamespaceImport();
        return (
          locals.some((local) => local && isBindingUsed(importer, local)) ||
          (namespace !== undefined &&
            listReferences(namespace).some((reference) => (getMember(reference) ?? name) === name))
        );
      }
      if (Node.isExportDeclaration(parent)) {
        const namespace = parent.getNamespaceExport()?.getName();
        if (!parent.hasNamedExports())
          return namespace ? isUsed(importer, namespace) : name !== "default" && isUsed(importer, name);
        const passed = parent.getNamedExports().filter((entry) => entry.getName() === name);
        return passed.some((entry) => isUsed(importer, entry.getAliasNode()?.getText() ?? name));
      }
      // `import()`, `require` and `import("x").T` hand over the whole module, which is not followed further.
      const loadsModule =
        Node.isCallExpression(parent) ||
        Node.isLiteralTypeNode(parent) ||
        Node.isExternalModuleReference(parent);
      return loadsModule && !isByNameOnly && (name === "default" || text.includes(name));
    });
  }

  function isBindingUsed(file: string, binding: Identifier): boolean {
    return listReferences(binding).some((reference) => {
      const parent = reference.getParent();
      if (Node.isExportSpecifier(parent))
        return isUsed(file, parent.getAliasNode()?.getText() ?? parent.getName());
      return Node.isExportAssignment(parent) ? isUsed(file, "default") : true;
    });
  }

  function getMember(namespace: Identifier): string | undefined {
    const parent = namespace.getParent();
    return (
      parent.asKind(SyntaxKind.PropertyAccessExpression)?.getName() ??
      parent.asKind(SyntaxKind.QualifiedName)?.getRight().getText()
    );
  }

  return (file, name) => {
    visited = new Set();
    return isUsed(file, name);
  };
}

/** With the scanner alone, so that only the files around a new export are ever parsed. */
function listImports(importer: string): Import[] {
  const text = readSource(importer) ?? "";
  const { importedFiles } = getTsMorph().ts.preProcessFile(text, true, true);
  return [...new Set(importedFiles.map(({ fileName }) => fileName))].flatMap((specifier) => {
    const file = resolveImport(importer, specifier);
    if (file === undefined && isRelative(specifier)) return [];
    return { importer, text, specifier, module: file === undefined ? PACKAGES : toModule(file) };
  });
}

/** Metro serves `a.ios.ts`, `a.web.ts`, `a.tv.ts` and `a.ts` under one name. */
function toModule(file: string): string {
  return file.replace(/(?:\.(?:ios|android|native|web|tv|macos|windows)){0,2}\.[cm]?[jt]sx?$/, "");
}
