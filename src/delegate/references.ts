import type { Identifier, Node } from "ts-morph";
import { getTsMorph } from "../typescript/loader.ts";
import { isNameOf } from "./exports.ts";

/** The mentions of a module-level name in its file, outside its own declaration and where nothing shadows it. */
export function listReferences(binding: Identifier): Identifier[] {
  const { Node, SyntaxKind } = getTsMorph();
  const name = binding.getText();
  return binding
    .getSourceFile()
    .getDescendantsOfKind(SyntaxKind.Identifier)
    .filter((identifier) => {
      if (identifier.getText() !== name) return false;
      const parent = identifier.getParent();
      if (Node.isExportSpecifier(parent)) return !parent.getExportDeclaration().hasModuleSpecifier();
      if (Node.isShorthandPropertyAssignment(parent)) return true;
      if (isNameOf(parent, identifier) || Node.isImportSpecifier(parent)) return false;
      const declarations = identifier.getSymbol()?.getDeclarations() ?? [];
      const isRecursion = declarations.some((node) => identifier.getAncestors().includes(node));
      return declarations.some(isModuleLevel) && !isRecursion && !isBeingNamed(identifier);
    });
}

function isModuleLevel(declaration: Node): boolean {
  const { Node } = getTsMorph();
  const isScope = (node: Node) =>
    Node.isBlock(node) ||
    Node.isParametered(node) ||
    Node.isClassDeclaration(node) ||
    Node.isInterfaceDeclaration(node);
  return declaration.getFirstAncestor(isScope) === undefined;
}

/** `Button.displayName = …` is part of declaring it. */
function isBeingNamed(identifier: Identifier): boolean {
  const member = identifier.getParentIfKind(getTsMorph().SyntaxKind.PropertyAccessExpression);
  return member?.getName() === "displayName";
}
