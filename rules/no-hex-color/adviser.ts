import path from "node:path";
import type { TSESLint } from "@typescript-eslint/utils";
import { getProjectRoots } from "../../src/project/roots.ts";
import { lazy } from "../../src/platform/lazy.ts";
import { normalizeColor } from "../../src/analysis/tokens/color.ts";
import { findNamedTokenFiles, findNearestTokenFiles, isCss } from "../../src/analysis/tokens/location.ts";
import { loadPalette } from "../../src/analysis/tokens/palette.ts";
import { getAdvice, type Advice, type MessageId, type Tokens } from "./advice.ts";
import { isExemptFile } from "./exemptions.ts";
import type { Replacer } from "./replace-color.ts";
import type { ColorMatch } from "./scan-text.ts";

export interface Options {
  tokens?: string | string[];
  allow: string[];
  checkColorFunctions: boolean;
  checkSvg: boolean;
}

export type Context = Readonly<TSESLint.RuleContext<MessageId, [Options]>>;

/** What to say of a colour. Nothing when it is allowed, or the file is a place for colours. */
type Adviser = (match: ColorMatch, replace: Replacer) => Advice | undefined;

function reportProblem(context: Context, problem: string): void {
  context.report({ loc: { line: 1, column: 0 }, messageId: "couldNotCheck", data: { problem } });
}

/** The files that the `tokens` option names. An entry that names none is reported. */
export function getNamedFiles(context: Context, entries: string[]): string[] {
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
export function createAdviser(context: Context, named: string[] | undefined): Adviser {
  const [{ allow, checkColorFunctions }] = context.options;

  const file = path.resolve(context.filename);
  const isExempt = lazy(() => isExemptFile(file, named));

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
    const all = named ?? findNearestTokenFiles(context.filename);
    // A stylesheet can use only custom properties.
    const files = isCss(context.filename) && all.some(isCss) ? all.filter(isCss) : all;
    const palette = loadPalette(files);
    if (palette.problem !== undefined) reportProblem(context, palette.problem);
    return { palette, files, root: getProjectRoots(context.filename)[0] };
  });

  return (match, replace) => {
    const color =
      checkColorFunctions || match.text.startsWith("#")
        ? normalizeColor(match.text.replaceAll("_", " "))
        : undefined;
    if (color === undefined || isExempt() || getAllowed().has(color)) return undefined;
    return getTokens().palette.sources.has(file) ? undefined : getAdvice(match, color, getTokens(), replace);
  };
}
