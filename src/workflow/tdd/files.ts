import type { Config } from "../../project/config/schema.ts";
import { createPathMatcher, getFixedPart, isAtOrBelow, isExclusion } from "../ledger/patterns.ts";
import { isTestFile } from "../../platform/test-files.ts";

export type FileKind = "tests" | "source";

/** Tells what a file is to the phases. Markdown counts as notes, and what `tdd.paths` leaves out is free. */
export function createClassifier(
  { tdd }: Config,
  frozen: Record<string, string> = {},
): (file: string) => FileKind | undefined {
  const isCovered = createPathMatcher(tdd.paths);
  return (file) => {
    // The cycle's own tests are held wherever they are, since `tdd.paths` often names the source alone.
    if (Object.hasOwn(frozen, file)) return "tests";
    if (file.endsWith(".md") || !isCovered(file)) return undefined;
    return isTestFile(file) ? "tests" : "source";
  };
}

/** Whether a task with this scope could write a file in `tdd.paths`. In doubt, it could. */
export function mayMeetPhases({ tdd }: Config, scope: readonly string[]): boolean {
  const toPlaces = (patterns: readonly string[]) =>
    patterns.filter((pattern) => !isExclusion(pattern)).map(getFixedPart);
  return toPlaces(tdd.paths).some((covered) =>
    toPlaces(scope).some((place) => isAtOrBelow(covered, place) || isAtOrBelow(place, covered)),
  );
}
