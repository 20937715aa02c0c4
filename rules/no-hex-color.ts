import path from "node:path";
import type { TSESLint, TSESTree } from "@typescript-eslint/utils";
import { getProjectRoots } from "../src/project/roots.ts";
import { lazy } from "../src/support/lazy.ts";
import { normalizeColor } from "../src/tokens/color.ts";
import { findNamedTokenFiles, findNearestTokenFiles } from "../src/tokens/location.ts";
import { loadPalette } from "../src/tokens/palette.ts";
import { getAdvice, type MessageId, type Tokens } from "./no-hex-color/advice.ts";
import { isExemptFile } from "./no-hex-color/exemptions.ts";
import { ANY_COLOR, findColors, isInSvg, type StringNode } from "./no-hex-color/find-colors.ts";
import { createScriptReplacer, replaceInStylesheet, type Replacer } from "./no-hex-color/replace-color.ts";
import { HEX, scanText, type ColorMatch } from "./no-hex-color/scan-text.ts";
import { createRule } from "./support/create-rule.ts";
import { isDataFile, onDataFile } from "./support/data-file.ts";

interface Options {
  tokens?: string | string[];
  allow: string[];
  checkColorFunctions: boolean;
  checkSvg: boolean;
}

type Context = Readonly<TSESLint.RuleContext<MessageId, [Options]>>;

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
    const [{ tokens, checkColorFunctions, checkSvg }] = context.options;
    const named = tokens === undefined ? undefined : getNamedFiles(context, [tokens].flat());

    const isData = isDataFile(filename);
    if (isData ? !/\.css$/i.test(filename) : !(checkColorFunctions ? ANY_COLOR : HEX).test(sourceCode.text))
      return {};
    if (named?.includes(path.resolve(filename)) || isExemptFile(filename, { usesConventions: !named }))
      return {};
    const report = createReporter(context, named);

    if (isData) {
      return onDataFile(context, (file) => {
        for (const match of scanText(file.text, "stylesheet")) {
          const loc = file.getLoc(match.start, match.start + match.text.length);
          if (!match.definesVariable) report(match, loc, replaceInStylesheet);
        }
      });
    }

    const getReplacer = createScriptReplacer(sourceCode, filename);
    function check(node: StringNode): void {
      const matches = findColors(node, sourceCode.text);
      if (matches.length === 0 || (!checkSvg && isInSvg(node, sourceCode.text))) return;
      for (const match of matches) {
        const start = sourceCode.getLocFromIndex(match.start);
        report(
          match,
          { start, end: sourceCode.getLocFromIndex(match.start + match.text.length) },
          getReplacer(node),
        );
      }
    }
    return {
      Literal(node) {
        if (typeof node.value === "string") check(node);
      },
      TemplateLiteral: check,
    };
  },
});

function reportProblem(context: Context, problem: string): void {
  context.report({ loc: { line: 1, column: 0 }, messageId: "couldNotCheck", data: { problem } });
}

function getNamedFiles(context: Context, entries: string[]): string[] {
  const roots = lazy(() => getProjectRoots(context.filename));
  return entries.flatMap((entry) => {
    const files = findNamedTokenFiles(context.filename, entry);
    if (files.length > 0) return files;
    // The token file itself may be an editor's buffer that was never saved.
    const file = path.resolve(context.filename);
    if (roots().some((root) => path.resolve(root, entry) === file)) return file;
    reportProblem(
      context,
      `The token file "${entry}" was not found in ${roots().join(" or ")}. Create it, or correct the rule's \`tokens\` option.`,
    );
    return [];
  });
}

/** Reads the tokens with the first colour that is to be reported, so that a clean run never does. */
function createReporter(context: Context, named: string[] | undefined) {
  const [{ allow, checkColorFunctions }] = context.options;

  const getAllowed = lazy(() => {
    const wrong = allow.find((color) => normalizeColor(color) === undefined);
    if (wrong !== undefined)
      reportProblem(
        context,
        `"${wrong}" in the rule's \`allow\` option is no colour. Write it like "#fff" or "white".`,
      );
    return new Set(allow.map(normalizeColor));
  });

  const getTokens = lazy((): Tokens => {
    const files = named ?? findNearestTokenFiles(context.filename);
    const palette = loadPalette(files);
    if (palette.problem !== undefined) reportProblem(context, palette.problem);
    return { palette, files, root: getProjectRoots(context.filename)[0] };
  });

  return (match: ColorMatch, loc: TSESTree.SourceLocation, replace: Replacer): void => {
    const color =
      checkColorFunctions || match.text.startsWith("#")
        ? normalizeColor(match.text.replaceAll("_", " "))
        : undefined;
    if (color === undefined || getAllowed().has(color)) return;
    if (getTokens().palette.sources.has(path.resolve(context.filename))) return;
    context.report({ loc, ...getAdvice(match, color, getTokens(), replace) });
  };
}
