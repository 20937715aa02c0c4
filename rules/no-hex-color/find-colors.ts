import type { TSESLint, TSESTree } from "@typescript-eslint/utils";
import { isAmbiguous, isAmbiguousLabel } from "./names.ts";
import { getName, getRole, type Role } from "./position.ts";
import { scanStylesheet } from "./scan-stylesheet.ts";
import { COLOR_FUNCTION, HEX, INTERPOLATION, scanText, type ColorMatch } from "./scan-text.ts";

export type StringNode = TSESTree.StringLiteral | TSESTree.TemplateLiteral;

const ANY_COLOR = new RegExp(`${HEX.source}|${COLOR_FUNCTION.source}`, "i");
/** One colour, perhaps with an interpolated alpha after it. */
const ONLY_COLOR = new RegExp(`^(\\s*)(${ANY_COLOR.source})\\0*\\s*$`, "i");

const [EACH_HEX, EACH_COLOR] = [new RegExp(HEX, "gi"), new RegExp(ANY_COLOR, "gi")];

/** Whether anything outside comments looks like a colour. Most files end here, before any listener or file lookup. */
export function mayHoldColors(sourceCode: Readonly<TSESLint.SourceCode>, withFunctions: boolean): boolean {
  let comments: TSESTree.Comment[] | undefined;
  let next = 0;
  for (const { index } of sourceCode.text.matchAll(withFunctions ? EACH_COLOR : EACH_HEX)) {
    comments ??= sourceCode.getAllComments();
    while ((comments[next]?.range[1] ?? Infinity) <= index) next++;
    if ((comments[next]?.range[0] ?? Infinity) > index) return true;
  }
  return false;
}

/** The colours in a string, with offsets into the source. */
export function findColors(node: StringNode, source: string): ColorMatch[] {
  const text = getContent(node, source);
  if (!ANY_COLOR.test(text)) return [];
  const role = getRole(node);
  if (role === "text") return [];

  const offset = node.range[0] + 1;
  const [, indent = "", color] = ONLY_COLOR.exec(text) ?? [];
  if (color === undefined) {
    const isValue = role === "color" || (role === undefined && isColorList(text));
    const matches =
      role === "stylesheet" ? scanStylesheet(text) : scanText(text, isValue ? "value" : "unknown");
    return matches
      .filter(({ isInClass }) => isInClass || role !== "reference")
      .map((match) => ({ ...match, start: offset + match.start }));
  }
  const neededColors = getNeededColors(color, role);
  if (neededColors > 0 && countColorsBeside(node) < neededColors) return [];
  return [{ text: color, start: offset + indent.length, isInClass: false }];
}

/** `"#fff, #1e293b"`, unless one of them could be a number or a tag. */
function isColorList(text: string): boolean {
  return text
    .trim()
    .split(/[\s,]+/)
    .every((item) => ONLY_COLOR.test(item) && !isAmbiguous(item) && !isAmbiguousLabel(item));
}

/** The text between the quotes, as long as it is in the source: interpolations are masked, and `\n` is blank. */
function getContent(node: StringNode, source: string): string {
  const [start, end] = node.range;
  let text = source.slice(start + 1, end - 1);
  if (node.type === "TemplateLiteral") {
    // A part's range runs from its opening "`" or "}" to its closing "`" or "${".
    text = "";
    for (const { range, tail } of node.quasis) {
      text += INTERPOLATION.repeat(range[0] - start - text.length);
      text += source.slice(range[0] + 1, range[1] - (tail ? 1 : 2));
    }
  }
  return text.replace(/\\[nrt]/g, "  ");
}

const SVG_ELEMENT =
  /^(?:animated)?(?:svg|g|path|circle|ellipse|rect|line|polygon|polyline|stop|mask|use|tspan)$/i;
const SVG_ATTRIBUTE = /^(?:fill|stroke|(?:stop|flood)-?color)$/i;

/** Whether a string is SVG markup, or stands in an attribute of SVG artwork. */
export function isInSvg(node: StringNode, source: string): boolean {
  if (/<(?:svg|path)\b/.test(source.slice(...node.range))) return true;
  let outer: TSESTree.Node = node.parent;
  while (outer.type !== "JSXAttribute" && outer.parent) outer = outer.parent;
  if (outer.type !== "JSXAttribute") return false;
  return SVG_ATTRIBUTE.test(getName(outer.name)) || SVG_ELEMENT.test(getName(outer.parent.name));
}

/** How many sure colours must stand in the same list, choice or object before this string counts as one too. */
function getNeededColors(color: string, role: Role | undefined): number {
  if (role === "color" || role === "stylesheet") return 0;
  // A syntax theme has a `number` and a `selector`.
  if (role === "reference") return 3;
  if (role !== "label") return isAmbiguous(color) ? 1 : 0;
  if (!isAmbiguous(color) && !isAmbiguousLabel(color)) return 0;
  // One colour beside it is no evidence for a short one: `{ label: "#482", dot: "#f00" }`.
  return color.length > 5 ? 1 : 3;
}

const colorCounts = new WeakMap<TSESTree.Node, number>();

function countColorsBeside({ parent }: StringNode): number {
  const group = parent.type === "Property" ? parent.parent : parent;
  const count = colorCounts.get(group) ?? getMembers(group).filter(isSureColor).length;
  colorCounts.set(group, count);
  return count;
}

function isSureColor(node: TSESTree.Node | null): boolean {
  if (node?.type !== "Literal" || typeof node.value !== "string" || !ONLY_COLOR.test(node.value))
    return false;
  return getNeededColors(node.value, getRole(node)) === 0;
}

function getMembers(group: TSESTree.Node): (TSESTree.Node | null)[] {
  if (group.type === "ArrayExpression") return group.elements;
  if (group.type === "ConditionalExpression") return [group.consequent, group.alternate];
  if (group.type !== "ObjectExpression") return [];
  return group.properties.map((property) => (property.type === "Property" ? property.value : null));
}
