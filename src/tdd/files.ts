import type { Config } from "../config/schema.ts";
import { createPathMatcher } from "../ledger/patterns.ts";
import { isTestFile } from "../support/test-files.ts";

export type FileKind = "tests" | "source";

/** Tells what a file is to the phases. Markdown counts as notes, and what `tdd.paths` leaves out is free. */
export function createClassifier({ tdd }: Config): (file: string) => FileKind | undefined {
  const isCovered = createPathMatcher(tdd.paths);
  return (file) => {
    if (file.endsWith(".md") || !isCovered(file)) return undefined;
    return isTestFile(file) ? "tests" : "source";
  };
}
