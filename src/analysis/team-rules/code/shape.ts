// What counts of a node, once its spelling is taken away. Patterns and code are read alike.
import type { TSESTree } from "@typescript-eslint/utils";
import { getKeyName, getString, unwrap } from "../../../project/typescript/syntax.ts";
import { BOOKKEEPING, isNode, type Node } from "../source.ts";

const ONE = /^\$[A-Z_][A-Z\d_]*$/;
const ANY_NUMBER = /^\$\$\$(?:[A-Z_][A-Z\d_]*)?$/;

/** Types of node that are one thing. The first of each stands for them all. */
const FAMILIES = [
  ["Identifier", "JSXIdentifier"],
  ["MemberExpression", "JSXMemberExpression", "TSQualifiedName"],
  ["TSAsExpression", "TSTypeAssertion"],
  ["FunctionDeclaration", "FunctionExpression"],
  ["ClassDeclaration", "ClassExpression"],
  ["Literal", "TemplateLiteral"],
  ["TSTypeReference", "TSInterfaceHeritage", "TSClassImplements"],
];

const SPELLING = new Set([
  "raw",
  "shorthand",
  "method",
  "directive",
  "computed",
  "selfClosing",
  "closingElement",
  "closingFragment",
]);

export function getFamily(type: string): string[] {
  return FAMILIES.find((family) => family.includes(type)) ?? [type];
}

export function isSameKind(a: Node, b: Node): boolean {
  return a.type === b.type || getFamily(a.type).includes(b.type);
}

/** The fields that say what a node means. */
export function getFields(node: Node): string[] {
  return Object.keys(node).filter(
    (key) =>
      !BOOKKEEPING.has(key) && !SPELLING.has(key) && (key !== "expression" || isNode(getField(node, key))),
  );
}

export function getField(node: Node, key: string): unknown {
  if (node.type === "TSQualifiedName" && (key === "object" || key === "property"))
    return key === "object" ? node.left : node.right;
  return Reflect.get(node, key === "typeName" && node.type !== "TSTypeReference" ? "expression" : key);
}

/** Parsers differ in how they say that a part is not there. */
export function isAbsent(value: unknown): boolean {
  return (
    value === undefined || value === null || value === false || (Array.isArray(value) && value.length === 0)
  );
}

/** The name that is all there is to a node of a pattern, wherever the grammar has wrapped it. */
function getBareName(node: Node): string | undefined {
  if (node.type === "Identifier" || node.type === "JSXIdentifier") return node.name;
  if (node.type === "JSXText") return node.value.trim();
  if (node.type === "ExpressionStatement" || node.type === "JSXExpressionContainer")
    return getBareName(node.expression);
  const isType =
    getFamily("TSTypeReference").includes(node.type) && isAbsent(getField(node, "typeArguments"));
  return isType ? getBareName(getField(node, "typeName") as Node) : undefined;
}

export function isMetavariable(text: string | undefined): text is string {
  return text !== undefined && (ONE.test(text) || ANY_NUMBER.test(text));
}

/** `$A`, `$_`, or a `$$$` that stands where only one node can. */
export function getMetavariable(pattern: Node): string | undefined {
  const name = getBareName(pattern);
  return isMetavariable(name) ? name : undefined;
}

/** `$$$` or `$$$A` as an item of a list, which the parser took for a property, a statement or the like. */
export function getRest(pattern: Node | null): string | undefined {
  if (!pattern) return undefined;
  const inner = ["argument", "key", "id", "local", "name", "test"]
    .map((key) => getField(pattern, key))
    .find(isNode);
  const isWrapper =
    /Spread|Rest|Propert|Member$|Specifier|Attribute|Declarator|SwitchCase|TSTypeParameter$/.test(
      pattern.type,
    );
  const name = getBareName(isWrapper && inner ? inner : pattern);
  return name !== undefined && ANY_NUMBER.test(name) ? name : undefined;
}

/** A node that the code does not hold as such, at the place of one that it does. */
export function standIn(at: Pick<Node, "range">, fields: object): Node {
  return { range: at.range, ...fields } as Node;
}

/** The key of a member, a property or a method: its node, and its name unless that is computed. */
export function getKey(node: Node): { node: Node; name: string | undefined } | undefined {
  const key = getField(node, getFamily("MemberExpression").includes(node.type) ? "property" : "key");
  if (!isNode(key)) return undefined;
  const computed = getField(node, "computed") === true;
  return { node: key, name: key.type === "JSXIdentifier" ? key.name : getKeyName({ key, computed }) };
}

/** An element's children as React sees them. */
export function getJsxChildren(node: TSESTree.JSXElement | TSESTree.JSXFragment): Node[] {
  const children: Node[] = [];
  for (const child of node.children) {
    const inner = child.type === "JSXExpressionContainer" ? child.expression : child;
    const text =
      inner.type === "JSXText" ? inner.value : inner.type === "JSXEmptyExpression" ? "" : getString(inner);
    const last = children.at(-1);
    if (text === undefined) children.push(inner);
    else if (text.trim() === "") continue;
    // A formatter breaks a long text with `{" "}`.
    else if (last?.type === "JSXText" && !isMetavariable(text.trim()))
      children[children.length - 1] = toJsxText([last.range[0], child.range[1]], `${last.value} ${text}`);
    else children.push(toJsxText(child.range, text));
  }
  return children;
}

function toJsxText(range: [number, number], text: string): Node {
  return standIn({ range }, { type: "JSXText", value: text.replace(/\s+/g, " ").trim() });
}

/** A template's texts and expressions, in order. */
export function getTemplateParts({ quasis, expressions }: TSESTree.TemplateLiteral): Node[] {
  return quasis.flatMap((quasi, index) => {
    const value = quasi.value.raw.replace(/\r\n/g, "\n");
    const range: [number, number] = [quasi.range[0] + 1, quasi.range[1] - (quasi.tail ? 1 : 2)];
    const text = value === "" ? [] : standIn({ range }, { type: "JSXText", value });
    return [text, expressions[index] ?? []].flat();
  });
}

/** A literal's value as text, with its type. `undefined` for a template that holds an expression. */
export function getLiteralKey(node: Node): string | undefined {
  const text = getString(node);
  if (text !== undefined) return `string ${text.normalize()}`;
  if (node.type !== "Literal") return undefined;
  return "regex" in node
    ? `regex ${node.regex.pattern}/${node.regex.flags}`
    : `${typeof node.value} ${String(node.value)}`;
}

/** The same for two nodes that differ only in spelling. */
export function getIdentity(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(getIdentity).join()}]`;
  if (!isNode(value)) return JSON.stringify(value);
  const node = unwrap(value);
  const name = getBareName(node) ?? getLiteralKey(node);
  if (name !== undefined) return JSON.stringify(name);
  const key = getKey(node);
  const fields = getFields(node).filter((field) => !isAbsent(getField(node, field)) && field !== "optional");
  const parts = fields.sort().map((field) => {
    const isJsx = node.type === "JSXElement" || node.type === "JSXFragment";
    const part = isJsx && field === "children" ? getJsxChildren(node) : getField(node, field);
    return `${field}:${part === key?.node && key?.name !== undefined ? `.${key.name}` : getIdentity(part)}`;
  });
  return `${node.type}(${parts.join()})`;
}
