import type { Linter } from "eslint";
import type { EditHistory } from "./history-findings.ts";
import { isUnparsable } from "./new-findings.ts";
import { toUnlinted, type LintedText, type ProjectLinter } from "./project-linter.ts";

/** Like a text that does not parse, one that is skipped has no findings to pair: its unchanged lines are old. */
const SKIPPED: Linter.LintMessage = {
  ruleId: null,
  fatal: true,
  severity: 2,
  line: 1,
  column: 1,
  message: "",
};

/** Lints the texts that a change is compared with, each of them once. It skips those that would take too long. */
export function createBaseline(
  linter: ProjectLinter,
  isSkipped: (file: string, text: string) => boolean,
  edit: EditHistory | undefined,
): ProjectLinter["lint"] {
  const known = new Map<string, Map<string, LintedText>>();

  async function lint(file: string, text: string): Promise<LintedText> {
    return isSkipped(file, text) ? toUnlinted(text, [SKIPPED]) : linter.lint(file, text);
  }

  async function lintOrRecall(file: string, text: string, { recall }: EditHistory): Promise<LintedText> {
    const result = await lint(file, text);
    const isBroken =
      result.parsed === "nothing" && isUnparsable(result) && !result.messages.includes(SKIPPED);
    return isBroken ? lint(file, recall(file, text)) : result;
  }

  return async (file, text) => {
    const versions = known.get(file) ?? new Map<string, LintedText>();
    const result =
      versions.get(text) ??
      (await (edit ? edit.inOldState(() => lintOrRecall(file, text, edit)) : lint(file, text)));
    known.set(file, versions.set(text, result));
    return result;
  };
}
