import { randomUUID } from "node:crypto";
import type { Linter } from "eslint";
import type { CommentSource } from "./directives.ts";

/** Its name cannot be known beforehand, or a comment could switch it off. */
const PLUGIN = `guardlint-probe-${randomUUID()}`;
export const PROBE_RULE = `${PLUGIN}/visit`;

/** A text that parsed: the file itself, or a block that a processor took out of it. */
export interface Visit {
  source: CommentSource;
  isBlock: boolean;
}

/** Turns on a rule that reports nothing, and tells of each text that ESLint runs its rules on. */
export function createProbeConfig(onVisit: (visit: Visit) => void): Linter.Config {
  const create = (context: { sourceCode: unknown; filename: string; physicalFilename: string }) => {
    const { sourceCode, filename, physicalFilename } = context;
    onVisit({ source: sourceCode as CommentSource, isBlock: filename !== physicalFilename });
    return {};
  };
  return { plugins: { [PLUGIN]: { rules: { visit: { create } } } }, rules: { [PROBE_RULE]: "warn" } };
}
