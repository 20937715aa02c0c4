import type { TSESLint, TSESTree } from "@typescript-eslint/utils";
import { lazy } from "../../src/platform/lazy.ts";
import type { Token } from "../../src/analysis/tokens/token.ts";
import type { StringNode } from "./find-colors.ts";
import { getName, getRole } from "./position.ts";

/** Whether a token of the same colour can stand in for a string, with the same behaviour and types. */
export type SwapJudge = (node: StringNode, color: string, token: Token) => boolean;

/** What the rest of the file does with colours. */
export interface ColorUse {
  strings: { node: StringNode; color: string }[];
  /** Whether a type names colours, so that a plain `string` may not fit it. */
  hasColorTypes: boolean;
}

/** Nodes that pass a string on as it is. */
const TRANSPARENT =
  /^(?:ConditionalExpression|LogicalExpression|ArrayExpression|TS\w+Expression|TSTypeAssertion|JSXExpressionContainer)$/;
const SEARCH_METHOD =
  /^(?:includes|indexOf|lastIndexOf|startsWith|endsWith|has|get|set|delete|replace(?:All)?|split)$/;
/** These take their type from their first value, and are given others later. */
const MAKES_STATE = /^(?:use|create|make)[A-Z]|^(?:atom|signal|ref)$/;

export function createSwapJudge(
  sourceCode: Readonly<TSESLint.SourceCode>,
  filename: string,
  use: ColorUse,
): SwapJudge {
  const isTypeScript = /\.[cm]?tsx?$/.test(filename);
  const getUsedAsText = lazy(
    () => new Set(use.strings.filter(({ node }) => isUsedAsText(node, sourceCode)).map(({ color }) => color)),
  );

  return (node, color, { value, access }) => {
    // Another spelling of a colour draws the same, but compares as different.
    if (color !== value && (getUsedAsText().has(color) || !drawsTheSame(node, color, value))) return false;
    if (!isTypeScript) return true;
    if (access?.hasLiteralType && widens(node)) return false;
    return !use.hasColorTypes;
  };
}

function getConsumer(node: TSESTree.Node): TSESTree.Node {
  const { parent = node } = node;
  return parent !== node && TRANSPARENT.test(parent.type) ? getConsumer(parent) : parent;
}

/** Whether it is compared, looked up or joined, itself or through the variable that holds it. */
function isUsedAsText(node: TSESTree.Node, sourceCode?: Readonly<TSESLint.SourceCode>): boolean {
  const consumer = getConsumer(node);
  switch (consumer.type) {
    case "BinaryExpression":
    case "SwitchCase":
      return true;
    case "MemberExpression":
      return consumer.property === node || SEARCH_METHOD.test(getName(consumer.property));
    case "Property":
      return consumer.key === node && consumer.value !== node;
    case "CallExpression":
      return SEARCH_METHOD.test(getName(consumer.callee));
    case "VariableDeclarator": {
      const references =
        sourceCode?.getDeclaredVariables(consumer).flatMap((variable) => variable.references) ?? [];
      return references.some((reference) => reference.isRead() && isUsedAsText(reference.identifier));
    }
    default:
      return false;
  }
}

/** Code that gets a colour may take it apart or add an alpha to it, which `#fff` or `rgb()` would not survive. */
function drawsTheSame(node: StringNode, color: string, value: string): boolean {
  const { type } = getConsumer(node);
  if ((type === "JSXAttribute" || type === "Property") && getRole(node) === "color")
    return /^(?:#|rgb|hsl)/.test(value);
  const areHex = color.startsWith("#") && value.startsWith("#");
  return areHex && (value.length === color.length || (color.length === 4 && value.length === 7));
}

/** Whether TypeScript infers `string` from the literal here. From a token under `as const`, it would not. */
function widens(node: StringNode): boolean {
  const consumer = getConsumer(node);
  switch (consumer.type) {
    case "VariableDeclarator":
      return consumer.parent.kind !== "const" && consumer.id.typeAnnotation === undefined;
    case "PropertyDefinition":
      return !consumer.readonly && consumer.typeAnnotation === undefined;
    case "AssignmentPattern":
      return !isAnnotated(consumer.left);
    case "CallExpression":
      return consumer.typeArguments === undefined && MAKES_STATE.test(getName(consumer.callee));
    case "Property": {
      // `useState({ tint: "#fff" })`
      const outer = getConsumer(consumer.parent);
      return (
        outer.type === "CallExpression" &&
        !outer.typeArguments &&
        /^use(?:State|Ref|SharedValue)$/.test(getName(outer.callee))
      );
    }
    default:
      return false;
  }
}

function isAnnotated(pattern: TSESTree.Node): boolean {
  if ("typeAnnotation" in pattern && pattern.typeAnnotation) return true;
  const { parent } = pattern;
  return parent !== undefined && /Pattern$|^Property$/.test(parent.type) && isAnnotated(parent);
}
