import { isHistoryPath } from "../../../analysis/history-paths.ts";
import { mayBeLinted } from "../../../lint/candidates.ts";
import { hasLastParsedText } from "../../../lint/last-parsed.ts";
import type { FileChange } from "../../../lint/lint-changes.ts";
import { toRelative } from "../../../platform/files/paths.ts";
import { findRepository } from "../../../platform/git/repository.ts";
import type { CallContext } from "../../guard.ts";
import { hasTeamRules } from "./reach.ts";

/** Where no rule has a new text to lint, only what a history check protects is worth waking it for. */
export async function needsReview(changes: FileChange[], context: CallContext): Promise<boolean> {
  const { extraRules } = context.config.lint;
  const changed = changes.filter(({ file, text, before: [old] }) => text !== old?.text || file !== old?.file);
  if (changed.some(({ file, text }) => text !== undefined && mayBeLinted(file, extraRules, text)))
    return true;
  for (const { file, text } of hasTeamRules(context) ? changed : [])
    if (text !== undefined && (await meetsTextRule(file))) return true;
  const versions = changed
    .flatMap((change) => [change, ...change.before])
    .filter(({ file }) => isHistoryPath(file));
  if (versions.length === 0) return false;
  const holdsHistory = await loadHistoryTest();
  return versions.some(({ file, text }) => holdsHistory(file, text));
}

async function meetsTextRule(file: string): Promise<boolean> {
  const repository = findRepository(file);
  if (!repository) return true;
  const { loadTeamRules } = await import("../../../analysis/team-rules/stored.ts");
  const rules = (await loadTeamRules(repository)).rules.filter(({ kind }) => kind === "text");
  if (rules.length === 0) return false;
  const { appliesTo } = await import("../../../analysis/team-rules/globs.ts");
  return rules.some((rule) => appliesTo(rule, toRelative(repository.root, file)));
}

export async function loadHistoryTest(): Promise<(file: string, text: string | undefined) => boolean> {
  const { holdsHistory } = await import("../../../analysis/history-checks.ts");
  return (file, text) => text !== undefined && (holdsHistory(file, text) || hasLastParsedText(file));
}
