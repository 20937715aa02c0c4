import type { ReadFile } from "../project-path.ts";
import {
  LINTER_CONFIG,
  MANIFEST,
  maySetCoverage,
  maySkipTests,
  mayWeaken,
  SCRIPT,
  TSCONFIG,
} from "./candidates.ts";
import { findLoweredThresholds } from "./coverage.ts";
import { findDisabledRules } from "./linters.ts";
import { findNoCheck } from "./no-check.ts";
import { findDisarmedScripts } from "./scripts.ts";
import { findLoosenedFlags } from "./strictness.ts";
import { findSkippedTests } from "./tests.ts";
import type { Edit, Weakening } from "./weakening.ts";

const CHECKS: [applies: (edit: Edit) => boolean, find: (edit: Edit) => Weakening[]][] = [
  [({ file, before, after }) => maySkipTests(file, () => before, after), findSkippedTests],
  [({ file }) => SCRIPT.test(file), findNoCheck],
  [({ file }) => TSCONFIG.test(file), findLoosenedFlags],
  [({ file }) => LINTER_CONFIG.test(file), findDisabledRules],
  [({ file, before }) => maySetCoverage(file, before), findLoweredThresholds],
  [({ file }) => MANIFEST.test(file), findDisarmedScripts],
];

/**
 * How the change of one file lowers the bar. Paths are from the repository's root, and `read` gives other files as
 * they are after the change. A new config lowers nothing, and neither does a deletion.
 */
export function findWeakenings(
  file: string,
  before: string | undefined,
  after: string | undefined,
  read: ReadFile,
): Weakening[] {
  if (after === undefined || after === before || !mayWeaken(file, () => before, after)) return [];
  const edit = { file, before: before ?? "", after, read };
  return CHECKS.flatMap(([applies, find]) => (applies(edit) ? find(edit) : []));
}

export function isSameWeakening(a: Weakening, b: Weakening): boolean {
  return a.kind === b.kind && a.subject === b.subject;
}

/** Whether a weakening in the text `after` is an old one, which came along with code from `source`. */
export function hasMovedFrom(
  source: { file: string; text: string },
  weakening: Weakening,
  after: string,
): boolean {
  if (weakening.trace === undefined) return false;
  if (weakening.kind === "nocheck" && !isMostlyFrom(source.text, after)) return false;
  const held = findWeakenings(source.file, undefined, source.text, () => undefined);
  return held.some((old) => isSameWeakening(old, weakening));
}

function isMostlyFrom(source: string, text: string): boolean {
  const toLines = (all: string) =>
    all.split("\n").flatMap((line) => (/^\s*(?:\/\/|\W*$)/.test(line) ? [] : line.trim()));
  const known = new Set(toLines(source));
  const lines = toLines(text);
  return lines.filter((line) => known.has(line)).length * 2 >= lines.length;
}
