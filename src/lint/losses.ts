import type { Linter } from "eslint";
import {
  findHistoryFindings,
  getHistoryChecks,
  getRuleId,
  toLintMessage,
} from "../analysis/history-checks.ts";
import type { HistoryCheck } from "../analysis/history/check.ts";
import type { HistoryFinding } from "../analysis/history/finding.ts";
import type { Baseline } from "./baseline.ts";
import { hasLastParsedText } from "./last-parsed.ts";
import type { FileChange } from "./lint-changes.ts";
import type { RuleSettings } from "./project-linter.ts";
import { getOwnAdditions } from "./session/own-additions.ts";
import type { Session } from "./session/state.ts";

/** What the rules cannot see by linting the new text: a deleted file, and the loss of what is not in the base. */
export async function findLosses(
  change: FileChange,
  rules: RuleSettings,
  baseline: Baseline,
  session: Session | undefined,
): Promise<Linter.LintMessage[]> {
  const messages: Linter.LintMessage[] = [];
  for (const check of getHistoryChecks(change.file)) {
    const severity = rules[getRuleId(check)]?.[0];
    if (!severity) continue;
    const findings = await findLost(check, change, baseline, session);
    messages.push(...findings.map((finding) => ({ ...toLintMessage(finding, change.text ?? ""), severity })));
  }
  return messages;
}

async function findLost(
  check: HistoryCheck,
  { file, text, before }: FileChange,
  baseline: Baseline,
  session: Session | undefined,
): Promise<HistoryFinding[]> {
  const { findEditLosses } = check;
  if (!findEditLosses) return text === undefined ? findHistoryFindings(file, undefined, [check]) : [];

  const [first, ...others] = before.filter((old) => old.file === file);
  if (!first) return [];
  const oldText = hasLastParsedText(file) ? (await baseline.lint(file, first.text)).text : first.text;
  const lostFromOthers = others.map((old) => findEditLosses(file, old.text, text).map(({ key }) => key));
  return findEditLosses(file, oldText, text)
    .filter(({ key }) => lostFromOthers.every((keys) => keys.includes(key)))
    .filter(({ key, isCommitted }) => isCommitted || !session || !getOwnAdditions(session).includes(key))
    .map(({ finding }) => finding);
}
