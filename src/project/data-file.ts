// How JSON, SQL and stylesheets reach the rules. Most configs apply JavaScript rules, often typed ones, to every
// file: those crash on another language's tree, so a processor and a parser present these files as empty scripts.
import { createRequire } from "node:module";
import path from "node:path";
import type { ESLint, Linter } from "eslint";
import manifest from "../../package.json" with { type: "json" };
import { hasErrorCode } from "../platform/errors.ts";
import { lazy, memoize } from "../platform/lazy.ts";
import { getParser, getTypeScript } from "./typescript/load.ts";

interface OpenFile {
  text: string;
  /** Which parser reads it is up to the user's config. */
  isLintedAsScript: boolean;
  /** What the processor of eslint-plugin-i18n-json makes of it. */
  i18nScript: string | undefined;
}

// A team rule may come from the CLI's copy of this module, and the processor from that of the project's config.
const SHARED = Symbol.for("guardlint.open-data-files");

/** The files between the processor's two steps, by name. ESLint passes nothing from one step to the next. */
const openFiles = ((globalThis as { [SHARED]?: Map<string, OpenFile> })[SHARED] ??= new Map<
  string,
  OpenFile
>());

/** Plugins that are about JSON, CSS or any text, so that whoever turned them on meant these files. */
const DATA_PLUGIN_RULE = /^(?:json|jsonc|css|team)\//;
const SCRIPT_PARSER_FAILURE = /parserOptions\.project|project service/;
const LOST_PARSER: Linter.LintMessage = {
  ruleId: null,
  fatal: true,
  severity: 2,
  line: 1,
  column: 1,
  message:
    "guardlint could not check this file, because a later entry of the ESLint config replaces its parser. Move guardlint's preset to the end of the config.",
};

const meta = { name: "guardlint/data", version: manifest.version };

export function isDataFile(filename: string): boolean {
  return /\.(?:jsonc?|sql|s?css|less)$/i.test(filename);
}

/** The text of a file that the processor holds, for a rule that says whether it was given a script's tree. */
export function readDataFile(filename: string, { isScript }: { isScript: boolean }): string | undefined {
  const file = openFiles.get(filename);
  if (file) file.isLintedAsScript ||= isScript;
  return file?.text;
}

/** Keeps the findings of rules that were meant for scripts off these files. Ours may have any prefix. */
export function createDataProcessor(ourRules: string[]): Linter.Processor {
  const isForData = (ruleId: string) =>
    DATA_PLUGIN_RULE.test(ruleId) || ourRules.includes(path.posix.basename(ruleId));
  return {
    meta,
    supportsAutofix: true,
    preprocess(textWithBom, filename) {
      const text = textWithBom.replace(/^\uFEFF/, "");
      // A later config may bring a script parser of its own. That reads JSON, but not SQL.
      const isSql = filename.endsWith(".sql");
      const i18nScript = makeI18nScript(text, filename);
      openFiles.set(filename, { text, isLintedAsScript: isSql, i18nScript });
      return [isSql ? "" : textWithBom, ...(i18nScript === undefined ? [] : [i18nScript])];
    },
    postprocess([messages = [], ofI18nScript = []], filename) {
      const isLintedAsScript = openFiles.get(filename)?.isLintedAsScript;
      openFiles.delete(filename);
      const wanted = messages.flatMap((message) => {
        if (message.fatal) return SCRIPT_PARSER_FAILURE.test(message.message) ? { ...LOST_PARSER } : message;
        return !isLintedAsScript || isForData(message.ruleId ?? "") ? message : [];
      });
      return [...wanted, ...ofI18nScript.filter(({ ruleId }) => ruleId?.startsWith("i18n-json/"))];
    },
  };
}

const getEmptyProgram = lazy(() =>
  getTypeScript().createProgram([], { strict: true, noLib: true, types: [] }),
);

/** Gives an empty script, with the type services that typed rules ask for. */
export const dataParser = {
  meta,
  parseForESLint(text: string, { filePath }: { filePath: string }) {
    const file = openFiles.get(filePath);
    if (file) file.isLintedAsScript = true;
    const script = file?.i18nScript === text ? text : "";
    const options = { filePath: "data.ts", tsconfigRootDir: process.cwd() };
    const { services, ...empty } = getParser().parseForESLint(script, options);
    Object.defineProperty(services, "program", { get: getEmptyProgram });
    return { ...empty, services };
  },
} as unknown as Linter.Parser;

const findI18nProcessor = memoize((folder) => {
  try {
    const load = createRequire(path.resolve(folder, "package.json"));
    return (load("eslint-plugin-i18n-json") as ESLint.Plugin).processors?.[".json"];
  } catch (error) {
    if (hasErrorCode(error, "MODULE_NOT_FOUND")) return undefined;
    throw error;
  }
});

/** A file has one processor, so ours would turn that plugin's rules off without a word, unless it makes their script too. */
function makeI18nScript(text: string, filename: string): string | undefined {
  if (!filename.endsWith(".json")) return undefined;
  const [script] = findI18nProcessor(path.dirname(filename))?.preprocess?.(text, filename) ?? [];
  return typeof script === "string" ? script : undefined;
}
