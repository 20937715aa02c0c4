// What the tools whose migrations are JavaScript or TypeScript have in common.
import type TypeScript from "typescript";
import { getTypeScript } from "../../../project/typescript/load.ts";

/** A script that is neither a test nor a declaration. Its first group is the name without the extension. */
export const SCRIPT = /^(?!.*\.(?:d|test|spec)\.)(.+)\.[cm]?[jt]s$/;

/** Their folder can have any name, so a version at the start of the file's name counts too. */
export const SCRIPT_PLACE = /migrat[^\\/]*[\\/]|(?:^|[\\/])\d[^\\/]*$/i;

export function exportsUp(text: string): boolean {
  const exportsObject = /(?:\bexports\s*=|\bexport(?:\s+default)?)\s*\{/.test(text);
  return (
    /\bexport\s+(?:async\s+)?(?:function|const)\s+up\b|\bexports\.up\s*=/.test(text) ||
    (exportsObject && /[{,]\s*(?:async\s+)?up\s*[(:,}]/.test(text))
  );
}

export function importsPackage(text: string, name: string): boolean {
  return new RegExp(String.raw`(?:from|import|require)\s*\(?\s*["']${name}["']`).test(text);
}

/** What a script does, without what a formatter or a refactoring changes: layout, comments, types and imports. */
export function normalizeScript(text: string, file: string): string {
  const ts = getTypeScript();
  const parts: (string | number)[] = [];

  function visit(node: TypeScript.Node): void {
    const isType = ts.isTypeNode(node) && !ts.isExpressionWithTypeArguments(node);
    const isImplements = ts.isHeritageClause(node) && node.token === ts.SyntaxKind.ImplementsKeyword;
    if (isType || isImplements || isErased(ts, node.kind)) return;
    if (isWrapper(ts, node)) {
      visit(node.expression);
      return;
    }
    const isKey =
      ts.isStringLiteral(node) && ts.isPropertyAssignment(node.parent) && node.parent.name === node;
    parts.push(isKey ? ts.SyntaxKind.Identifier : ts.isStringLiteralLike(node) ? "string" : node.kind);
    if ("operator" in node) parts.push(node.operator as number);
    // Moving a template in or out changes the indentation of the SQL inside it.
    if (!ts.isSourceFile(node) && "text" in node) parts.push(String(node.text).replace(/\s*\n\s*/g, "\n"));
    ts.forEachChild(node, visit);
    parts.push(")");
  }

  visit(ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true));
  return JSON.stringify(parts);
}

function isErased({ SyntaxKind }: typeof TypeScript, kind: TypeScript.SyntaxKind): boolean {
  return [
    SyntaxKind.ImportDeclaration,
    SyntaxKind.InterfaceDeclaration,
    SyntaxKind.TypeAliasDeclaration,
    SyntaxKind.TypeParameter,
    SyntaxKind.PublicKeyword,
    SyntaxKind.ReadonlyKeyword,
    SyntaxKind.EmptyStatement,
    SyntaxKind.SemicolonClassElement,
  ].includes(kind);
}

function isWrapper(ts: typeof TypeScript, node: TypeScript.Node): node is TypeScript.ParenthesizedExpression {
  return [
    ts.isParenthesizedExpression,
    ts.isAsExpression,
    ts.isSatisfiesExpression,
    ts.isNonNullExpression,
  ].some((is) => is(node));
}
