import type { TSESLint, TSESTree } from "@typescript-eslint/utils";

export const isImport = (node: TSESTree.Node) => node.type === "ImportDeclaration";

/** Puts a statement after a file's directives and leading imports, with its semicolons and line ends. */
export function createImportInserter(
  sourceCode: Readonly<TSESLint.SourceCode>,
): (statement: string) => TSESLint.RuleFix {
  const { ast, text } = sourceCode;
  const newline = /\r?\n/.exec(text)?.[0] ?? "\n";
  const sample =
    ast.body.find(isImport) ?? ast.body.find(({ type }) => /^(?:Variable|ExportNamed|Expression)/.test(type));
  const semicolon = sample && !/[;}]/.test(text.charAt(sample.range[1] - 1)) ? "" : ";";

  const firstCode = ast.body.findIndex((node) => !isImport(node) && !("directive" in node && node.directive));
  const last = ast.body.slice(0, firstCode).at(-1);
  if (!last) {
    const top = findTop(sourceCode);
    return (statement) => insertAt(top, statement + semicolon + newline);
  }
  const end =
    sourceCode.getCommentsAfter(last).findLast(({ loc }) => loc.start.line === last.loc.end.line) ?? last;
  const sharesLine = sourceCode.getTokenAfter(last)?.loc.start.line === end.loc.end.line;
  return (statement) => insertAt(end.range[1], newline + statement + (sharesLine ? ";" : semicolon));
}

/** The quote that the file's imports use, or else the string at hand. */
export function getQuote({ ast, text }: Readonly<TSESLint.SourceCode>, at: TSESTree.Node): string {
  const sample = ast.body.slice(0, 5).find(isImport)?.source ?? at;
  return text[sample.range[0]] === "'" ? "'" : '"';
}

/** Below a shebang and the file's header, but above the comments that belong to the first statement. */
function findTop(sourceCode: Readonly<TSESLint.SourceCode>): number {
  let top: TSESTree.Token | undefined = sourceCode.ast.tokens[0];
  for (const comment of top ? sourceCode.getCommentsBefore(top).toReversed() : []) {
    const isHeader =
      sourceCode.text.startsWith("#!", comment.range[0]) ||
      /^\/\s*<|@(?:ts-(?:no)?check|flow|jsx|license|file|format)|copyright|eslint(?:-disable)?\s/i.test(
        comment.value,
      );
    if (isHeader || (top && comment.loc.end.line < top.loc.start.line - 1)) break;
    top = comment;
  }
  return top?.range[0] ?? 0;
}

export function insertAt(offset: number, text: string): TSESLint.RuleFix {
  return { range: [offset, offset], text };
}
