import type { Linter } from "eslint";
import { isMigrationCandidate } from "../drizzle/paths.ts";
import { findRepository } from "../git/repository.ts";
import { findDeletionMessages } from "../history/findings.ts";
import { findLostInvariants } from "../invariants/edit-losses.ts";
import { runInLintScope } from "../project/scope.ts";
import { diskView, withPendingWrites } from "../project/view.ts";
import { getOwnInvariants, noteOwnInvariants } from "../session/own-invariants.ts";
import { getSession, type Session } from "../session/state.ts";
import { getErrorMessage } from "../support/errors.ts";
import { findAddedDirectives } from "./added-directives.ts";
import { createBaseline, type Baseline } from "./baseline.ts";
import { hasLastParsedText } from "./last-parsed.ts";
import { lintChanges, type FileChange, type LintedChange } from "./lint-changes.ts";
import { recordNamedGlossaries } from "./record-glossaries.ts";
import { isUnparsable } from "./new-findings.ts";
import type { LintedText, ProjectLinter, RuleSettings } from "./project-linter.ts";
import type { Review, ReviewRequest } from "./service.ts";

const INVARIANT_RULE = "guardlint/protect-invariant-comments";
const MIGRATION_RULE = "guardlint/no-migration-edits";

/** Everything that an agent's change adds: findings, directives that silence them, and losses of what is protected. */
export async function reviewChanges(linter: ProjectLinter, request: ReviewRequest): Promise<Review> {
  const { isPending, base } = request;
  const review: Review = { findings: [], failures: [] };
  const repository = findRepository(request.root);
  const session = repository && getSession(repository, request.sessionId);

  // One file that cannot be checked must not let the others through.
  const attempt = async <T>(file: string, work: () => Promise<T>): Promise<T | undefined> => {
    try {
      return await work();
    } catch (error) {
      review.failures.push({ file, reason: getErrorMessage(error) });
      return undefined;
    }
  };

  const rulesByFile = new Map<string, RuleSettings>();
  for (const { file } of request.changes) {
    const rules = await attempt(file, () => linter.getRules(file));
    if (rules && Object.keys(rules).length > 0) rulesByFile.set(file, rules);
  }
  const changes = request.changes.filter(({ file }) => rulesByFile.has(file));
  if (repository) recordNamedGlossaries(repository, rulesByFile);

  const lint = async (file: string, text: string): Promise<LintedText> =>
    (await attempt(file, () => linter.lint(file, text))) ?? {
      text,
      messages: [],
      suppressed: [],
      directives: [],
      failures: [],
    };
  const asItStands = { view: diskView, pending: new Map(), base };
  const baseline = createBaseline((file, text) => runInLintScope(asItStands, () => lint(file, text)));
  const pending = new Map(isPending ? request.changes.map(({ file, text }) => [file, text ?? null]) : []);

  await runInLintScope({ view: withPendingWrites(diskView, pending), pending, base }, async () => {
    // The source of a move is the `before` of its target, and must not be counted twice.
    const sources = new Set(
      changes.flatMap(({ file, before }) => before.flatMap((old) => (old.file === file ? [] : old.file))),
    );
    const compared = changes.filter(({ file, text }) => text !== undefined || !sources.has(file));
    const linted = await lintChanges(compared, lint, baseline.lint);
    const directives = await findNewDirectives(compared, linted, baseline);
    const lintedByFile = new Map(linted.map((entry) => [entry.change.file, entry]));

    for (const change of changes) {
      const { file } = change;
      const { after, added = [] } = lintedByFile.get(file) ?? {};
      for (const reason of after?.failures ?? []) review.failures.push({ file, reason });
      if (after && isUnparsable(after)) {
        await baseline.keep(change);
        continue;
      }
      const rules = rulesByFile.get(file) ?? {};
      const losses = await attempt(file, () => findLosses(change, rules, baseline, session));
      const told = new Set(added.map(({ message }) => message));
      const findings = [
        ...added,
        ...(directives.get(file) ?? []),
        ...(losses ?? []).filter(({ message }) => !told.has(message)),
      ];
      for (const finding of findings) review.findings.push({ file, finding });
    }
  });

  if (review.findings.every(({ finding }) => finding.severity < 2)) {
    baseline.forgetRepaired(changes);
    if (session && isPending)
      runInLintScope(asItStands, () => {
        noteOwnInvariants(session, changes);
      });
  }
  return review;
}

async function findNewDirectives(
  changes: FileChange[],
  linted: LintedChange[],
  baseline: Baseline,
): Promise<Map<string, Linter.LintMessage[]>> {
  if (linted.every(({ after }) => after.directives.length === 0)) return new Map();
  const before: LintedText[] = [];
  for (const { file, text } of changes.flatMap((change) => change.before)) {
    if (text.includes("eslint") || hasLastParsedText(file)) before.push(await baseline.lint(file, text));
  }
  const added = findAddedDirectives(
    before,
    linted.map(({ after }) => after),
  );
  return new Map(linted.map(({ change }, index) => [change.file, added[index] ?? []]));
}

/** What the rules cannot see by linting the new text: a deleted file, and an invariant that is not in the base. */
async function findLosses(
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
