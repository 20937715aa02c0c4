import type { TSESLint, TSESTree } from "@typescript-eslint/utils";
import { isCss } from "../src/analysis/tokens/location.ts";
import type { MessageId } from "./no-hex-color/advice.ts";
import { createAdviser, getNamedFiles, type Context, type Options } from "./no-hex-color/adviser.ts";
import { findColors, isInSvg, mayHoldColors, type StringNode } from "./no-hex-color/find-colors.ts";
import {
  createScriptReplacer,
  createStylesheetReplacer,
  type Replacer,
} from "./no-hex-color/replace-color.ts";
import { createSwapJudge } from "./no-hex-color/safe-swap.ts";
import { scanText, type ColorMatch } from "./no-hex-color/scan-text.ts";
import { createRule } from "./support/create-rule.ts";
import { isDataFile, onDataFile } from "./support/data-file.ts";

type Reporter = (match: ColorMatch, loc: TSESTree.SourceLocation, replace: Replacer) => void;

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
    const [{ tokens, checkColorFunctions }] = context.options;
    const named = tokens === undefined ? undefined : getNamedFiles(context, [tokens].flat());

    if (isDataFile(filename) ? !isCss(filename) : !mayHoldColors(sourceCode, checkColorFunctions)) return {};

    const advise = createAdviser(context, named);
    const report: Reporter = (match, loc, replace) => {
      const advice = advise(match, replace);
      if (!advice) return;
      context.report({
        loc,
        messageId: advice.messageId,
        data: advice.data,
        fix: advice.fix,
        suggest: advice.suggest,
      });
    };
    return isCss(filename) ? checkStylesheet(context, report) : checkScript(context, report);
  },
});

function checkStylesheet(context: Context, report: Reporter): TSESLint.RuleListener {
  return onDataFile(context, (file) => {
    const replace = createStylesheetReplacer(file.text);
    for (const match of scanText(file.text, "stylesheet")) {
      if (!match.definesVariable)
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
