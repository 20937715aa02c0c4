import path from "node:path";
import type { Node } from "jsonc-parser";
import { projectFiles } from "../../src/project/files.ts";
import { getErrorMessage } from "../../src/platform/errors.ts";
import { lazy, loadPackage } from "../../src/platform/lazy.ts";
import { readString, render, type RenderedText } from "./rendered-text.ts";
import { Visibility } from "./visibility.ts";

const getJsonParser = lazy(() => loadPackage("jsonc-parser") as typeof import("jsonc-parser"));

const TOOL_JSON =
  /^(?:package(?:-lock)?|[jt]sconfig.*|project|_journal|.*snapshot|.*\.config|\..*)\.jsonc?$/i;
const LOCALE_FOLDER = /(?:^|\/)(?:locales?|i18n|l10n|langs?|languages|translations?|dictionaries)\//;
/** `ko.ts` or `en-US/common.ts`, below a locale folder. */
const LANGUAGE = /^(?:.*\/)?[a-z]{2}(?:[-_][A-Z]\w{1,3})?[./]/;
/** Notes for translators and tools: `$schema`, ARB's `@key`, `_comment`. */
const NOTE_KEY = /^(?:[@$]|\/\/|_+(?:comments?|notes?|meta)_*$)|[._]comment$/i;

/** A config entry without `files` brings the rule to every linted data file, so it passes over those of tools. */
export function isLocaleData(filename: string): boolean {
  return /\.jsonc?$/i.test(filename) && !TOOL_JSON.test(path.basename(filename));
}

/** ESLint reads any file as UTF-8, and then no term would match. A real U+FFFD in a translation is no such case. */
export function findEncodingProblem(filename: string, text: string): string | undefined {
  const isMisread = text.includes("\uFFFD") && projectFiles.readSource(path.resolve(filename)) === text;
  try {
    if (isMisread) projectFiles.readText(path.resolve(filename));
    return undefined;
  } catch (error) {
    return getErrorMessage(error);
  }
}

/** How surely users see what a script exports, going by its path alone. A locale folder also holds set-up code. */
export function judgeModule(relativePath: string): Visibility {
  const [, inFolder] = relativePath.split(LOCALE_FOLDER).slice(-2);
  if (inFolder === undefined) return Visibility.ifSentence;
  return LANGUAGE.test(inFolder) ? Visibility.shown : Visibility.unlessIdentifier;
}

/** The messages in a locale file, in order: its string values, without keys and notes. */
export function* readLocaleValues(json: string): Generator<RenderedText> {
  const pending = [getJsonParser().parseTree(json)];
  while (pending.length > 0) {
    const node = pending.pop();
    if (node?.type === "string") {
      yield render([readString(json, node.offset + 1, node.offset + node.length - 1, '"')]);
    } else if (node) {
      for (const child of getValues(node).toReversed()) pending.push(child);
    }
  }
}

function getValues({ type, children = [] }: Node): (Node | undefined)[] {
  if (type !== "object") return children;
  const getKey = (property: Node) => String(property.children?.[0]?.value);
  // FormatJS keeps a note for the translator next to each message.
  const hasNote = children.some((property) => getKey(property) === "defaultMessage");
  return children
    .filter((property) => (hasNote ? getKey(property) === "defaultMessage" : !isNoteKey(getKey(property))))
    .map((property) => property.children?.[1]);
}

function isNoteKey(key: string): boolean {
  // Where the key is the English text, as in "@{{name}} joined", it has spaces.
  return NOTE_KEY.test(key) && !key.includes(" ");
}
