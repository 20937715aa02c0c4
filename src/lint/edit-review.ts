import { getTeamRuleId } from "../analysis/team-rules/rule.ts";
import { toRelative } from "../platform/files/paths.ts";
import { findRepository } from "../platform/git/repository.ts";
import { runInLintScope } from "../project/scope.ts";
import { diskView, withPendingWrites } from "../project/view.ts";
import { isTeamRule } from "./guarded-rules.ts";
import { describeParserCrash, isParserCrash } from "./parser-crash.ts";
import type { ProjectLinter } from "./project-linter.ts";
import { forgetParsedText, hasConflict, keepParsedText, recallParsedText } from "./recall-parsed.ts";
import { reviewChanges, type EditPolicy, type FullReview } from "./review.ts";
import type { Failure, Review, ReviewRequest } from "./service.ts";
import { getOwnAdditions, noteOwnAdditions } from "./session/own-additions.ts";
import { getSessionRecords, type SessionRecords } from "./session/state.ts";
import { getTextRules } from "./team-rules.ts";
import { settleTurnMoves } from "./turn-moves.ts";

/** For the file that is under way when time is up, the comparisons across files, and the answer. */
const RESERVE_MS = 7_000;

/** Reviews an agent's change for the hook, and records what the reviews of its later calls need to know. */
export async function reviewAndRecordEdit(linter: ProjectLinter, request: ReviewRequest): Promise<Review> {
  const { root, stage, changes, tooLarge, base } = request;
  const repository = findRepository(root);
  const session = repository && getSessionRecords(repository, request.sessionId);
  const edit = createPolicy(request, session);
  const pending = new Map(
    stage === "before-tool" ? changes.map(({ file, text }) => [file, text ?? null]) : [],
  );
  const review = await runInLintScope({ view: withPendingWrites(diskView, pending), pending, base }, () =>
    reviewChanges(linter, { root, changes, tooLarge, edit }),
  );
  const { findings, failures, covered, unparsable } = review;

  const broken = unparsable.filter(({ after }) => after.parsed === "nothing");
  for (const { file, before } of broken) keepParsedText(file, before[0]?.text ?? "");
  if (findings.every(({ finding }) => finding.severity < 2)) {
    const accepted = changes.filter(({ file }) => covered.has(file));
    for (const { file } of accepted) if (!broken.some((each) => each.file === file)) forgetParsedText(file);
    if (session && stage === "before-tool")
      edit.inOldState(() => {
        noteOwnAdditions(session, accepted);
      });
  }
  return {
    findings: markQuestions(root, findings),
    failures: [...failures, ...describeUnparsable(review, request)],
  };
}

function markQuestions(root: string, findings: Review["findings"]): Review["findings"] {
  if (!findings.some(({ finding }) => isTeamRule(finding.ruleId))) return findings;
  const asking = getTextRules(root)
    .filter(({ level }) => level === "ask")
    .map(getTeamRuleId);
  return findings.map((found) => {
    const { severity, ruleId } = found.finding;
    return severity === 1 && asking.includes(ruleId ?? "") ? { ...found, isQuestion: true } : found;
  });
}

function createPolicy(request: ReviewRequest, session: SessionRecords | undefined): EditPolicy {
  const oldState = { view: diskView, pending: new Map(), base: request.base };
  return {
    deadline: request.deadline - RESERVE_MS,
    inOldState: (work) => runInLintScope(oldState, work),
    recall: recallParsedText,
    isOwnAddition: (key) => session !== undefined && getOwnAdditions(session).includes(key),
    settleMoves:
      session && request.stage !== "turn-end"
        ? (added, lintOld) => settleTurnMoves(session, request.changes, added, lintOld)
        : undefined,
  };
}

/** A syntax error in the middle of a turn is for the next edit to repair, and a conflict for whoever resolves it. */
function describeUnparsable({ unparsable }: FullReview, { root, stage }: ReviewRequest): Failure[] {
  return unparsable.flatMap(({ file, after }) => {
    const errors = after.messages.filter(({ fatal }) => fatal);
    const name = toRelative(root, file);
    if (errors.some(isParserCrash)) return { kind: "file", file, reason: describeParserCrash(name) };
    if (stage !== "turn-end" || hasConflict(after.text)) return [];
    return {
      kind: "file",
      file,
      reason: `${name} was not checked: it does not parse at line ${errors[0]?.line ?? 1}.`,
    };
  });
}
