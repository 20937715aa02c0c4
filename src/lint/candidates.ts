// Which files the hook asks about. It answers for all others without loading anything.
import path from "node:path";
import { isHistoryPath } from "../analysis/history-paths.ts";
import { RULES_FOLDER } from "../analysis/team-rules/rule.ts";

export const SCRIPT_FILE = /\.[cm]?[jt]sx?$/;
const LINTABLE = /\.(?:[cm]?[jt]sx?|g[jt]s|json[5c]?|sql|css|scss|less|vue|svelte|astro|mdx)$/i;
/** Our rules reach these only in a processor's blocks. */
const HOLDS_BLOCKS =
  /\.(?:md|markdown|mdoc|svx|x?html?|marko|riot|tag|ejs|erb|hbs|handlebars|mustache|njk|nunjucks|twig|liquid|jinja2?|php|cshtml)$/i;
const BLOCK_START = /```|~~~|<script|<style/i;
const FOR_EXTRA_RULES = /\.(?:md|markdown|html?|ya?ml|toml|graphql|gql)$/i;

/** Whether a built-in rule or a history check may judge this file, by its name alone. */
export function mayBeReviewed(file: string, extraRules: readonly string[]): boolean {
  return !isRuleFile(file) && (mayBeLinted(file, extraRules) || (isHistoryPath(file) && isProjectPath(file)));
}

/** The examples in a team's rule break rules on purpose. */
export function isRuleFile(file: string): boolean {
  return file.includes(path.normalize(`/${RULES_FOLDER}/`));
}

/** Whether ESLint may have something to say of this file. Without its `text`, the name decides. */
export function mayBeLinted(file: string, extraRules: readonly string[], text?: string): boolean {
  const isWanted =
    LINTABLE.test(file) ||
    (extraRules.length > 0 && FOR_EXTRA_RULES.test(file)) ||
    (HOLDS_BLOCKS.test(file) && (text === undefined || BLOCK_START.test(text)));
  return isWanted && isProjectPath(file);
}

/** Packages have ESLint configs of their own, which asking about their files would run. */
export function isProjectPath(file: string): boolean {
  return !file.split(path.sep).some((name) => name === "node_modules" || name === ".git");
}
