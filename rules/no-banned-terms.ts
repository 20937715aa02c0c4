import type { TSESLint, TSESTree } from "@typescript-eslint/utils";
import { fold } from "../src/analysis/glossary/fold.ts";
import { loadGlossary, type GlossaryOptions } from "../src/analysis/glossary/load.ts";
import type { Matcher, TermMatch } from "../src/analysis/glossary/matcher.ts";
import type { Rewritten } from "../src/analysis/glossary/rewrite.ts";
import { getReplacements } from "../src/analysis/glossary/suggest.ts";
import { isDataFile } from "../src/project/data-file.ts";
import { getProjectRelativePaths } from "../src/project/roots.ts";
import { lazy } from "../src/platform/lazy.ts";
import { isForDevelopers } from "../src/platform/test-files.ts";
import { createCodeReader } from "./no-banned-terms/code-text.ts";
import { createFlow } from "./no-banned-terms/flow.ts";
import {
  findEncodingProblem,
  isLocaleData,
  judgeModule,
  readLocaleValues,
} from "./no-banned-terms/locale.ts";
import type { RenderedText } from "./no-banned-terms/rendered-text.ts";
import { isSeen } from "./no-banned-terms/visibility.ts";
import { createRule } from "./support/create-rule.ts";
import { onDataFile, type DataFile } from "./support/data-file.ts";

type MessageId = "bannedTerm" | "bannedTermWithoutPreferred" | "usePreferred" | "couldNotCheck";
type Context = Readonly<TSESLint.RuleContext<MessageId, [GlossaryOptions]>>;

const nonBlank = { type: "string", pattern: "\\S" } as const;

export default createRule<[GlossaryOptions], MessageId>({
  name: "no-banned-terms",
  meta: {
    type: "problem",
    docs: {
      description: "Disallow the glossary's banned terms in text that users see",
      recommended: true,
      files: ["code", "locale"],
    },
    hasSuggestions: true,
    schema: [
      {
        type: "object",
        additionalProperties: false,
        properties: {
          glossary: {
            ...nonBlank,
            description:
              "The Markdown glossary, which must then exist. Default: .claude/rules/domain-terms.md.",
          },
          terms: {
            type: "array",
            description: "Terms to ban besides those in the glossary.",
            items: {
              type: "object",
              additionalProperties: false,
              required: ["term"],
              properties: {
                term: { ...nonBlank, description: "The banned word or phrase." },
                use: { type: "string", description: "What to write instead." },
                reason: { type: "string", description: "Why it is banned." },
              },
            },
          },
        },
      },
    ],
    // `glossary` has no default here, since a named glossary must exist and the default one need not.
    defaultOptions: [{ terms: [] }],
    messages: {
      bannedTerm: 'The glossary bans "{{term}}" in text that users see. Write {{use}} instead.{{reason}}',
      bannedTermWithoutPreferred:
        'The glossary bans "{{term}}" in text that users see. Reword the text without it.{{reason}}',
      usePreferred: 'Replace with "{{preferred}}".',
      couldNotCheck: "Banned terms could not be checked. {{problem}}",
    },
  },
  create(context) {
    if (isDataFile(context.filename)) {
      return onDataFile(context, (file) => {
        if (isLocaleData(context.filename)) checkLocale(context, file);
      });
    }
    const findTerms = loadMatcher(context, { line: 1, column: 0 });
    return findTerms ? checkCode(context, findTerms) : {};
  },
});

const getPathInPackage = (context: Context) => getProjectRelativePaths(context.filename)[0] ?? "";

/** Reports an unusable glossary at the start of the file. A throw would show as a crash, and in an editor not at all. */
function loadMatcher(context: Context, fileStart: TSESTree.Position): Matcher | undefined {
  const { findTerms, problem } = loadGlossary(context.filename, context.options[0]);
  if (problem !== undefined)
    context.report({ loc: fileStart, messageId: "couldNotCheck", data: { problem } });
  return findTerms;
}

function checkLocale(context: Context, file: DataFile): void {
  const findTerms = loadMatcher(context, file.getLoc(0, 0).start);
  if (!findTerms || isForDevelopers(getPathInPackage(context))) return;
  const problem = findEncodingProblem(context.filename, file.text);
  if (problem !== undefined) {
    context.report({ loc: file.getLoc(0, 0).start, messageId: "couldNotCheck", data: { problem } });
    return;
  }
  for (const rendered of readLocaleValues(file.text)) {
    const folded = fold(rendered.text);
    for (const match of findTerms(folded.text)) reportMatch(context, file, rendered, folded, match);
  }
}

/** Searches every text, which is cheap, and works out who sees it only when it has a banned term. */
function checkCode(context: Context, findTerms: Matcher): TSESLint.RuleListener {
  const { sourceCode } = context;
  const read = createCodeReader(sourceCode.text);
  const getPath = lazy(() => getPathInPackage(context));
  const getFlow = lazy(() => createFlow(sourceCode, judgeModule(getPath())));
  const getLoc = (start: number, end: number) => ({
    start: sourceCode.getLocFromIndex(start),
    end: sourceCode.getLocFromIndex(end),
  });

  function check(node: TSESTree.Node): void {
    const rendered = read(node);
    if (!rendered) return;
    const folded = fold(rendered.text);
    const matches = findTerms(folded.text);
    if (matches.length === 0 || isForDevelopers(getPath()) || !isSeen(folded.text, getFlow()(node))) return;
    for (const match of matches) reportMatch(context, { getLoc }, rendered, folded, match);
  }

  return {
    Literal: check,
    TemplateLiteral: check,
    BinaryExpression: check,
    JSXElement: check,
    JSXFragment: check,
  };
}

function reportMatch(
  context: Context,
  file: Pick<DataFile, "getLoc">,
  rendered: RenderedText,
  folded: Rewritten,
  match: TermMatch,
): void {
  const { term, use, reason } = match.entry;
  const sources = rendered.getSources(folded.getSources(match));
  context.report({
    loc: file.getLoc(sources[0]?.start ?? 0, sources.at(-1)?.end ?? 0),
    messageId: use.length > 0 ? "bannedTerm" : "bannedTermWithoutPreferred",
    data: {
      term,
      use: use.map((preferred) => `"${preferred}"`).join(" or "),
      reason: reason && ` Reason: ${reason}`,
    },
    suggest: getReplacements(folded.text, match).map(({ preferred, edits }) => ({
      messageId: "usePreferred",
      data: { preferred },
      // Of a term that is split over strings or elements, the first part takes the new text and the markup stays.
      fix: (fixer) =>
        edits.flatMap((edit) =>
          rendered
            .getSources(folded.getSources(edit))
            .map(({ start, end, escape }, index) =>
              fixer.replaceTextRange([start, end], index === 0 ? escape(edit.text) : ""),
            ),
        ),
    })),
  });
}
