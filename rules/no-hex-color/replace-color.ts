import type { TSESLint, TSESTree } from "@typescript-eslint/utils";
import { lazy } from "../../src/support/lazy.ts";
import { formatAccess, type ScriptAccess, type Token } from "../../src/tokens/token.ts";
import type { StringNode } from "./find-colors.ts";
import { createTokenImporter, getQuote } from "./import-token.ts";
import { getName, getRole } from "./position.ts";
import type { ColorMatch } from "./scan-text.ts";

export interface Replacement {
  edits: TSESLint.RuleFix[];
  /** Whether the code is sure to mean the same, given that the token holds the same colour. */
  isSafe: boolean;
}

export type Replacer = (match: ColorMatch, token: Token) => Replacement | undefined;

export const replaceInStylesheet: Replacer = ({ text, start }, token) =>
  token.isCss
    ? { edits: [{ range: [start, start + text.length], text: token.name }], isSafe: true }
    : undefined;

/** Writes the edits that put a token in a colour's place in a script's strings. */
export function createScriptReplacer(
  sourceCode: Readonly<TSESLint.SourceCode>,
  filename: string,
): (node: StringNode) => Replacer {
  const getImporter = lazy(() => createTokenImporter(sourceCode, filename));
  const isNative = lazy(() => /["'](?:react-native|expo)\b/.test(sourceCode.text));
  const isTypeScript = /\.[cm]?tsx?$/.test(filename);

  return (node) => (match, token) => {
    if (token.isCss) {
      // React Native knows no `var()`, except in NativeWind's classes.
      const replacement = match.isInClass || !isNative() ? replaceInStylesheet(match, token) : undefined;
      return replacement && { ...replacement, isSafe: false };
    }
    const { access } = token;
    if (!access || match.isInClass || !acceptsExpression(node)) return undefined;
    const imported = getImporter()(token.file, access, node);
    if (!imported) return undefined;

    const expression = formatAccess(imported.name, access.keys, getQuote(sourceCode, node));
    const isWhole = match.text.length === node.range[1] - node.range[0] - 2;
    const edit = isWhole
      ? replaceString(node, expression)
      : interpolate(node, match, expression, sourceCode.text);
    if (!edit) return undefined;
    const isSafe =
      isWhole &&
      imported.isSafe &&
      keepsValue(node, match.text, token.value) &&
      (!isTypeScript || keepsType(node, access));
    return { edits: imported.edit ? [imported.edit, edit] : [edit], isSafe };
  };
}

function acceptsExpression(node: StringNode): boolean {
  const { parent } = node;
  if (parent.type === "TaggedTemplateExpression") return getRole(node) === "stylesheet";
  if (parent.type === "TSEnumMember" || parent.type === "ExpressionStatement") return false;
  return !("key" in parent && parent.key === node);
}

/** `"#fff" as const` goes as a whole, since only a literal can be asserted so. */
function getWhole(node: StringNode): TSESTree.Node {
  const { parent } = node;
  const type =
    parent.type === "TSAsExpression" || parent.type === "TSTypeAssertion" ? parent.typeAnnotation : undefined;
  return type?.type === "TSTypeReference" && getName(type.typeName) === "const" ? parent : node;
}

function replaceString(node: StringNode, expression: string): TSESLint.RuleFix {
  if (node.parent.type === "JSXAttribute") return { range: node.range, text: `{${expression}}` };
  if (node.parent.type === "TaggedTemplateExpression")
    return { range: node.range, text: `\`\${${expression}}\`` };
  // Without its quote, `return"#fff"` would run into the name.
  const isGlued = /^(?:ReturnStatement|SwitchCase)$/.test(node.parent.type) && isAfterKeyword(node);
  return { range: getWhole(node).range, text: isGlued ? ` ${expression}` : expression };
}

function isAfterKeyword({ parent, range }: StringNode): boolean {
  return range[0] - parent.range[0] === (parent.type === "SwitchCase" ? "case" : "return").length;
}

/** A plain string is rewritten whole, so a long one with many colours gets no edits. */
const MAX_REWRITTEN_LENGTH = 2000;

function interpolate(
  node: StringNode,
  match: ColorMatch,
  expression: string,
  source: string,
): TSESLint.RuleFix | undefined {
  const end = match.start + match.text.length;
  if (node.type === "TemplateLiteral") return { range: [match.start, end], text: `\${${expression}}` };
  if (node.raw.length > MAX_REWRITTEN_LENGTH || /[`\\&]|\$[{#]/.test(node.raw)) return undefined;
  const template = `\`${source.slice(node.range[0] + 1, match.start)}\${${expression}}${source.slice(end, node.range[1] - 1)}\``;
  return { range: node.range, text: node.parent.type === "JSXAttribute" ? `{${template}}` : template };
}

/** Nodes that pass a string on as it is. */
const TRANSPARENT =
  /^(?:ConditionalExpression|LogicalExpression|ArrayExpression|TS\w+Expression|JSXExpressionContainer)$/;

function getConsumer(node: TSESTree.Node): TSESTree.Node {
  const { parent = node } = node;
  return parent !== node && TRANSPARENT.test(parent.type) ? getConsumer(parent) : parent;
}

/** Another spelling of a colour draws the same, but compares as different, and may not take an alpha after it. */
function keepsValue(node: StringNode, color: string, tokenValue: string): boolean {
  if (color === tokenValue) return true;
  if (!color.startsWith("#") || !tokenValue.startsWith("#")) return false;
  const { type } = getConsumer(node);
  if (/^(?:BinaryExpression|SwitchCase|MemberExpression|TemplateLiteral)$/.test(type)) return false;
  const isDrawn = (type === "JSXAttribute" || type === "Property") && getRole(node) === "color";
  return isDrawn || tokenValue.length === color.length || (color.length === 4 && tokenValue.length === 7);
}

/** A literal widens to `string` where a token under `as const` does not, and stays itself where a plain token widens. */
function keepsType(node: StringNode, { hasLiteralType }: ScriptAccess): boolean {
  if (!hasLiteralType) return true;
  const consumer = getConsumer(node);
  switch (consumer.type) {
    case "VariableDeclarator":
      return consumer.parent.kind === "const" || consumer.id.typeAnnotation !== undefined;
    case "PropertyDefinition":
      return consumer.readonly || consumer.typeAnnotation !== undefined;
    case "AssignmentPattern":
      return isAnnotated(consumer.left);
    case "CallExpression":
      return (
        consumer.typeArguments !== undefined ||
        !/^(?:use|create|make)[A-Z]|^(?:atom|signal|ref)$/.test(getName(consumer.callee))
      );
    default:
      return true;
  }
}

function isAnnotated(pattern: TSESTree.Node): boolean {
  if ("typeAnnotation" in pattern && pattern.typeAnnotation) return true;
  return (
    pattern.parent !== undefined &&
    /Pattern$|^Property$/.test(pattern.parent.type) &&
    isAnnotated(pattern.parent)
  );
}
