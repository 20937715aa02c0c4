import { isHistoryPath } from "../../../analysis/history-paths.ts";
import { mayBeLinted } from "../../../lint/candidates.ts";
import { hasLastParsedText } from "../../../lint/last-parsed.ts";
import type { FileChange } from "../../../lint/lint-changes.ts";
import type { CallContext } from "../../guard.ts";
import { mayMeetTextRule } from "./reach.ts";

/** Where no rule has a new text to lint, only what a history check protects is worth waking it for. */
export async function needsReview(changes: FileChange[], context: CallContext): Promise<boolean> {
  const { extraRules } = context.config.lint;
  const isJudged = (file: string, text: string) =>
    mayBeLinted(file, extraRules, text) || mayMeetTextRule(file, context);
  const changed = changes.filter(({ file, text, before: [old] }) => text !== old?.text || file !== old?.file);
  if (changed.some(({ file, text }) => text !== undefined && isJudged(file, text))) return true;
  const versions = changed
    .flatMap((change) => [change, ...change.before])
    .filter(({ file }) => isHistoryPath(file));
  if (versions.length === 0) return false;
  const holdsHistory = await loadHistoryTest();
  return versions.some(({ file, text }) => holdsHistory(file, text));
}

export async function loadHistoryTest(): Promise<(file: string, text: string | undefined) => boolean> {
  const { holdsHistory } = await import("../../../analysis/history-checks.ts");
  return (file, text) => text !== undefined && (holdsHistory(file, text) || hasLastParsedText(file));
}
