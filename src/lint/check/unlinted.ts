import type { Linter } from "eslint";
import { getSubjectKey } from "../../analysis/history/finding.ts";
import { findHistoryFindings, toLintMessage } from "../../analysis/history-checks.ts";
import type { ProjectLinter } from "../project-linter.ts";

interface Version {
  file: string;
  /** Absent when the file is gone. */
  text?: string;
}

/**
 * The history rules' findings for what ESLint cannot visit: a path that is gone, or text that does not parse or is
 * too large. A loss that is reported for one of the `linted` files, such as a renamed one, is not told again.
 */
export async function judgeWithoutEslint(
  linter: ProjectLinter,
  unlinted: readonly Version[],
  linted: readonly Version[],
): Promise<Map<string, Linter.LintMessage[]>> {
  const messages = new Map<string, Linter.LintMessage[]>();
  if (unlinted.length === 0) return messages;
  const told = new Set(
    linted.flatMap(({ file, text }) => findHistoryFindings(file, text)).map(getSubjectKey),
  );

  for (const { file, text } of unlinted) {
    const rules = await linter.getRules(file);
    const findings = findHistoryFindings(file, text).filter((finding) => !told.has(getSubjectKey(finding)));
    for (const finding of findings) told.add(getSubjectKey(finding));
    const found = findings.flatMap((finding) => {
      const message = toLintMessage(finding, text ?? "");
      const severity = rules[message.ruleId]?.[0];
      return severity ? { ...message, severity } : [];
    });
    messages.set(file, found);
  }
  return messages;
}
