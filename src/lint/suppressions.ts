import path from "node:path";
import type { Linter } from "eslint";
import * as v from "valibot";
import { toRelative } from "../platform/files/paths.ts";
import { readText } from "../platform/files/read.ts";
import { parseValidated } from "../platform/files/validated-json.ts";
import { findEslintConfig } from "./eslint-config.ts";

const suppressionsSchema = v.record(v.string(), v.record(v.string(), v.object({ count: v.number() })));

/**
 * Drops the errors that `eslint-suppressions.json` covers, as the `eslint` command does: all of a rule's in a
 * file, while they are no more than its count. ESLint 9's API cannot do this.
 */
export function withoutSuppressed(file: string, messages: Linter.LintMessage[]): Linter.LintMessage[] {
  const config = messages.length > 0 ? findEslintConfig(path.dirname(file)) : undefined;
  if (config === undefined) return messages;
  const suppressionsFile = path.join(path.dirname(config), "eslint-suppressions.json");
  const suppressions = parseValidated(
    suppressionsFile,
    readText(suppressionsFile) ?? "{}",
    suppressionsSchema,
  );

  const covered = Object.entries(suppressions[toRelative(path.dirname(config), file)] ?? {})
    .filter(([ruleId, { count }]) => {
      const errors = messages.filter((message) => message.ruleId === ruleId && message.severity === 2);
      return errors.length > 0 && errors.length <= count;
    })
    .map(([ruleId]) => ruleId);
  return messages.filter(({ ruleId }) => !covered.includes(ruleId ?? ""));
}
