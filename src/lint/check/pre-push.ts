import type { Linter } from "eslint";
import { loadConfigOrDefaults } from "../../project/config/load.ts";
import { findDefaultBranch } from "../../platform/git/default-branch.ts";
import { findCommit, findMergeBase } from "../../platform/git/objects.ts";
import { getCurrentBranch, type Repository } from "../../platform/git/repository.ts";
import { git, tryGit } from "../../platform/git/run.ts";
import { getBase } from "../../analysis/history/base-cache.ts";
import { getLintScope } from "../../project/scope.ts";
import { GuardlintError } from "../../platform/errors.ts";
import { runCheck, toResults, type CheckOptions, type CheckReport } from "./run-check.ts";

/** One line of what git gives a pre-push hook (githooks). */
export interface PushedRef {
  localRef: string;
  localOid: string;
  remoteRef: string;
  remoteOid: string;
}

// The local ref is as the person typed it, and `HEAD@{1 day ago}` has spaces.
const LINE = /^(?<localRef>.+) (?<localOid>[\da-f]{40,64}) (?<remoteRef>\S+) (?<remoteOid>[\da-f]{40,64})$/;
const NO_OBJECT = /^0+$/;

export function parsePushedRefs(input: string): PushedRef[] {
  const lines = input.split("\n").map((line) => line.trim());
  return lines.flatMap((line, index) => {
    if (line === "") return [];
    const fields = LINE.exec(line)?.groups;
    if (fields) return { ...fields } as unknown as PushedRef;
    throw new GuardlintError(
      `Line ${index + 1} of the input is not "<local ref> <local sha> <remote ref> <remote sha>". --pre-push reads what git gives a pre-push hook.`,
    );
  });
}

/** What a plain `git push` would send, for a terminal, where there is no list to read. */
export function describeHead(repository: Repository): PushedRef[] {
  const localOid = findCommit(repository.root, "HEAD")?.oid;
  const remoteRef = `refs/heads/${getCurrentBranch(repository) ?? "HEAD"}`;
  return localOid === undefined ? [] : [{ localRef: "HEAD", localOid, remoteRef, remoteOid: "0" }];
}

/** Checks each pushed commit against its own base, whatever the working tree holds. */
export async function checkPush(
  repository: Repository,
  refs: PushedRef[],
  options: Omit<CheckOptions, "subject">,
): Promise<CheckReport> {
  const { root } = repository;
  const defaultBranch = findDefaultBranch(repository, loadConfigOrDefaults(root).config.defaultBranch).name;
  const messages = new Map<string, Map<string, Linter.LintMessage>>();
  const [failures, notes, checked] = [new Set<string>(), new Set<string>(), new Set<string>()];

  for (const ref of refs) {
    const commit = findSentCommit(root, ref);
    const branches = getBranches(repository, ref);
    const branch = branches.includes(defaultBranch) ? defaultBranch : undefined;
    if (commit === undefined || checked.has(`${commit} ${branch ?? ""}`)) continue;
    checked.add(`${commit} ${branch ?? ""}`);

    const subject = { kind: "commit", commit, branch } as const;
    const named = options.base ?? getLintScope().base;
    const { source } = getBase(repository, { subject, base: named });
    const isBlind = source === "head" || source === "shallow";
    const base = isBlind ? findRemoteBase(root, commit, ref) : named;
    if (isBlind && base === undefined) {
      const cause =
        source === "shallow"
          ? "this shallow clone does not reach its base"
          : "the remote has nothing to compare it with";
      notes.add(`${ref.remoteRef} was not checked: ${cause}.`);
      continue;
    }

    const report = await runCheck(repository, { ...options, subject, base });
    for (const failure of report.failures) failures.add(failure);
    for (const note of report.notes) notes.add(note);
    if (report.results.length > 0)
      notes.add(`${ref.remoteRef} has new findings, as committed in ${commit.slice(0, 7)}.`);
    for (const result of report.results) {
      const known = messages.get(result.filePath) ?? new Map<string, Linter.LintMessage>();
      messages.set(result.filePath, known);
      for (const message of result.messages) known.set(JSON.stringify(message), message);
    }
  }
  const results = toResults(new Map([...messages].map(([file, found]) => [file, [...found.values()]])));
  // Where nothing was found, each note tells of something that was not checked.
  return {
    results,
    failures: [...failures],
    notes: [...notes],
    isComplete: checked.size > 0 && notes.size === 0,
  };
}

/** `undefined` where no code is sent: a deletion, notes, a blob or tree, or a tag of what a remote has already. */
function findSentCommit(root: string, { localOid, remoteRef }: PushedRef): string | undefined {
  if (NO_OBJECT.test(localOid) || remoteRef.startsWith("refs/notes/")) return undefined;
  const commit = findCommit(root, localOid)?.oid;
  if (commit === undefined) {
    if (tryGit(root, ["cat-file", "-e", localOid]) !== undefined) return undefined;
    throw new GuardlintError(`${localOid}, pushed to ${remoteRef}, is no commit of this repository.`);
  }
  const isOldTag =
    remoteRef.startsWith("refs/tags/") &&
    git(root, ["rev-list", "-1", commit, "--not", "--remotes", "--"]) === "";
  return isOldTag ? undefined : commit;
}

function getBranches(repository: Repository, { localRef, remoteRef }: PushedRef): (string | undefined)[] {
  return [localRef, remoteRef].map((ref) =>
    ref === "HEAD" ? getCurrentBranch(repository) : ref.replace(/^refs\/heads\//, ""),
  );
}

/** With no default branch to go by, the newest commit that was pushed or fetched before is the base. */
function findRemoteBase(root: string, commit: string, { remoteOid }: PushedRef): string | undefined {
  const sent = NO_OBJECT.test(remoteOid) ? undefined : findCommit(root, remoteOid)?.oid;
  const unsent = git(root, [
    "rev-list",
    "--boundary",
    commit,
    "--not",
    "--remotes",
    ...(sent ? [sent] : []),
    "--",
  ]);
  // A commit that another branch of a remote holds is still new to this one.
  if (unsent === "") return sent ? findMergeBase(root, commit, sent) : commit;
  const boundary = unsent.split("\n").flatMap((line) => (line.startsWith("-") ? line.slice(1) : []));
  // What a merge brought from another branch is not this branch's work.
  const merged = boundary.filter((each) => sent && findMergeBase(root, each, sent) !== each);
  const bases = merged.length > 0 ? merged : boundary;
  return bases.length === 0 ? undefined : findMergeBase(root, commit, ...bases);
}
