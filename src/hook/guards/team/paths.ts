import path from "node:path";
import type { Action, ReadAction } from "../../../agents/actions.ts";
import { renderMessage } from "../../../analysis/team-rules/expressions.ts";
import { judgePath } from "../../../analysis/team-rules/judge-paths.ts";
import type { TeamRule } from "../../../analysis/team-rules/rule.ts";
import { isInside, resolveLinks, toRelative } from "../../../platform/files/paths.ts";
import { getStats } from "../../../platform/files/read.ts";
import type { Repository } from "../../../platform/git/repository.ts";
import { listSome } from "../../../platform/lists.ts";
import type { Verdict } from "../../guard.ts";
import { isAgentsOwn, type Target, type TargetGroup } from "../../targets.ts";
import { findOrigin } from "../secret-file/origin.ts";
import { toVerdict, type Subject } from "./rules.ts";

/** `create` and `edit` rules. One verdict for each rule, with all the files that break it. */
export async function judgeWrites(
  subjects: readonly Subject<TargetGroup>[],
  actions: readonly Action[],
): Promise<Verdict[]> {
  const verdicts: Verdict[] = [];
  for (const { item, repository, rules } of subjects) {
    const changes: { target: Target; files: string[] }[] = [];
    for (const target of item.targets) {
      const { action } = target;
      if (action.kind === "chmod" || !isAgentsOwn(target) || (action.kind === "write" && action.onlyFormats))
        continue;
      changes.push({ target, files: await listFiles(repository, target) });
    }
    for (const rule of rules) {
      const covered = changes.flatMap(({ target, files }) =>
        files.flatMap((file) => (judgePath(rule, file) ? { ...target, file } : [])),
      );
      if (covered.length === 0) continue;
      const { isCreation, isEdit } = await import("./own-writes.ts");
      const breaks = rule.kind === "edit" ? isEdit : isCreation;
      const broken = covered.flatMap((target) => (breaks(target, repository, actions) ? target.file : []));
      verdicts.push(...report(rule, repository, broken));
    }
  }
  return verdicts;
}

export function judgeReads(subjects: readonly Subject<ReadAction>[], actions: readonly Action[]): Verdict[] {
  const [first] = subjects;
  if (!first) return [];
  const { repository, rules } = first;
  const files = subjects.flatMap(({ item }) => listRead(item, repository, actions));
  return rules.flatMap((rule) =>
    report(
      rule,
      repository,
      files.filter((file) => judgePath(rule, file)),
    ),
  );
}

function report(rule: TeamRule, { root }: Repository, files: string[]): Verdict[] {
  if (files[0] === undefined) return [];
  return [
    toVerdict(rule, `${listSome([...new Set(files)])}: ${renderMessage(rule)}`, path.join(root, files[0])),
  ];
}

async function listFiles(repository: Repository, target: Target): Promise<string[]> {
  const { action, absolute, file } = target;
  if (!action.recursive) return [file];
  const below = (await import("../support/exemptions.ts")).listAffectedFiles(repository, target);
  // Git lists nothing in a folder that it ignores.
  return below.length === 0 && action.kind === "delete" && getStats(absolute) ? [file] : below;
}

/** The path as it is named and where it really lies. A search of a wider folder counts only by the globs that it names. */
function listRead(read: ReadAction, { root }: Repository, actions: readonly Action[]): string[] {
  const origin = findOrigin(read, actions)?.file;
  if (origin === undefined) return [];
  const named = [origin, ...(read.search?.include ?? []).map((glob) => path.join(origin, glob))];
  return named
    .flatMap((file) => [file, resolveLinks(file)])
    .flatMap((file) => (file !== root && isInside(root, file) ? toRelative(root, file) : []));
}
