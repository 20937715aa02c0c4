import path from "node:path";
import { recordEvent } from "../project/events/log.ts";
import { isInside, resolveLinks, toRelative } from "../platform/files/paths.ts";
import { getStats, readSource } from "../platform/files/read.ts";
import { listUncommittedPaths } from "../platform/git/changed-paths.ts";
import type { Repository } from "../platform/git/repository.ts";
import { tryGit } from "../platform/git/run.ts";
import { getCommitTree } from "../platform/git/tree.ts";
import { getBase } from "./history/base-cache.ts";
import { findOwn } from "./history/unapproved.ts";
import { getSubjectKey, type Subject } from "./history/finding.ts";
import { getHistoryChecks } from "./history-checks.ts";
import { getFileHistory } from "./history/file-history.ts";
import { findSubjectsOfTicket } from "./invariants/ticket.ts";
import { runInLintScope } from "../project/scope.ts";
import { diskView } from "../project/view.ts";
import { GuardlintError } from "../platform/errors.ts";
import { APPROVALS_FOLDER, requireApprovals, writeApproval } from "./history/approvals.ts";
import { listWaivers, WAIVER } from "./team-rules/change.ts";
import { getIdOfFile } from "./team-rules/format/parse.ts";
import { readTeamRules } from "./team-rules/load.ts";
import { getTeamRuleId } from "./team-rules/rule.ts";

export interface ApprovalRequest {
  /** Files or folders, which may be deleted: from the current folder, or else from the root as messages give them. */
  paths: string[];
  reason: string;
  /** Covers this ticket's invariants, also ahead of the edit. */
  invariant?: string;
  base?: string;
}

export interface ApprovalOutcome {
  /** Each with the path of its approval file, from the root. */
  written: (Subject & { file: string })[];
  /** How many subjects had an approval already. */
  existing: number;
  /** Whether git ignores the approvals, so that no other checkout would see them. */
  isIgnored: boolean;
}

/** Records that a person accepts what the history rules or a `with` rule report for these paths. Throws when that is nothing. */
export function approve(repository: Repository, request: ApprovalRequest): ApprovalOutcome {
  const { root } = repository;
  const reason = request.reason.trim();
  if (reason === "") throw new GuardlintError("--reason must say why the change is right.");
  const approved = requireApprovals(root, diskView);

  const subjects = runInLintScope({ base: request.base }, () =>
    request.paths.flatMap((target) => findSubjects(repository, target, request.invariant, approved)),
  );
  const byKey = new Map(subjects.map((subject) => [getSubjectKey(subject), subject]));
  const written = [...byKey]
    .filter(([key]) => !approved.has(key))
    .map(([, { rule, path: file, subject }]) => {
      const approval = writeApproval(root, { rule, path: file, subject }, reason);
      recordEvent(repository, {
        client: "cli",
        verdict: "bypassed",
        guard: rule === WAIVER ? "team" : "lint",
        rule: rule === WAIVER ? getTeamRuleId({ id: getIdOfFile(file) }) : `guardlint/${rule}`,
        path: file,
        detail: approval,
      });
      return { rule, path: file, subject, file: approval };
    });
  const isIgnored = tryGit(root, ["check-ignore", `${APPROVALS_FOLDER}/approval.json`]) !== undefined;
  return { written, existing: byKey.size - written.length, isIgnored };
}

function findSubjects(
  repository: Repository,
  typed: string,
  ticket: string | undefined,
  approved: ReadonlySet<string>,
): Subject[] {
  const { root } = repository;
  const base = getBase(repository);
  const baseTree = getCommitTree(root, base.commit);
  const fromHere = resolveLinks(path.resolve(typed));
  if (!isInside(root, fromHere)) throw new GuardlintError(`${fromHere} is outside this repository.`);
  const isKnown = (file: string) =>
    isInside(root, file) &&
    (getStats(file) ?? baseTree.find(toRelative(root, file)) ?? baseTree.list(toRelative(root, file)));
  const target = [fromHere, resolveLinks(path.resolve(root, typed))].find(isKnown);
  if (target === undefined) {
    throw new GuardlintError(`${typed} exists neither in the working tree nor in the base (${base.label}).`);
  }
  const name = toRelative(root, target);
  const isFolder = getStats(target)?.isDirectory() ?? baseTree.list(name) !== undefined;
  if (ticket !== undefined && isFolder)
    throw new GuardlintError(`--invariant needs a file, and ${name || "."} is a folder.`);

  const files = isFolder
    ? listUncommittedPaths(root, base.commit)
        .map((file) => path.join(root, file))
        .filter((file) => isInside(target, file))
    : [target];
  const subjects = files.flatMap((file) => findInFile(file, ticket));
  // Whoever approves a retired invariant has not also waived a team rule.
  if (ticket === undefined && subjects.every((subject) => approved.has(getSubjectKey(subject)))) {
    const change = { root, baseTree, paths: listUncommittedPaths(root, base.commit) };
    const isMeant = (file: string) => isInside(target, path.join(root, file));
    const waivers = listWaivers(readTeamRules(root).rules, change);
    subjects.push(...waivers.filter((each) => [each.path, ...Object.keys(each.subject)].some(isMeant)));
  }
  if (subjects.length > 0) return subjects;
  throw new GuardlintError(
    `Nothing to approve for ${name || "."} since ${base.label}. Only a changed migration, a lost invariant comment or an unmet \`with\` rule can be approved. For another finding, add an eslint-disable-next-line comment or change the rule. To retire an invariant ahead of the edit, add --invariant <ticket>.`,
  );
}

function findInFile(file: string, ticket: string | undefined): Subject[] {
  const history = getFileHistory(file);
  if (!history) return [];
  if (ticket !== undefined) return findSubjectsOfTicket(history, readSource(file), ticket);
  const findings = getHistoryChecks(file).flatMap(({ detect }) => findOwn(detect, history, readSource(file)));
  return findings.flatMap((finding) => [finding, ...(finding.entails ?? [])]);
}
