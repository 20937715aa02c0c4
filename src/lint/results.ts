import type { ESLint, Linter } from "eslint";
import { toRelative } from "../platform/files/paths.ts";

/** ESLint's result shape for these messages. */
export function toResult(filePath: string, messages: Linter.LintMessage[]): ESLint.LintResult {
  const count = (isCounted: (message: Linter.LintMessage) => unknown) => messages.filter(isCounted).length;
  return {
    filePath,
    messages,
    suppressedMessages: [],
    errorCount: count(({ severity }) => severity === 2),
    fatalErrorCount: count(({ fatal }) => fatal),
    warningCount: count(({ severity }) => severity === 1),
    fixableErrorCount: count(({ severity, fix }) => severity === 2 && fix),
    fixableWarningCount: count(({ severity, fix }) => severity === 1 && fix),
    usedDeprecatedRules: [],
  };
}

export function hasErrors(results: readonly ESLint.LintResult[]): boolean {
  return results.some((result) => result.errorCount > 0);
}

/** `path:line:column: message (rule)`, which terminals and editors turn into a link. */
export function formatFinding(relativePath: string, finding: Linter.LintMessage): string {
  const { line, column, severity, message, ruleId } = finding;
  const place = line ? `${relativePath}:${line}:${column}` : relativePath;
  return `${place}: ${severity === 2 ? "" : "warning: "}${message}${ruleId ? ` (${ruleId})` : ""}`;
}

/** One line a finding, with paths from `folder`. */
export function formatResults(results: readonly ESLint.LintResult[], folder: string): string {
  return results
    .flatMap(({ filePath, messages }) => {
      const relativePath = toRelative(folder, filePath);
      return messages.map((message) => formatFinding(relativePath, message));
    })
    .join("\n");
}
