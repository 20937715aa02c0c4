import type { Identifier, Node } from "ts-morph";
import { getTsMorph } from "./ts-morph.ts";
import { isNameOf } from "./exports.ts";

/** The mentions of a module-level name in its file, outside its own declaration and where nothing shadows it. */
export function listReferences(binding: Identifier): Identifier[] {
  const namesakes = binding
    .getSourceFile()
    .getDescendantsOfKind(getTsMorph().SyntaxKind.Identifier)
    .filter((identifier) => identifier.getText() === binding.getText());
  const declarations = namesakes.filter(isDeclaration).map((name) => name.getParent());
  const own = new Set(declarations.filter((node) => !node.getFirstAncestor(isScope)));
  const shadowed = new Set(declarations.map((node) => node.getFirstAncestor(isScope)));
  return namesakes.filter(isMention).filter((identifier) => {
    // A parameter or a variable does not hide a type.
    const isType = identifier.getParent().getKind() === getTsMorph().SyntaxKind.TypeReference;
    return !identifier.getAncestors().some((node) => own.has(node) || (!isType && shadowed.has(node)));
  });
}

function isDeclaration(identifier: Identifier): boolean {
  const { SyntaxKind } = getTsMorph();
  const parent = identifier.getParent();
  const kinds = [
    SyntaxKind.VariableDeclaration,
    SyntaxKind.BindingElement,
    SyntaxKind.Parameter,
    SyntaxKind.FunctionDeclaration,
    SyntaxKind.ClassDeclaration,
    SyntaxKind.InterfaceDeclaration,
    SyntaxKind.TypeAliasDeclaration,
    SyntaxKind.EnumDeclaration,
  ];
  return kinds.includes(parent.getKind()) && isNameOf(parent, identifier);
}

function isScope(node: Node): boolean {
  const { Node } = getTsMorph();
  return (
    Node.isBlock(node) ||
    Node.isParametered(node) ||
    Node.isIterationStatement(node) ||
    Node.isCatchClause(node)
  );
}

/** As opposed to the name of a property, or a part of an import. */
function isMention(identifier: Identifier): boolean {
  const { Node } = getTsMorph();
  const parent = identifier.getParent();
  if (Node.isExportSpecifier(parent)) return !parent.getExportDeclaration().hasModuleSpecifier();
  if (Node.isShorthandPropertyAssignment(parent)) return true;
  if (isNameOf(parent, identifier) || Node.isImportSpecifier(parent)) return false;
  if (Node.isBindingElement(parent)) return parent.getPropertyNameNode() !== identifier;
  // `Button.displayName = …` is part of declaring it.
  return !Node.isPropertyAccessExpression(parent) || parent.getName() !== "displayName";
}
