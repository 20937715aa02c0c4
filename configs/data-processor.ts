import type { Linter } from "eslint";
import manifest from "../package.json" with { type: "json" };
import { rules } from "../rules/index.ts";
import { openDataFiles } from "../src/project/data-file.ts";
import { I18N_JSON_RULE, i18nJsonScripts, openI18nJsonScript } from "./i18n-json.ts";

/** Plugins that are about JSON or CSS, so that whoever turned them on meant these files. */
const DATA_PLUGIN_RULE = /^(?:json|jsonc|css)\//;
const SCRIPT_PARSER_FAILURE = /parserOptions\.project|project service/;

/** Keeps the findings of rules that were meant for scripts off the JSON, SQL and CSS files that our presets add. */
export const dataProcessor: Linter.Processor = {
  meta: { name: "guardlint/data", version: manifest.version },
  supportsAutofix: true,
  preprocess(textWithBom, filename) {
    const text = textWithBom.replace(/^\uFEFF/, "");
    openDataFiles.set(filename, { text, wasLintedAsScript: false });
    // A later config may bring a script parser of its own. That reads JSON, but not SQL.
    return [filename.endsWith(".sql") ? "" : textWithBom, ...openI18nJsonScript(text, filename)];
  },
  postprocess([messages = [], ofI18nScript = []], filename) {
    const wasLintedAsScript = openDataFiles.get(filename)?.wasLintedAsScript;
    openDataFiles.delete(filename);
    i18nJsonScripts.delete(filename);
    const wanted = messages.flatMap((message) => {
      if (message.fatal) return SCRIPT_PARSER_FAILURE.test(message.message) ? explainLostParser() : message;
      const isWanted =
        !wasLintedAsScript || isOurs(message.ruleId) || DATA_PLUGIN_RULE.test(message.ruleId ?? "");
      return isWanted ? message : [];
    });
    return [...wanted, ...ofI18nScript.filter(({ ruleId }) => I18N_JSON_RULE.test(ruleId ?? ""))];
  },
};

/** By name alone, since the user may have registered the plugin under another prefix. */
function isOurs(ruleId: string | null): boolean {
  return ruleId !== null && Object.hasOwn(rules, ruleId.slice(ruleId.lastIndexOf("/") + 1));
}

function explainLostParser(): Linter.LintMessage {
  return {
    ruleId: null,
    fatal: true,
    severity: 2,
    line: 1,
    column: 1,
    message:
      "guardlint could not check this file, because a later entry of the ESLint config replaces its parser. Move guardlint's preset to the end of the config.",
  };
}
