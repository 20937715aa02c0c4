import type { BindingName, Identifier, Node, SourceFile } from "ts-morph";
import { getTsMorph } from "./ts-morph.ts";

type Syntax = Pick<Node, "asKind" | "getStartLineNumber">;

export interface OwnExport {
  name: string;
  /** What the module itself calls it, if anything. */
  local: Identifier | undefined;
  line: number;
}

/** What a module declares and exports. What it only passes on from another is that module's. */
export function listOwnExports(source: SourceFile): OwnExport[] {
  const { Node, SyntaxKind } = getTsMorph();
  const toExport = (name: string, local: Syntax | undefined, at: Syntax): OwnExport => ({
    name,
    local: local?.asKind(SyntaxKind.Identifier),
    line: at.getStartLineNumber(),
  });
  const imported = new Set(
    source
      .getImportDeclarations()
      .flatMap((node) => node.getDescendantsOfKind(SyntaxKind.Identifier).map((id) => id.getText())),
  );

  const exports = source.getStatements().flatMap((statement): OwnExport[] => {
    const assignment = statement.asKind(SyntaxKind.ExportAssignment);
    if (assignment) return [toExport("default", assignment.getExpression(), statement)];
    const list = statement.asKind(SyntaxKind.ExportDeclaration);
    if (list) {
      return (list.hasModuleSpecifier() ? [] : list.getNamedExports())
        .filter((specifier) => !imported.has(specifier.getName()))
        .map((specifier) =>
          toExport(
            specifier.getAliasNode()?.getText() ?? specifier.getName(),
            specifier.getNameNode(),
            specifier,
          ),
        );
    }
    if (!Node.isModifierable(statement) || !statement.hasModifier(SyntaxKind.ExportKeyword)) return [];
    if (Node.isVariableStatement(statement)) {
      return statement
        .getDeclarations()
        .flatMap((node) => listBound(node.getNameNode()))
        .map((id) => toExport(id.getText(), id, id));
    }
    const local = Node.hasName(statement) ? statement.getNameNode() : undefined;
    const name = statement.hasModifier(SyntaxKind.DefaultKeyword) ? "default" : local?.getText();
    return name === undefined ? [] : [toExport(name, local, statement)];
  });
  // Overloads, and a type with a value of the same name, are one export.
  return [...new Map(exports.toReversed().map((entry) => [entry.name, entry])).values()].reverse();
}

/** Whether a module declares a name: a function, a variable, a type, a member (`Cart.total` too) or an export. */
export function declares(source: SourceFile, name: string): boolean {
  const { Node, SyntaxKind } = getTsMorph();
  const declared = new Set(listOwnExports(source).map((entry) => entry.name));
  for (const identifier of source.getDescendantsOfKind(SyntaxKind.Identifier)) {
    const parent = identifier.getParent();
    const isUse =
      Node.isPropertyAccessExpression(parent) ||
      Node.isJsxAttribute(parent) ||
      Node.isParameterDeclaration(parent);
    if (isUse || identifier.getFirstAncestorByKind(SyntaxKind.ImportDeclaration)) continue;
    if (isNameOf(parent, identifier) || Node.isExportSpecifier(parent)) declared.add(identifier.getText());
  }
  return name.split(".").every((part) => declared.has(part));
}

/** Whether the identifier is what its parent is called, as in `function name()` or `object.name`. */
export function isNameOf(parent: Node, identifier: Identifier): boolean {
  return "name" in parent.compilerNode && parent.compilerNode.name === identifier.compilerNode;
}

/** The names that `const name`, `const { a, b: c }` or `const [d]` declares. */
function listBound(name: BindingName): Identifier[] {
  const { SyntaxKind } = getTsMorph();
  const names = name.getDescendantsOfKind(SyntaxKind.BindingElement).map((element) => element.getNameNode());
  return [name, ...names].flatMap((node) => node.asKind(SyntaxKind.Identifier) ?? []);
}
