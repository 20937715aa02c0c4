import path from "node:path";
import type { TSESLint, TSESTree } from "@typescript-eslint/utils";
import { normalizeColor } from "../src/analysis/tokens/color.ts";
import { canUseTokens, findNamedTokenFiles, isStylesheet } from "../src/analysis/tokens/location.ts";
import { loadPalette } from "../src/analysis/tokens/palette.ts";
import type { Token } from "../src/analysis/tokens/token.ts";
import { toRelative } from "../src/platform/files/paths.ts";
import { lazy } from "../src/platform/lazy.ts";
import { listSome } from "../src/platform/lists.ts";
import { isDataFile } from "../src/project/data-file.ts";
import { getProjectRoots } from "../src/project/roots.ts";
import { findColors, isInSvg, mayHoldColors, type StringNode } from "./no-hex-color/find-colors.ts";
import {
  createScriptReplacer,
  createStylesheetReplacer,
  type Replacer,
} from "./no-hex-color/replace-color.ts";
import { createSwapJudge } from "./no-hex-color/safe-swap.ts";
import { scanStylesheet } from "./no-hex-color/scan-stylesheet.ts";
import type { ColorMatch } from "./no-hex-color/scan-text.ts";
import { getTokenFiles, isPlaceForColors } from "./no-hex-color/token-files.ts";
import { createRule } from "./support/create-rule.ts";
import { onDataFile } from "./support/data-file.ts";

interface Options {
  tokens?: string | string[];
  allow: string[];
  checkColorFunctions: boolean;
  checkSvg: boolean;
}

type MessageId = "equalToken" | "equalTokens" | "nearestTokens" | "noTokens" | "couldNotCheck" | "useToken";
type Context = Readonly<TSESLint.RuleContext<MessageId, [Options]>>;
type Reporter = (match: ColorMatch, loc: TSESTree.SourceLocation, replace: Replacer) => void;

const MAX_OFFERED = 5;

export default createRule<[Options], MessageId>({
  name: "no-hex-color",
  meta: {
    type: "problem",
    docs: {
      description: "Disallow hard-coded colours outside design token files",
      recommended: true,
      files: ["code", "css"],
      strictOptions: { checkColorFunctions: true },
    },
    fixable: "code",
    hasSuggestions: true,
    schema: [
      {
        type: "object",
        additionalProperties: false,
        properties: {
          tokens: {
            description:
              "The token files, as paths, folders or globs. By default, those at conventional paths.",
            anyOf: [
              { type: "string", minLength: 1 },
              { type: "array", items: { type: "string", minLength: 1 } },
            ],
          },
          allow: {
            description: "Colours that may be written anywhere, in any spelling.",
            type: "array",
            items: { type: "string" },
          },
          checkColorFunctions: {
            description:
              "Whether to report `rgb()`, `hsl()` and other colour functions with literal arguments.",
            type: "boolean",
          },
          checkSvg: { description: "Whether to report the colours of SVG artwork.", type: "boolean" },
        },
      },
    ],
    defaultOptions: [{ allow: [], checkColorFunctions: false, checkSvg: true }],
    messages: {
      equalToken:
        "`{{color}}` is a hard-coded colour, so it will not follow the theme. Use {{tokens}} from {{file}}.",
      equalTokens:
        "`{{color}}` is a hard-coded colour, so it will not follow the theme. Use the token from {{file}} that fits its purpose: {{tokens}}.",
      nearestTokens:
        "`{{color}}` is a hard-coded colour that no token has. Add one to {{file}}, or use one of the nearest: {{tokens}}.",
      noTokens:
        "`{{color}}` is a hard-coded colour, so it will not follow the theme. Name it in {{file}} and use that token.",
      couldNotCheck: "{{problem}}",
      useToken: "Use `{{token}}` ({{value}}).",
    },
  },
  create(context) {
    const { filename, sourceCode } = context;
    const [{ checkColorFunctions }] = context.options;
    const named = findNamedFiles(context);
    if (isStylesheet(filename)) return checkStylesheet(context, createReporter(context, named));
    if (isDataFile(filename) || !mayHoldColors(sourceCode, checkColorFunctions)) return {};
    return checkScript(context, createReporter(context, named));
  },
});

function reportProblem(context: Context, problem: string): void {
  context.report({ loc: { line: 1, column: 0 }, messageId: "couldNotCheck", data: { problem } });
}

/** The files of the `tokens` option. Where all are in a language that this file cannot use, the conventions apply. */
function findNamedFiles(context: Context): string[] | undefined {
  const [{ tokens }] = context.options;
  if (tokens === undefined) return undefined;
  const files = [tokens].flat().flatMap((entry) => findNamed(context, entry));
  const usable = files.filter((file) => canUseTokens(context.filename, file));
  return usable.length > 0 || files.length === 0 ? usable : undefined;
}

/** The files that an entry of the `tokens` option names. One that names none is reported. */
function findNamed(context: Context, entry: string): string[] {
  const file = path.resolve(context.filename);
  const files = findNamedTokenFiles(file, entry);
  if (files.length > 0) return files;
  const roots = getProjectRoots(file);
  // The token file itself may be an editor's buffer that was never saved.
  if (roots.some((root) => path.resolve(root, entry) === file)) return [file];
  reportProblem(
    context,
    `The token file "${entry}" was not found in ${roots.join(" or ")}. Create it, or correct the rule's \`tokens\` option.`,
  );
  return [];
}

/** Reads the tokens with the first colour that is to be reported, so that a clean run never does. */
function createReporter(context: Context, named: string[] | undefined): Reporter {
  const [{ allow, checkColorFunctions }] = context.options;
  const file = path.resolve(context.filename);
  const isExempt = lazy(() => isPlaceForColors(file, named));
  const getAllowed = lazy(() => {
    const wrong = allow.find((color) => normalizeColor(color) === undefined);
    if (wrong !== undefined)
      reportProblem(
        context,
        `"${wrong}" in the rule's \`allow\` option is no colour. Write it like "#fff" or "white".`,
      );
    return new Set(allow.map(normalizeColor));
  });
  const getTokens = lazy(() => {
    const { files, isGuess } = getTokenFiles(file, named);
    const palette = loadPalette(files);
    if (palette.problem !== undefined) reportProblem(context, palette.problem);
    return { palette, files, isGuess, root: getProjectRoots(file)[0] };
  });

  return (match, loc, replace) => {
    if (!checkColorFunctions && !match.text.startsWith("#")) return;
    const color = normalizeColor(match.text.replaceAll("_", " "));
    if (color === undefined || isExempt() || getAllowed().has(color)) return;
    const { palette, files, isGuess, root } = getTokens();
    if (palette.sources.has(file)) return;

    const equal = palette.getEqual(color);
    const tokens = equal.length > 0 ? equal : palette.getNearest(color);
    const home = tokens[0]?.file ?? files[0];
    const example = isStylesheet(file) ? `src/styles/tokens${path.extname(file)}` : "src/theme/tokens.ts";
    const describe = ({ name, value, file: own }: Token) => {
      const details = [equal.length === 0 && value, own !== home && toRelative(root, own)].filter(Boolean);
      return details.length > 0 ? `\`${name}\` (${details.join(", ")})` : `\`${name}\``;
    };
    const data = {
      color: match.text,
      tokens: listSome(tokens.map(describe), MAX_OFFERED),
      file: home === undefined ? `a token file, such as ${example},` : toRelative(root, home),
    };
    const replacements = tokens.slice(0, MAX_OFFERED).flatMap((token) => {
      const replacement = replace(match, token, equal.length === 1 && token.isConstant && !isGuess);
      return replacement ? { token, ...replacement } : [];
    });
    const safe = replacements.find(({ isSafe }) => isSafe);
    context.report({
      loc,
      messageId: chooseMessage(equal.length, tokens.length),
      data,
      fix: safe && (() => safe.edits),
      suggest: (safe ? [] : replacements).map(({ token, edits }) => ({
        messageId: "useToken",
        data: { token: token.name, value: token.value },
        fix: () => edits,
      })),
    });
  };
}

function chooseMessage(equalTokens: number, offeredTokens: number): MessageId {
  if (equalTokens > 0) return equalTokens === 1 ? "equalToken" : "equalTokens";
  return offeredTokens > 0 ? "nearestTokens" : "noTokens";
}

function checkStylesheet(context: Context, report: Reporter): TSESLint.RuleListener {
  return onDataFile(context, (file) => {
    const replace = createStylesheetReplacer(file.text, context.filename);
    for (const match of scanStylesheet(file.text)) {
      if (!match.definesToken)
        report(match, file.getLoc(match.start, match.start + match.text.length), replace);
    }
  });
}

/** Reports at the end, since whether a fix is safe depends on the rest of the file. */
function checkScript({ filename, options, sourceCode }: Context, report: Reporter): TSESLint.RuleListener {
  const found: { node: StringNode; match: ColorMatch }[] = [];
  let hasColorTypes = false;

  function collect(node: StringNode): void {
    const matches = findColors(node, sourceCode.text);
    if (matches.length === 0 || (!options[0].checkSvg && isInSvg(node, sourceCode.text))) return;
    for (const match of matches) found.push({ node, match });
  }
  function noteType({ range }: TSESTree.Node): void {
    hasColorTypes ||= sourceCode.text[range[0] + 1] === "#";
  }

  return {
    Literal(node) {
      if (typeof node.value === "string") collect(node);
    },
    TemplateLiteral: collect,
    TSLiteralType: noteType,
    TSTemplateLiteralType: noteType,
    "Program:exit"() {
      const strings = found.map(({ node, match }) => ({ node, color: match.text }));
      const isSafeSwap = createSwapJudge(sourceCode, filename, { strings, hasColorTypes });
      const getReplacer = createScriptReplacer(sourceCode, filename, isSafeSwap);
      for (const { node, match } of found) {
        const start = sourceCode.getLocFromIndex(match.start);
        const end = sourceCode.getLocFromIndex(match.start + match.text.length);
        report(match, { start, end }, getReplacer(node));
      }
    },
  };
}
