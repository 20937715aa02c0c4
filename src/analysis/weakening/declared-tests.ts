// The spellings of Jest, Vitest, Playwright, Mocha, node:test and Bun.
import type { CallExpression, Expression, Node } from "typescript";
import { getTypeScript } from "../../project/typescript/load.ts";

type Mark = "skip" | "only" | "fails";

/** A test or a suite. */
export interface DeclaredTest {
  title: string;
  line: number;
  /** Only one that holds whatever the conditions. */
  mark?: Mark;
  hasBody: boolean;
  isInSkipped: boolean;
  /** The titles of the tests directly within it. */
  inner: string[];
}

const RUNNER = /^(?:it|test|describe|suite|context|specify)$/;
const PREFIXED = /^(?:x(?:it|test|describe|context|specify)|f(?:it|describe))$/;
const MARKS = new Map<string, Mark>([
  ["skip", "skip"],
  ["todo", "skip"],
  ["fixme", "skip"],
  ["skipIf(true)", "skip"],
  ["todoIf(true)", "skip"],
  ["runIf(false)", "skip"],
  ["if(false)", "skip"],
  ["only", "only"],
  ["fail", "fails"],
  ["fails", "fails"],
  ["failing", "fails"],
]);

export function listDeclaredTests(file: string, text: string): DeclaredTest[] {
  const ts = getTypeScript();
  const source = ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true);
  const tests: DeclaredTest[] = [];
  const getLine = (node: Node) => source.getLineAndCharacterOfPosition(node.getStart()).line + 1;

  function visit(node: Node, outer: { test: DeclaredTest; call: CallExpression } | undefined): void {
    let around = outer;
    if (ts.isCallExpression(node)) {
      const declared = readDeclaration(node);
      if (declared) {
        const isInSkipped = outer !== undefined && (outer.test.isInSkipped || outer.test.mark === "skip");
        const mark = declared.mark === "only" || !isConditional(node) ? declared.mark : undefined;
        around = { test: { ...declared, mark, line: getLine(node), isInSkipped, inner: [] }, call: node };
        outer?.test.inner.push(declared.title);
        tests.push(around.test);
      } else if (isSkipStatement(node, outer?.call)) {
        const line = getLine(node);
        if (outer) Object.assign(outer.test, { mark: "skip", line });
        else
          tests.push({
            title: "every test",
            mark: "skip",
            line,
            hasBody: true,
            isInSkipped: false,
            inner: [],
          });
      }
    }
    ts.forEachChild(node, (child) => {
      visit(child, around);
    });
  }
  visit(source, undefined);
  return tests;
}

function readDeclaration(call: CallExpression): Pick<DeclaredTest, "title" | "mark" | "hasBody"> | undefined {
  const ts = getTypeScript();
  const [root = "", ...modifiers] = listNames(call.expression);
  const [title, ...rest] = call.arguments;
  if (!title || (ts.isCallExpression(call.parent) && call.parent.expression === call)) return undefined;
  const isTitled = ts.isStringLiteralLike(title) || ts.isTemplateExpression(title);
  const hasFunction = rest.some(ts.isFunctionLike);
  const marks = modifiers.flatMap((name) => MARKS.get(name) ?? []);
  if (PREFIXED.test(root)) marks.push(root.startsWith("x") ? "skip" : "only");

  // A project's own `test.extend()` may have any name, and a subtest is `t.test()`.
  const isRunner = RUNNER.test(root) || PREFIXED.test(root);
  const isOwnRunner = /(?:^it[A-Z]|[tT]est|[dD]escribe)/.test(root) || modifiers[0] === "test";
  const isDeclaration = isRunner ? isTitled || hasFunction : isOwnRunner && isTitled && hasFunction;
  if (!isDeclaration || modifiers.includes("step")) return undefined;

  for (const option of rest
    .filter(ts.isObjectLiteralExpression)
    .flatMap(({ properties }) => [...properties])) {
    if (!ts.isPropertyAssignment(option) || !isAlwaysTrue(option.initializer)) continue;
    marks.push(...[MARKS.get(option.name.getText().replace(/["']/g, "")) ?? []].flat());
  }
  return {
    title: ts.isStringLiteralLike(title) ? title.text : title.getText().replaceAll("`", ""),
    mark: marks[0],
    hasBody: rest.length > 0,
  };
}

/** `test`, `skip` and `each` for `test.skip.each(rows)`. A constant condition stays with its name. */
function listNames(callee: Expression): string[] {
  const ts = getTypeScript();
  if (ts.isIdentifier(callee) || callee.kind === ts.SyntaxKind.ThisKeyword) return [callee.getText()];
  if (ts.isPropertyAccessExpression(callee)) return [...listNames(callee.expression), callee.name.text];
  if (ts.isElementAccessExpression(callee) && ts.isStringLiteralLike(callee.argumentExpression))
    return [...listNames(callee.expression), callee.argumentExpression.text];
  if (ts.isTaggedTemplateExpression(callee)) return listNames(callee.tag);
  if (!ts.isCallExpression(callee)) return [""];
  const names = listNames(callee.expression);
  const last = names.pop() ?? "";
  return [...names, /if$/i.test(last) ? `${last}(${callee.arguments[0]?.getText() ?? ""})` : last];
}

/** `this.skip()`, `t.skip("why")` or `test.fixme(true)`, as a statement of a test's own body or of the file. */
function isSkipStatement(call: CallExpression, test: CallExpression | undefined): boolean {
  const ts = getTypeScript();
  const names = listNames(call.expression);
  const [condition] = call.arguments;
  if (MARKS.get(names.at(-1) ?? "") !== "skip" || names.length > 2) return false;
  if (condition && !isAlwaysTrue(condition)) return false;
  const body = test?.arguments.findLast((argument): boolean => ts.isFunctionLike(argument));
  const context = body && ts.isFunctionLike(body) ? (body.parameters.at(-1)?.name.getText() ?? "") : "";
  const isOnRunner = ["this", "test", ...context.split(/\W+/).filter(Boolean)].includes(names[0] ?? "");
  const isStatement = ts.isExpressionStatement(call.parent) || ts.isReturnStatement(call.parent);
  return (
    isOnRunner &&
    isStatement &&
    ts.findAncestor(call, ts.isFunctionLike) === body &&
    !isConditional(call, body)
  );
}

function isAlwaysTrue(node: Expression): boolean {
  const ts = getTypeScript();
  return node.kind === ts.SyntaxKind.TrueKeyword || (ts.isStringLiteralLike(node) && node.text !== "");
}

/** Whether it stands in a branch, or after one that may leave the function. */
function isConditional(node: Node, limit?: Node): boolean {
  const ts = getTypeScript();
  const { parent } = node;
  if (node === limit || ts.isSourceFile(node)) return false;
  const branches = [
    ts.isIfStatement,
    ts.isConditionalExpression,
    ts.isBinaryExpression,
    ts.isCaseBlock,
    ts.isCatchClause,
  ];
  const mayReturn = (child: Node): boolean =>
    ts.isReturnStatement(child) || (!ts.isFunctionLike(child) && ts.forEachChild(child, mayReturn) === true);
  return (
    branches.some((isBranch) => isBranch(parent)) ||
    (ts.isBlock(parent) && parent.statements.some((other) => other.end <= node.pos && mayReturn(other))) ||
    isConditional(parent, limit)
  );
}
