import type { ESLint } from "eslint";
import { toRelative } from "../../platform/files/paths.ts";

/** One workflow command a finding, which GitHub Actions shows as an annotation. */
export function formatAnnotations(results: readonly ESLint.LintResult[], root: string): string[] {
  return results.flatMap(({ filePath, messages }) =>
    messages.map(({ severity, line, column, endLine = line, endColumn, ruleId, message }) => {
      // GitHub takes columns only for an annotation on one line.
      const columns = endLine === line ? { col: column, endColumn } : {};
      const properties = Object.entries({
        file: toRelative(root, filePath),
        line,
        endLine,
        ...columns,
        title: ruleId ?? "guardlint",
      })
        .filter(([, value]) => value)
        .map(([name, value]) => `${name}=${escapeProperty(String(value))}`);
      return `::${severity === 2 ? "error" : "warning"} ${properties.join(",")}::${escapeData(message)}`;
    }),
  );
}

// As actions/toolkit does in packages/core/src/command.ts.
function escapeData(text: string): string {
  return text.replace(/[%\r\n]/g, encodeURIComponent);
}

function escapeProperty(text: string): string {
  return text.replace(/[%\r\n:,]/g, encodeURIComponent);
}
