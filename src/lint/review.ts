import type { Linter } from "eslint";
import { toRelative } from "../platform/files/paths.ts";
import { findRepository } from "../platform/git/repository.ts";
import { runInLintScope } from "../project/scope.ts";
import { diskView, withPendingWrites } from "../project/view.ts";
import { noteOwnAdditions } from "./session/own-additions.ts";
import { getSession } from "./session/state.ts";
import { getErrorMessage } from "../platform/errors.ts";
import { findAddedDirectives } from "./added-directives.ts";
import { createBaseline, type Baseline } from "./baseline.ts";
import { findCutFindings } from "./cut-findings.ts";
import { followRenames } from "./follow-renames.ts";
import { hasLastParsedText } from "./last-parsed.ts";
import { describeTooLarge } from "../project/limits.ts";
import { lintChanges, type FileChange, type LintedChange } from "./lint-changes.ts";
import { findLosses } from "./losses.ts";
import { recordNamedGlossaries } from "./record-glossaries.ts";
import { isUnparsable } from "./new-findings.ts";
import type { LintedText, ProjectLinter, RuleSettings } from "./project-linter.ts";
import type { Review, ReviewRequest } from "./service.ts";

/** Everything that an agent's change adds: findings, directives that silence them, and losses of what is protected. */
export async function reviewChanges(linter: ProjectLinter, request: ReviewRequest): Promise<Review> {
  const { isPending, base } = request;
  const review: Review = { findings: [], failures: [] };
  const repository = findRepository(request.root);
  const session = repository && getSession(repository, request.sessionId);

  // One file that cannot be checked must not let the others through.
  const failed = new Set<string>();
  const attempt = async <T>(file: string, work: () => Promise<T>): Promise<T | undefined> => {
    try {
      return await work();
    } catch (error) {
      failed.add(file);
      review.failures.push({ file, reason: getErrorMessage(error) });
      return undefined;
    }
  };

  const rulesByFile = new Map<string, RuleSettings>();
  for (const file of [...request.changes.map(({ file }) => file), ...request.tooLarge]) {
    const rules = await attempt(file, () => linter.getRules(file));
    if (rules && Object.keys(rules).length > 0) rulesByFile.set(file, rules);
  }
  const changes = request.changes.filter(({ file }) => rulesByFile.has(file));
  for (const file of request.tooLarge.filter((each) => rulesByFile.has(each)))
    review.failures.push({ file, reason: describeTooLarge(toRelative(request.root, file)) });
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
  const findCut =
    session && isPending ? (texts: string[]) => findCutFindings(session, texts, baseline.lint) : undefined;
  const pending = new Map(isPending ? request.changes.map(({ file, text }) => [file, text ?? null]) : []);

  await runInLintScope({ view: withPendingWrites(diskView, pending), pending, base }, async () => {
    const compared = followRenames(changes);
    const linted = await lintChanges(compared, lint, baseline.lint, findCut);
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
      // Without the findings of the old text, none can be called new.
      if (change.before.some((old) => failed.has(old.file))) continue;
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
        noteOwnAdditions(session, changes);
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
