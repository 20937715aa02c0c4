import type TypeScript from "typescript";
import { getTypeScript } from "../../project/typescript/load.ts";

export interface Comment {
  start: number;
  end: number;
}

/**
 * The comments of a script. The base's text and text that does not parse have no ESLint tree, so every text goes
 * through TypeScript's parser, which never gives up.
 */
export function findScriptComments(text: string, fileName: string): Comment[] {
  const literals = findLiterals(text, fileName);
  const comments: Comment[] = [];
  const opener = /\/[/*]/g;
  let next = 0;
  for (let match = opener.exec(text); match; match = opener.exec(text)) {
    const start = match.index;
    while ((literals[next]?.end ?? Infinity) <= start) next++;
    const literal = literals[next];
    if (literal && literal.start <= start) {
      opener.lastIndex = literal.end;
      continue;
    }
    const closer = match[0] === "//" ? /(?=[\r\n])/g : /\*\//g;
    closer.lastIndex = start + 2;
    opener.lastIndex = closer.test(text) ? closer.lastIndex : text.length;
    comments.push({ start, end: opener.lastIndex });
  }
  return comments;
}

/** Strings, templates, regular expressions and JSX text, in order: the places where `//` starts no comment. */
function findLiterals(text: string, fileName: string): Comment[] {
  const ts = getTypeScript();
  const kind = /\.[cm]?ts$/i.test(fileName) ? ts.ScriptKind.TS : ts.ScriptKind.TSX;
  const source = ts.createSourceFile(fileName, text, ts.ScriptTarget.Latest, false, kind);
  const isBroken = (source as { parseDiagnostics?: unknown[] }).parseDiagnostics?.length !== 0;

  const literals: Comment[] = [];
  const stack: TypeScript.Node[] = [source];
  for (let node = stack.pop(); node; node = stack.pop()) {
    ts.forEachChild(node, (child) => void stack.push(child));
    if (!ts.isLiteralExpression(node) && !ts.isTemplateLiteralToken(node) && !ts.isJsxText(node)) continue;
    const start = ts.isJsxText(node) ? node.pos : node.getStart(source);
    // Half-way through an edit, an open tag or backtick swallows the comments after it. They are still there.
    if (!isBroken || !text.slice(start, node.end).includes("\n")) literals.push({ start, end: node.end });
  }
  return literals.sort((a, b) => a.start - b.start);
}
