// Edits JSON with comments in place. jsonc-parser's own `modify` would reformat the neighbouring lines.
import {
  parse,
  parseTree,
  printParseErrorCode,
  stripComments,
  type Node,
  type ParseError,
} from "jsonc-parser";
import { GuardlintError } from "../../platform/errors.ts";
import { appendItem, getIndentUnit, removeItem, splice, type List } from "./list.ts";

type JsonPath = readonly (string | number)[];

/** Whatever can be read of a settings file, also a broken one. */
export function readLooseJson(text: string | undefined): unknown {
  return parse(text ?? "");
}

export function getValueAt(value: unknown, path: JsonPath): unknown {
  return path.reduce<unknown>(
    (parent, key) => (typeof parent === "object" && parent !== null ? Reflect.get(parent, key) : undefined),
    value,
  );
}

export function getArrayAt(value: unknown, path: JsonPath): unknown[] {
  const found = getValueAt(value, path);
  return Array.isArray(found) ? found : [];
}

export function hasComments(text: string): boolean {
  return stripComments(text) !== text;
}

/** Throws unless the text is one JSON object. */
export function parseObject(text: string): Node {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors);
  const [first] = errors;
  if (first) {
    const line = text.slice(0, first.offset).split("\n").length;
    const cause = printParseErrorCode(first.error)
      .replace(/\B[A-Z]/g, " $&")
      .toLowerCase();
    throw new GuardlintError(`it is not valid JSON (line ${line}: ${cause})`);
  }
  if (root?.type !== "object") throw new GuardlintError("it does not hold a JSON object");
  return root;
}

/** An array's element or an object's property. Of two equal keys the last one counts, as in `JSON.parse`. */
function getItem(parent: Node, key: string | number): Node | undefined {
  if (typeof key === "number") return parent.children?.[key];
  return parent.children?.findLast((property) => property.children?.[0]?.value === key);
}

function getChild(parent: Node | undefined, key: string | number): Node | undefined {
  const item = parent && getItem(parent, key);
  return item?.type === "property" ? item.children?.[1] : item;
}

function toList({ offset, length, children = [] }: Node): List {
  const items = children.map((child) => ({ start: child.offset, end: child.offset + child.length }));
  return { open: offset, close: offset + length - 1, items };
}

function appendTo(text: string, parent: Node, prefix: string, value: unknown): string {
  const item = JSON.stringify(value, null, getIndentUnit(text));
  return appendItem(text, toList(parent), prefix + item, prefix + JSON.stringify(value));
}

function expectType(node: Node, type: "object" | "array", path: JsonPath): void {
  if (node.type !== type) throw new GuardlintError(`its "${path.join(".")}" is not an ${type}`);
}

/** Sets the key at `path` where it is absent, making its parents. */
export function addProperty(text: string, path: readonly string[], value: unknown): string {
  let parent = parseObject(text);
  for (const [depth, key] of path.entries()) {
    expectType(parent, "object", path.slice(0, depth));
    const child = getChild(parent, key);
    if (!child) {
      const nested = path.slice(depth + 1).reduceRight((inner, name) => ({ [name]: inner }), value);
      return appendTo(text, parent, `${JSON.stringify(key)}: `, nested);
    }
    parent = child;
  }
  return text;
}

/** Replaces the value at `path`, where there is one. */
export function setValue(text: string, path: JsonPath, value: unknown): string {
  const node = path.reduce<Node | undefined>(getChild, parseObject(text));
  return node ? splice(text, node.offset, node.offset + node.length, JSON.stringify(value)) : text;
}

/** Appends to the array at `path`, making it where it is absent. */
export function addElement(text: string, path: readonly string[], value: unknown): string {
  const array = path.reduce<Node | undefined>(getChild, parseObject(text));
  if (!array) return addProperty(text, path, [value]);
  expectType(array, "array", path);
  return appendTo(text, array, "", value);
}

/** Removes the value at `path`, and then each parent that this leaves with nothing in it, not even a comment. */
export function removeValue(text: string, path: JsonPath): string {
  const parentPath = path.slice(0, -1);
  const parent = parentPath.reduce<Node | undefined>(getChild, parseObject(text));
  const node = parent && getItem(parent, path.at(-1) ?? "");
  if (!parent || !node) return text;
  const list = toList(parent);
  const item = list.items.find(({ start }) => start === node.offset);
  const removed = item ? removeItem(text, list, item) : text;
  const isParentEmpty = /^(?:\[\]|\{\})/.test(removed.slice(list.open));
  return isParentEmpty && parentPath.length > 0 ? removeValue(removed, parentPath) : removed;
}
