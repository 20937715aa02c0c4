import type { Expression, Node } from "typescript";
import { getTypeScript } from "../../project/typescript/load.ts";

const TEST_FUNCTIONS = new Set(["it", "test", "fit", "xit", "xtest"]);
const MODIFIERS = new Set(
  "each for only skip skipIf runIf concurrent sequential fails failing prop".split(" "),
);

/** The title of each test in a file, as it is written. */
export function listTestTitles(file: string, text: string): string[] {
  const ts = getTypeScript();
  const source = ts.createSourceFile(file, text, ts.ScriptTarget.Latest);
  const titles: string[] = [];

  /** `it`, `it.only`, `it.each(rows)` and `` it.each`table` ``, but not `test.describe` or `pattern.test`. */
  function isTestFunction(callee: Expression): boolean {
    if (ts.isIdentifier(callee)) return TEST_FUNCTIONS.has(callee.text);
    if (ts.isPropertyAccessExpression(callee))
      return MODIFIERS.has(callee.name.text) && isTestFunction(callee.expression);
    if (ts.isCallExpression(callee)) return isTestFunction(callee.expression);
    return ts.isTaggedTemplateExpression(callee) && isTestFunction(callee.tag);
  }

  function visit(node: Node): void {
    if (ts.isCallExpression(node) && node.arguments.length >= 2 && isTestFunction(node.expression)) {
      const [title] = node.arguments;
      if (title) titles.push(ts.isStringLiteralLike(title) ? title.text : title.getText(source));
      return;
    }
    ts.forEachChild(node, visit);
  }
  visit(source);
  return titles;
}

/** The first syntax error in a file, as `<line>: <message>`. */
export function findSyntaxError(file: string, text: string): string | undefined {
  const ts = getTypeScript();
  const compilerOptions = { jsx: ts.JsxEmit.Preserve, target: ts.ScriptTarget.Latest };
  // Read as TypeScript, so that Flow-style annotations in a React Native test are no error.
  const fileName = file.replace(/\.[cm]?jsx?$|\.d\.ts$/, ".tsx");
  const { diagnostics } = ts.transpileModule(text, { fileName, compilerOptions, reportDiagnostics: true });
  const error = diagnostics?.find((diagnostic) => diagnostic.file !== undefined);
  if (!error?.file) return undefined;
  const { line } = error.file.getLineAndCharacterOfPosition(error.start ?? 0);
  return `${line + 1}: ${ts.flattenDiagnosticMessageText(error.messageText, " ")}`;
}
