import path from "node:path";
import type { Linter } from "eslint";
import * as v from "valibot";
import { toRelative } from "../platform/files/paths.ts";
import { readText } from "../platform/files/read.ts";
import { parseValidated } from "../platform/files/validated-json.ts";

export const SUPPRESSIONS_FILE = "eslint-suppressions.json";

const suppressionsSchema = v.record(v.string(), v.record(v.string(), v.object({ count: v.number() })));

/** `eslint-suppressions.json`, applied as the `eslint` command does. ESLint 9's API cannot do this. */
export interface Suppressions {
  /** Whether the file has an entry for this rule. Fixing its findings would leave the entry unused, which fails `eslint`. */
  lists(file: string, ruleId: string): boolean;
  /** Drops all of a rule's findings in a file, while its errors are no more than its count. */
  apply(file: string, messages: Linter.LintMessage[]): Linter.LintMessage[];
}

/** By file, then by rule. */
export function readSuppressionCounts(file: string): v.InferOutput<typeof suppressionsSchema> {
  return parseValidated(file, readText(file) ?? "{}", suppressionsSchema);
}

/** ESLint looks in the folder that it runs in, whichever config governs a file. */
export function loadSuppressions(workingFolder: string): Suppressions {
  const byFile = readSuppressionCounts(path.join(workingFolder, SUPPRESSIONS_FILE));
  const getCounts = (file: string) => byFile[toRelative(workingFolder, file)] ?? {};
  return {
    lists: (file, ruleId) => ruleId in getCounts(file),
    apply(file, messages) {
      const covered = Object.entries(getCounts(file))
        .filter(([ruleId, { count }]) => {
          const errors = messages.filter((message) => message.ruleId === ruleId && message.severity === 2);
          return errors.length > 0 && errors.length <= count;
        })
        .map(([ruleId]) => ruleId);
      return messages.filter(({ ruleId }) => !covered.includes(ruleId ?? ""));
    },
  };
}
