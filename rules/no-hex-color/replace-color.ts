import type { TSESLint, TSESTree } from "@typescript-eslint/utils";
import { lazy } from "../../src/platform/lazy.ts";
import { formatAccess, type Token } from "../../src/analysis/tokens/token.ts";
import type { StringNode } from "./find-colors.ts";
import { createTokenImporter, getQuote } from "./import-token.ts";
import { getName, getRole } from "./position.ts";
import type { SwapJudge } from "./safe-swap.ts";
import type { ColorMatch } from "./scan-text.ts";

interface Replacement {
  edits: TSESLint.RuleFix[];
  /** Whether the code is sure to mean the same afterwards. */
  isSafe: boolean;
}

/** `isSole` says that the token always has this colour, and no other token has it. */
export type Replacer = (match: ColorMatch, token: Token, isSole: boolean) => Replacement | undefined;

function toCssEdits({ text, start }: ColorMatch, token: Token): TSESLint.RuleFix[] {
  return [{ range: [start, start + text.length], text: token.name }];
}

export function createStylesheetReplacer(stylesheet: string, filename: string): Replacer {
  // A variable that this file sets or gives a fallback for may hold something else here.
  const getUnsure = lazy(() => new Set(stylesheet.match(/(?<![\w-])--[\w-]+(?=\s*[:,])/g)));
  // SCSS and Less work on a colour while they compile, when a `var()` has no value yet.
  const takesVariables = /\.css$/i.test(filename) && !stylesheet.includes("@property");
  return (match, token, isSole) => {
    if (!token.isCss) return undefined;
    const isSafe = isSole && takesVariables && !getUnsure().has(/--[\w-]+/.exec(token.name)?.[0] ?? "");
    return { edits: toCssEdits(match, token), isSafe };
  };
}

/**
 * ESLint joins an import and a replacement into one edit that holds all the text between them. Past this much of
 * it in one file, further findings carry none until the import is there.
 */
const MAX_JOINED_TEXT = 4_000_000;

/** Writes the edits that put a token in a colour's place in a script's strings. */
export function createScriptReplacer(
  sourceCode: Readonly<TSESLint.SourceCode>,
  filename: string,
  isSafeSwap: SwapJudge,
): (node: StringNode) => Replacer {
  const getImporter = lazy(() => createTokenImporter(sourceCode, filename));
  const isNative = lazy(() => /["'](?:react-native|expo)\b/.test(sourceCode.text));
  const joined = { fixes: 0, suggestions: 0 };

  return (node) => (match, token, isSole) => {
    // React Native knows no `var()`, except in NativeWind's classes.
    if (token.isCss)
      return match.isInClass || !isNative() ? { edits: toCssEdits(match, token), isSafe: false } : undefined;
    const { access } = token;
    if (!access || match.isInClass || !acceptsExpression(node)) return undefined;
    const imported = getImporter()(token.file, access, node);
    if (!imported) return undefined;

    const expression = formatAccess(imported.name, access.keys, getQuote(sourceCode, node));
    const isWhole = match.text.length === node.range[1] - node.range[0] - 2;
    const edit = isWhole
      ? replaceString(node, expression, sourceCode.text)
      : interpolate(node, match, expression, sourceCode.text);
    if (!edit) return undefined;
    const isSafe = isSole && isWhole && imported.isSafe && isSafeSwap(node, match.text, token);
    if (!imported.edit) return { edits: [edit], isSafe };
    const total = (joined[isSafe ? "fixes" : "suggestions"] += Math.abs(
      match.start - imported.edit.range[0],
    ));
    return total > MAX_JOINED_TEXT ? undefined : { edits: [imported.edit, edit], isSafe };
  };
}

function acceptsExpression(node: StringNode): boolean {
  const { parent } = node;
  if (parent.type === "TaggedTemplateExpression") return getRole(node) === "stylesheet";
  if (parent.type === "TSEnumMember" || parent.type === "ExpressionStatement") return false;
  if (parent.type === "VariableDeclarator" && parent.parent.declare) return false;
  return !("key" in parent && parent.key === node);
}

/** `"#fff" as const` goes as a whole, since only a literal can be asserted so. */
function getWhole(node: StringNode): TSESTree.Node {
  const { parent } = node;
  const type =
    parent.type === "TSAsExpression" || parent.type === "TSTypeAssertion" ? parent.typeAnnotation : undefined;
  return type?.type === "TSTypeReference" && getName(type.typeName) === "const" ? parent : node;
}

function replaceString(node: StringNode, expression: string, source: string): TSESLint.RuleFix {
  if (node.parent.type === "JSXAttribute") return { range: node.range, text: `{${expression}}` };
  if (node.parent.type === "TaggedTemplateExpression")
    return { range: node.range, text: `\`\${${expression}}\`` };
  // Without its quote, `return"#fff"` would run into the name.
  const { range } = getWhole(node);
  const getGap = (offset: number) => (/\w/.test(source.charAt(offset)) ? " " : "");
  return { range, text: getGap(range[0] - 1) + expression + getGap(range[1]) };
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
