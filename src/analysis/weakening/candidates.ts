// Which changes are worth a closer look. Every edit comes here, so it loads no parser.
import { isTestFile } from "../../platform/test-files.ts";
import { isSample } from "../project-path.ts";

export const SCRIPT = /\.(?:[cm]?[jt]sx?|vue|svelte|astro)$/;
export const MANIFEST = /(?:^|\/)package\.json$/;
export const TSCONFIG =
  /(?:^|[/.])[jt]sconfig(?:[.-][^/]+)?\.json$|(?:^|\/)(?:tsconfigs?|typescript-config|config-typescript|tooling\/typescript)\/(?!package\.)[^/]+\.json$/;
export const LINTER_CONFIG =
  /(?:^|\/)(?:\.?(?:biome|oxlintrc(?:\.\w+)?)\.jsonc?|oxlint\.config\.[cm]?[jt]s)$/;
const COVERAGE_CONFIG =
  /(?:^|\/)(?:(?:jest|vitest|vite|nyc|c8)(?:[.-][\w.-]+)?\.(?:[cm]?[jt]s|json)|\.(?:nyc|c8)rc(?:\.json|\.ya?ml)?)$/;

const OTHER_TEST =
  /[.-](?:cy|e2e|(?:test|spec)-d)\.\w+$|(?:^|\/)(?:(?:specs?|cypress|playwright)\/|test\.\w+$)/;
const SKIP_WORD =
  /\.(?:skip|only|todo|fixme|fail(?:s|ing)?)\b|(?:If|\.if)\((?:true|false)\)|\b[xf](?:it|test|describe|context|specify)\b|\b(?:skip|only|todo)["']?\s*:|\bskip\(|\[["'](?:skip|only)/;
const NO_CHECK = /@ts-nocheck/;
const COVERAGE_WORD = /coverage|lines|branches|functions|statements|100/i;

function holdsTests(file: string): boolean {
  return /\.[cm]?[jt]sx?$/.test(file) && (isTestFile(file) || OTHER_TEST.test(file));
}

/** Whether a file, by its path from the root, can hold a check or switch one off. */
export function mayHoldCheck(file: string): boolean {
  const kinds = [SCRIPT, MANIFEST, TSCONFIG, LINTER_CONFIG, COVERAGE_CONFIG];
  return kinds.some((kind) => kind.test(file)) && !isSample(file);
}

/** `getBefore` is asked only where the new text does not settle it. */
export function mayWeaken(file: string, getBefore: () => string | undefined, after: string): boolean {
  if (!mayHoldCheck(file)) return false;
  if ([MANIFEST, TSCONFIG, LINTER_CONFIG, COVERAGE_CONFIG].some((kind) => kind.test(file))) return true;
  return gainsLine(NO_CHECK, getBefore, after) || maySkipTests(file, getBefore, after);
}

export function maySkipTests(file: string, getBefore: () => string | undefined, after: string): boolean {
  return holdsTests(file) && gainsLine(SKIP_WORD, getBefore, after);
}

export function maySetCoverage(file: string, text: string): boolean {
  return MANIFEST.test(file) || (COVERAGE_CONFIG.test(file) && COVERAGE_WORD.test(text));
}

function gainsLine(word: RegExp, getBefore: () => string | undefined, after: string): boolean {
  if (!word.test(after)) return false;
  const list = (text = "") => text.split("\n").flatMap((line) => (word.test(line) ? line.trim() : []));
  const old = list(getBefore());
  return list(after).some((line) => !old.includes(line) || old.splice(old.indexOf(line), 1).length === 0);
}
