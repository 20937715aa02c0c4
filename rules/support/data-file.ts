import type { TSESLint, TSESTree } from "@typescript-eslint/utils";
import { readDataFile } from "../../src/project/data-file.ts";

/** A JSON, SQL or CSS file as plain text, since its syntax tree depends on the user's config. */
export interface DataFile {
  text: string;
  getLoc(start: number, end: number): TSESTree.SourceLocation;
}

/** A listener that runs `check` once, whether the file came through our parser, or a language of ESLint's. */
export function onDataFile(
  context: Pick<TSESLint.RuleContext<string, []>, "filename" | "sourceCode">,
  check: (file: DataFile) => void,
): TSESLint.RuleListener {
  const run = () => {
    const isScript = (context.sourceCode.ast.type as string) === "Program";
    const text = readDataFile(context.filename, { isScript }) ?? context.sourceCode.text;
    // JavaScript counts columns from 0, and the JSON and CSS languages from 1.
    const firstColumn = isScript ? 0 : 1;
    let lineStarts: number[] | undefined;
    const getPosition = (offset: number) => {
      lineStarts ??= [
        0,
        ...Array.from(text.matchAll(/\r\n|[\r\n]/g), (match) => match.index + match[0].length),
      ];
      const line = findLine(lineStarts, offset);
      return { line: line + 1, column: offset - (lineStarts[line] ?? 0) + firstColumn };
    };
    check({ text, getLoc: (start, end) => ({ start: getPosition(start), end: getPosition(end) }) });
  };
  return { Program: run, Document: run, StyleSheet: run, root: run };
}

function findLine(lineStarts: number[], offset: number): number {
  let [low, high] = [0, lineStarts.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((lineStarts[middle] ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}
