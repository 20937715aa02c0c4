import type { TSESTree } from "@typescript-eslint/utils";
import { UNKNOWN_TEXT } from "../../src/analysis/glossary/fold.ts";
import { getElementName } from "./names.ts";
import {
  readJsxString,
  readJsxText,
  readString,
  render,
  type Piece,
  type RenderedText,
} from "./rendered-text.ts";

type Element = TSESTree.JSXElement | TSESTree.JSXFragment;
type Part = Piece | string;

/** Elements that style a part of a line. A word may run on across their edges. */
const INLINE =
  /^(?:a|abbr|b|bdi|cite|del|em|i|ins|mark|s|small|span|strong|u|Fragment|Bold|Strong|Span|\w*Text)$/;
/** Elements whose children stand in one line of text even when it has no words of its own. */
const PARAGRAPH = /^(?:p|h[1-6]|Trans|Typography|Heading|Paragraph|Title)$/;
const BLOCK = /^(?:div|p|h[1-6]|[uod]l|li|table|t[dhr]|section|button|option|View)$/;
const CODE = /^(?:code|pre|kbd|samp|style|script|Script)$/;
const INDENTATION = /^\r?\n[ \t]*$/;
const NO_PARTICLE = /\s*[^\s\p{sc=Hangul}]/uy;

export function isCodeElement(node: TSESTree.Node): boolean {
  return node.type === "JSXElement" && CODE.test(getElementName(node));
}

/**
 * Gives the text that a node spells out: a string, a template, a sum of those, or an element's children.
 * Call it parents first. It skips a node whose text was a part of its parent's.
 */
export function createCodeReader(source: string): (node: TSESTree.Node) => RenderedText | undefined {
  const included = new Set<TSESTree.Node>();

  function addExpression(node: TSESTree.Node, parts: Part[]): void {
    if (node.type === "Literal" && typeof node.value === "string") {
      const [start, end] = node.range;
      const read = node.parent.type === "JSXAttribute" ? readJsxString : readString;
      parts.push(read(source, start + 1, end - 1, source.charAt(start)));
    } else if (node.type === "TemplateLiteral") {
      node.quasis.forEach(({ range, tail }, index) => {
        parts.push(readString(source, range[0] + 1, range[1] - (tail ? 1 : 2), "`"));
        const expression = node.expressions[index];
        if (expression) addExpression(expression, parts);
      });
    } else if (node.type === "BinaryExpression" && node.operator === "+") {
      addExpression(node.left, parts);
      addExpression(node.right, parts);
    } else {
      parts.push(UNKNOWN_TEXT);
      return;
    }
    included.add(node);
  }

  function addChildren(element: Element, parts: Part[]): void {
    const name = getElementName(element);
    const isLine = INLINE.test(name) || PARAGRAPH.test(name) || element.children.some(isOwnText);
    for (const child of element.children) {
      if (child.type === "JSXText") {
        if (!INDENTATION.test(child.value)) parts.push(readJsxText(source, ...child.range));
      } else if (child.type === "JSXElement" || child.type === "JSXFragment")
        addElement(child, isLine, parts);
      else if (child.expression.type !== "JSXEmptyExpression") addExpression(child.expression, parts);
    }
  }

  function addElement(element: Element, isInLine: boolean, parts: Part[]): void {
    const name = getElementName(element);
    if (name === "br" || name === "wbr") {
      parts.push(name === "br" ? " " : "");
    } else if (!isInLine || element.children.length === 0 || BLOCK.test(name) || CODE.test(name)) {
      parts.push(UNKNOWN_TEXT);
    } else {
      included.add(element);
      // An unknown component, such as a badge, may stand apart from its neighbours: its edges end a word.
      const isInline = element.type === "JSXFragment" || INLINE.test(name);
      if (!isInline) parts.push(" ");
      addChildren(element, parts);
      NO_PARTICLE.lastIndex = element.range[1];
      if (!isInline && NO_PARTICLE.test(source)) parts.push(" ");
    }
  }

  return (node) => {
    if (!maySpellText(node) || included.has(node)) return undefined;
    const parts: Part[] = [];
    if (node.type !== "JSXElement" && node.type !== "JSXFragment") addExpression(node, parts);
    else if (!isCodeElement(node)) addChildren(node, parts);
    return parts.some((part) => typeof part !== "string" && part.decoded.text !== "")
      ? render(parts)
      : undefined;
  };
}

/** Most nodes end here. */
function maySpellText(node: TSESTree.Node): boolean {
  if (node.type === "Literal")
    return typeof node.value === "string" && node.parent.type !== "ImportDeclaration";
  if (node.type === "BinaryExpression") return node.operator === "+";
  return node.type !== "JSXElement" || node.children.length > 0;
}

function isOwnText(child: TSESTree.JSXChild): boolean {
  if (child.type === "JSXText") return child.value.trim() !== "";
  return child.type === "JSXExpressionContainer" && child.expression.type === "Literal";
}
