import type { Linter } from "eslint";
import { isMigrationCandidate } from "../analysis/migrations/drizzle/paths.ts";
import { findDeletionMessages } from "../analysis/history/findings.ts";
import { findLostInvariants } from "../analysis/invariants/edit-losses.ts";
import { getOwnInvariants } from "./session/own-invariants.ts";
import type { Session } from "./session/state.ts";
import type { Baseline } from "./baseline.ts";
import { hasLastParsedText } from "./last-parsed.ts";
import type { FileChange } from "./lint-changes.ts";
import type { RuleSettings } from "./project-linter.ts";

const INVARIANT_RULE = "guardlint/protect-invariant-comments";
const MIGRATION_RULE = "guardlint/no-migration-edits";

/** What the rules cannot see by linting the new text: a deleted file, and an invariant that is not in the base. */
export async function findLosses(
  { file, text, before }: FileChange,
  rules: RuleSettings,
  baseline: Baseline,
  session: Session | undefined,
): Promise<Linter.LintMessage[]> {
  if (isMigrationCandidate(file)) {
    const severity = text === undefined && rules[MIGRATION_RULE]?.[0];
    return severity ? findDeletionMessages(file).map((message) => ({ ...message, severity })) : [];
  }

  const severity = rules[INVARIANT_RULE]?.[0];
  const [first, ...others] = before.filter((old) => old.file === file);
  if (!severity || !first) return [];
  const oldText = hasLastParsedText(file) ? (await baseline.lint(file, first.text)).text : first.text;
  const lostFromOthers = others.map((old) =>
    findLostInvariants(file, old.text, text).map(({ invariant }) => invariant.key),
  );
  return findLostInvariants(file, oldText, text)
    .filter(({ invariant }) => lostFromOthers.every((keys) => keys.includes(invariant.key)))
    .filter(
      ({ invariant, isCommitted }) =>
        isCommitted || !session || !getOwnInvariants(session).includes(invariant.key),
    )
    .map(({ message }) => ({ ...message, severity }));
}
