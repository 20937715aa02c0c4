import { isInside, resolveLinks, toRelative } from "../../../platform/files/paths.ts";
import { findRepository } from "../../../platform/git/repository.ts";
import type { FileChange } from "../../../lint/lint-changes.ts";
import { formatFinding } from "../../../lint/results.ts";
import type { Review, ReviewRequest } from "../../../lint/service.ts";
import { groupBy } from "../../../platform/group-by.ts";
import type { GuardContext, Verdict } from "../../guard.ts";
import { needsReview } from "./needs-review.ts";
import { settleQuestions } from "./questions.ts";

const MAX_SHOWN_FINDINGS = 15;

/** The worktree whose rules apply to a file. Another project's files, and scratch files, have none. */
export function findLintRoot(file: string, { repository, call }: GuardContext): string | undefined {
  const home = findRepository(file);
  if (home && home.commonDir === repository?.commonDir) return home.root;
  const root = repository?.root ?? resolveLinks(call.cwd);
  return isInside(root, file) ? root : undefined;
}

/** Has the changes linted, and turns what they add into one verdict for each file, rule and severity. */
export async function getLintVerdicts(
  changes: FileChange[],
  context: GuardContext,
  { stage, lead = "", tooLarge = [] }: { stage: ReviewRequest["stage"]; lead?: string; tooLarge?: string[] },
): Promise<Verdict[]> {
  const { call, config, env, deadline, lintService } = context;
  const reviewed = (await needsReview(changes, context)) ? changes : [];
  const changesByRoot = groupBy(reviewed, ({ file }) => findLintRoot(file, context));
  const tooLargeByRoot = groupBy(tooLarge, (file) => findLintRoot(file, context));
  const verdicts: Verdict[] = [];
  for (const root of new Set([...changesByRoot.keys(), ...tooLargeByRoot.keys()])) {
    if (root === undefined) continue;
    const request: ReviewRequest = {
      root,
      sessionId: call.sessionId,
      extraRules: config.lint.extraRules,
      base: env.GUARDLINT_BASE || undefined,
      stage,
      deadline,
      changes: changesByRoot.get(root) ?? [],
      tooLarge: tooLargeByRoot.get(root) ?? [],
    };
    const review = await lintService.review(request);
    const findings = settleQuestions(review, request, context);
    for (const verdict of toVerdicts({ ...review, findings }, root, lead)) {
      const isUnasked = verdict.outcome === "asked" && stage === "turn-end";
      verdicts.push(isUnasked ? { ...verdict, outcome: "blocked", isUnasked } : verdict);
    }
  }
  return verdicts;
}

export function toVerdicts({ findings, failures }: Review, root: string, lead = ""): Verdict[] {
  const groups = new Map<string, Omit<Verdict, "message"> & { lines: string[] }>();
  for (const { file, finding, isQuestion } of findings) {
    const outcome = finding.severity === 2 ? "blocked" : isQuestion ? "asked" : "warned";
    const rule = finding.ruleId ?? undefined;
    const key = [file, rule, outcome].join("\0");
    const group = groups.get(key) ?? { outcome, path: file, rule, lines: [] };
    groups.set(key, group);
    group.lines.push(
      formatFinding(toRelative(root, file), isQuestion ? { ...finding, severity: 2 } : finding),
    );
  }
  const found = [...groups.values()].map(({ lines, ...verdict }) => {
    const hidden = lines.length - MAX_SHOWN_FINDINGS;
    const shown = [
      lead,
      ...lines.slice(0, MAX_SHOWN_FINDINGS),
      hidden > 0 ? `And ${hidden} more in this file.` : "",
    ];
    return { ...verdict, message: shown.filter(Boolean).join("\n") };
  });
  // A broken config fails for every file, and is said once.
  const reasons = new Map(failures.map(({ file, reason }) => [reason, file]));
  return [...[...reasons].map(([message, path]): Verdict => ({ outcome: "error", path, message })), ...found];
}
