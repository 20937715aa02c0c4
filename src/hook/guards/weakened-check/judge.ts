import path from "node:path";
import type { ReadFile } from "../../../analysis/project-path.ts";
import { findWeakenings, hasMovedFrom, isSameWeakening } from "../../../analysis/weakening/find.ts";
import type { Weakening } from "../../../analysis/weakening/weakening.ts";
import { askGit, isIgnoredByGit } from "../../../agents/shell/git/ask.ts";
import type { FileChange } from "../../../lint/lint-changes.ts";
import { resolveLinks, toRelative } from "../../../platform/files/paths.ts";
import { readSource } from "../../../platform/files/read.ts";
import { findStoppedOperation } from "../../../platform/git/operation.ts";
import type { Repository } from "../../../platform/git/repository.ts";
import { splitNul } from "../../../platform/git/run.ts";
import type { GuardContext, Verdict } from "../../guard.ts";
import { isRestoration, type TargetGroup } from "../../targets.ts";
import { noteAsked, type Question } from "./asked.ts";

const ADVICE: Record<Weakening["kind"], string> = {
  skip: "Fix the code or the test, or tell the person that it still fails.",
  only: "To run one test, give its name to the test runner.",
  nocheck: "Fix the type errors, or tell the person which ones remain.",
  strictness: "Fix the type errors, or tell the person which ones remain.",
  rule: "Fix what the linter reports, or tell the person why the rule does not fit.",
  coverage: "Add tests for the code that is not covered, or tell the person how far it falls short.",
  script: "Fix what the script reports, or tell the person that it still fails.",
};

const MAX_NAMED = 5;
const MAX_SOURCES = 20;

interface Finding {
  file: string;
  weakenings: Weakening[];
}

export function judgeWrites({ repository, targets }: TargetGroup, context: GuardContext): Verdict[] {
  // Only the state that the call leaves counts.
  const changes = new Map<string, FileChange>();
  for (const target of targets) {
    const { action, absolute: file } = target;
    if (action.kind === "chmod" || action.recursive) continue;
    const source = action.kind === "write" ? (action.movedFrom ?? action.copiedFrom) : undefined;
    const text = action.kind === "write" && !isRestoration(target) ? action.text : undefined;
    // A copy onto a file is an edit of that file. Anywhere else, it brings nothing new.
    const origin = readSource(file) === undefined && source !== undefined ? resolveLinks(source) : file;
    const versions = [readSource(origin), ...listMergedVersions(repository, target.file)];
    const before = versions.flatMap((old) => (old === undefined ? [] : { file, text: old }));
    changes.set(file, { file, text, before });
  }
  const findings = findInChanges(repository, [...changes.values()]);

  const mode = context.config.guards["weakened-check"];
  if (findings.length > 0 && (mode === "warn" || (mode === "ask" && context.call.canAsk))) {
    const questions = findings.flatMap(({ file, weakenings }) =>
      weakenings.map(({ kind, subject }) => ({ file, kind, subject })),
    );
    noteAsked(context, questions);
  }
  return findings.map((finding) => ({
    outcome: "blocked",
    path: finding.file,
    message: describe(repository, finding, "This change"),
  }));
}

/** What a turn did by ways that could not be foreseen, such as `sed -i` or a script. */
export function judgeTurn(
  repository: Repository,
  changes: FileChange[],
  asked: readonly Question[],
  { call }: GuardContext,
): Verdict[] {
  const ending = call.isResumedTurn
    ? ""
    : " Undo it before you finish. If the person asked for it, or it is not your change, leave it and say so.";
  return findInChanges(repository, changes).flatMap(({ file, weakenings: all }): Verdict | [] => {
    const weakenings = all.filter(
      ({ kind, subject }) =>
        !asked.some((each) => each.file === file && each.kind === kind && each.subject === subject),
    );
    if (weakenings.length === 0) return [];
    const message = describe(repository, { file, weakenings }, "A change during this turn") + ending;
    return { outcome: "blocked", path: file, message, isUnasked: true };
  });
}

/** The files beside the changed ones, by absolute path, and the commit that the changes were made on. */
interface Surroundings {
  read: (file: string) => string | undefined;
  head: string | undefined;
}

export function findInChanges(
  { root }: Repository,
  changes: readonly FileChange[],
  { read: readOther, head }: Surroundings = { read: readSource, head: "HEAD" },
): Finding[] {
  const texts = new Map(changes.map(({ file, text }) => [toRelative(root, file), text]));
  const read: ReadFile = (file) => texts.get(file) ?? readOther(path.join(root, file));

  return changes.flatMap(({ file, text, before }): Finding | [] => {
    if (text === undefined) return [];
    const name = toRelative(root, file);
    const versions = before.length > 0 ? before.map((old) => old.text) : [undefined];
    const [first = [], ...others] = versions.map((old) => findWeakenings(name, old, text, read));
    const oldFiles = changes.flatMap((other) =>
      other.file === file ? [] : other.before.map((old) => ({ ...old, file: toRelative(root, old.file) })),
    );
    const weakenings = first.filter((weakening) => {
      const isSource = (source: { file: string; text: string }) => hasMovedFrom(source, weakening, text);
      return (
        others.every((found) => found.some((other) => isSameWeakening(other, weakening))) &&
        !oldFiles.some(isSource) &&
        !listCommittedSources(root, head, name, weakening).some(isSource)
      );
    });
    return weakenings.length === 0 || isIgnoredByGit(root, name) ? [] : { file, weakenings };
  });
}

/** An agent often moves a test in two steps, so its source is not part of the same call. */
function listCommittedSources(root: string, head: string | undefined, file: string, { trace }: Weakening) {
  if (trace === undefined || head === undefined) return [];
  return splitNul(askGit(root, ["grep", "-lzIF", "-e", trace, head, "--"]))
    .filter((object) => object !== `${head}:${file}`)
    .slice(0, MAX_SOURCES)
    .map((object) => ({
      file: object.slice(head.length + 1),
      text: askGit(root, ["cat-file", "blob", object]) ?? "",
    }));
}

/** While a conflict is settled, what either side holds is old. */
function listMergedVersions(repository: Repository, file: string): (string | undefined)[] {
  if (findStoppedOperation(repository) === undefined) return [];
  return [2, 3].map((stage) => askGit(repository.root, ["cat-file", "blob", `:${stage}:${file}`]));
}

export function describe({ root }: Repository, { file, weakenings }: Finding, subject: string): string {
  const named = weakenings
    .slice(0, MAX_NAMED)
    .map(({ what, line }) => (line ? `${what} (line ${line})` : what));
  if (weakenings.length > MAX_NAMED) named.push(`${weakenings.length - MAX_NAMED} more`);
  const advice = new Set(weakenings.map(({ kind }) => ADVICE[kind]));
  return `${subject} weakens a check in ${toRelative(root, file)}: it ${named.join(", and ")}. ${[...advice].join(" ")}`;
}
