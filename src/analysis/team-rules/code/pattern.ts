// `$A` and `$$$` are legal identifiers, so the parser that reads the code reads the patterns too.
import { getErrorMessage, GuardlintError } from "../../../platform/errors.ts";
import { memoize } from "../../../platform/lazy.ts";
import { parseScript } from "../../../project/typescript/parse.ts";
import { findVariable } from "../../../project/typescript/syntax.ts";
import { findNodes, type Node } from "../source.ts";

/** One way to read a pattern: a node, or several statements in a row. */
export type Reading = [Node, ...Node[]];

/** The code around a fragment that makes it parse. */
type Frame = [before: string, after: string];

const AS_EXPRESSION: Frame = ["(", "\n)"];
const AS_STATEMENTS: Frame = ["", ""];
const AS_TYPE: Frame = ["type _ = ", ""];
const AS_ATTRIBUTE: Frame = ["<_ ", " />"];
/** For what can stand nowhere else: a property, a class's member, `catch`, `case`, a decorator, a parameter. */
const AS_PART: Frame[] = [
  ["({", "\n})"],
  ["class _ {", "\n}"],
  ["interface _ {", "\n}"],
  ["try {} ", ""],
  ["switch (_) {", "\n}"],
  ["", "\nclass _ {}"],
];

const declared = new WeakSet<Node>();

/** Whether a name, or the first of a chain of members, is one that its pattern declares, and so no global. */
export function isDeclaredInPattern(node: Node): boolean {
  return findNodes(node, ["Identifier"]).some(
    (name) => name.range[0] === node.range[0] && declared.has(name),
  );
}

/** Throws when the text is no code. */
export const readPattern = memoize((source): Reading[] => {
  const text = mend(source.trim());
  const read = (frame: Frame) => readIn(frame, text);
  const isDeclaration = /^(?:async\s+)?(?:function|class)\b/.test(text);
  const expression = isDeclaration ? [] : read(AS_EXPRESSION);
  const readings = [
    ...(expression.length > 0
      ? expression
      : read(AS_STATEMENTS).filter(([node]) => node.type !== "LabeledStatement")),
    // `any` and `Array<$T>` are types too, and `alt=""` is an attribute too.
    ...read(AS_TYPE).filter(([node]) =>
      // A bare name is found in a type as it is anywhere.
      node.type === "TSTypeReference"
        ? node.typeArguments !== undefined
        : /^TS(?!TypeLiteral|TupleType|LiteralType|IndexedAccess|Undefined|Null)/.test(node.type),
    ),
    ...(/^[\w$-]+=\S/.test(text) ? read(AS_ATTRIBUTE) : []),
  ];
  if (readings.length === 0) readings.push(...[...AS_PART, AS_EXPRESSION].flatMap(read));
  if (readings.length > 0) return readings;
  throw new GuardlintError(`The pattern \`${source.replace(/\s+/g, " ")}\` does not parse: ${explain(text)}`);
});

/** Gives a legal spelling to the few places where a metavariable is not one. */
function mend(text: string): string {
  return text
    .replace(/^(<[\w$.]+(?:\s[^<>]*)?)(?<!\/)>$/, "$1 />")
    .replace(/(?<=^(?:import|export)\b[^]*\bfrom\s+|^import\s+)\$[A-Z_][A-Z\d_]*(?=;?$)/, '"$&"')
    .replace(/(?<=<[\w$.]+\s[^<>]*[\w$]=)\$[A-Z_][A-Z\d_]*/g, "{$&}")
    .replace(/(?<=\bswitch\s*\([^{}]*\)\s*\{\s*)\$\$\$\w*(?=\s*\})/g, "case $&:");
}

function readIn([before, after]: Frame, text: string): Reading[] {
  const script = parseEither(before + text + after);
  if (!script) return [];
  const { program, scopes } = script;
  for (const name of findNodes(program, ["Identifier"]))
    if (findVariable(scopes, name)?.defs[0]) declared.add(name);
  if (before === "" && after === "") {
    const [first, ...rest] = program.body;
    if (!first) return [];
    return [
      first.type === "ExpressionStatement" && rest.length === 0 ? [first.expression] : [first, ...rest],
    ];
  }
  // The outermost node inside the fragment is the fragment, provided that it has no sibling there.
  const isInside = ({ range }: Node) => range[0] >= before.length && range[1] <= before.length + text.length;
  const tops = findNodes(program).filter((node) => isInside(node) && node.parent && !isInside(node.parent));
  const [top] = tops;
  return top && tops.length === 1 ? [[top]] : [];
}

function parseEither(text: string) {
  for (const file of ["/pattern.tsx", "/pattern.ts"]) {
    try {
      return parseScript(file, text);
    } catch {
      // `<T>value` parses only without JSX.
    }
  }
  return undefined;
}

function explain(text: string): string {
  try {
    parseScript("/pattern.tsx", text);
    return "It holds no code.";
  } catch (error) {
    return getErrorMessage(error);
  }
}
