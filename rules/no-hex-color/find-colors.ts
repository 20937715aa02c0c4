import type { TSESTree } from "@typescript-eslint/utils";
import { isAmbiguous, isNumberLike } from "./names.ts";
import { getName, getRole } from "./position.ts";
import { COLOR_FUNCTION, HEX, INTERPOLATION, scanText, type ColorMatch } from "./scan-text.ts";

export type StringNode = TSESTree.StringLiteral | TSESTree.TemplateLiteral;

export const ANY_COLOR = new RegExp(`${HEX.source}|${COLOR_FUNCTION.source}`, "i");
/** One colour, perhaps with an interpolated alpha after it. */
const ONLY_COLOR = new RegExp(`^(\\s*)(${ANY_COLOR.source})\\0*\\s*$`, "i");

/** The colours in a string, with offsets into the source. */
export function findColors(node: StringNode, source: string): ColorMatch[] {
  const text = getContent(node, source);
  if (!ANY_COLOR.test(text)) return [];
  const role = getRole(node);
  if (role === "text") return [];

  const offset = node.range[0] + 1;
  const [, indent = "", color] = ONLY_COLOR.exec(text) ?? [];
  if (color === undefined) {
    const kind = role === "stylesheet" ? role : role === "color" ? "value" : "unknown";
    return scanText(text, kind)
      .filter(({ isInClass }) => isInClass || role !== "reference")
      .map((match) => ({ ...match, start: offset + match.start }));
  }
  const isInDoubt = role === "reference" || isAmbiguous(color) || (role === "label" && isNumberLike(color));
  if (isInDoubt && role !== "color" && !isAmongColors(node)) return [];
  return [{ text: color, start: offset + indent.length, isInClass: false, definesVariable: false }];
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

const holdsColors = new WeakMap<TSESTree.Node, boolean>();

/** Whether a sure colour stands in the same list, choice or map, as in `["#123", "#fa0"]`. */
function isAmongColors({ parent }: StringNode): boolean {
  const group = parent.type === "Property" ? parent.parent : parent;
  let answer = holdsColors.get(group);
  if (answer === undefined) {
    const values = getMembers(group).map((member) => (member?.type === "Literal" ? member.value : undefined));
    const colors = values.filter((value) => typeof value === "string" && ONLY_COLOR.test(value)).map(String);
    // `{ label: "#482", dot: "#f00" }` is a record, where one colour says nothing of the rest.
    const sureColors = colors.filter((color) => !isAmbiguous(color) && !isNumberLike(color));
    answer = sureColors.length >= (parent.type === "Property" ? 2 : 1) && colors.length === values.length;
    holdsColors.set(group, answer);
  }
  return answer;
}

function getMembers(group: TSESTree.Node): (TSESTree.Node | null)[] {
  if (group.type === "ArrayExpression") return group.elements;
  if (group.type === "ConditionalExpression") return [group.consequent, group.alternate];
  if (group.type !== "ObjectExpression") return [];
  return group.properties.map((property) => (property.type === "Property" ? property.value : null));
}
