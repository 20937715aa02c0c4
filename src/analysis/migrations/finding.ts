import { createHash } from "node:crypto";
import type { HistoryFinding } from "../history/finding.ts";

export const RULE = "no-migration-edits";

export const REPAIR =
  "If this is a repair, a person records it with `guardlint approve {{path}} --reason <why>`.";

/** Two machines' clocks may be this far apart. */
export const CLOCK_SKEW_MS = 5 * 60_000;

/** Line ends differ between checkouts, and mean nothing to a database. */
export function normalizeSql(text: string): string {
  return text.replace(/\r\n?/g, "\n").trimEnd();
}

/** How an approval names one version of a file. */
export function digest(text: string): string {
  return `sha256:${createHash("sha256").update(normalizeSql(text)).digest("hex")}`;
}

/** People keep SQL that they run by hand beside their migrations. */
export function isSideScript(name: string): boolean {
  return /^_|(?:^|[._-])(?:seeds?|rollback|revert|undo|down|template|example)\.sql$|^(?:seeds?|rollback|schema)[._-]/i.test(
    name,
  );
}

export function getFirstLineRange(text: string): HistoryFinding["range"] {
  return [0, text.search(/$/m)];
}

/** From the first line that differs to the last. Where lines were only removed, the one that took their place. */
export function findChangedLines(before: string, text: string): HistoryFinding["range"] {
  const old = normalizeSql(before).split("\n");
  const lines = [...text.trimEnd().matchAll(/^[^\r\n]*(?<!\r(?=\n))/gm)];
  let first = 0;
  while (first < lines.length - 1 && lines[first]?.[0] === old[first]) first++;
  let last = lines.length - 1;
  const shift = old.length - lines.length;
  while (last > first && last + shift >= first && lines[last]?.[0] === old[last + shift]) last--;
  return [lines[first]?.index ?? 0, (lines[last]?.index ?? 0) + (lines[last]?.[0].length ?? 0)];
}
